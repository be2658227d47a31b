//! Which of a course's assignments a file's columns are.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use crate::base::error::Result;
use crate::base::names;
use crate::subjects::grades::book::indexes_by_id;
use crate::subjects::grades::formats::{Sheet, SheetColumn};
use crate::subjects::grades::model::{Assignment, Course, Due};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::assignments::AssignmentAlias;
use crate::subjects::grades::syllabus::{Syllabus, title_and_period};

/// A course's assignments, with everything that they have been called.
pub struct AssignmentIndex {
    pub(super) syllabus: Syllabus,
    pub(super) aliases: Vec<AssignmentAlias>,
}

/// Each leads from a name to indexes into the assignments.
#[derive(Default)]
struct Lookups {
    by_system_id: HashMap<String, usize>,
    by_system_title: HashMap<String, usize>,
    /// A title may come again in another period.
    by_title: HashMap<String, Vec<usize>>,
    by_any_alias: HashMap<String, usize>,
}

/// The ways of knowing a column, in the order in which they are tried.
#[derive(Clone, Copy)]
enum Clue {
    SystemId,
    /// What that system called it before.
    SystemTitle,
    Title,
    FormerTitle,
}

impl AssignmentIndex {
    /// With a term, titles are looked for in that term alone.
    pub fn load(db: &Connection, course: &Course, term: Option<&str>) -> Result<Self> {
        Ok(Self {
            syllabus: Syllabus::load(db, course, term)?,
            aliases: sql::assignments::aliases(db, course.id)?,
        })
    }

    pub(super) fn assignments(&self) -> &[Assignment] {
        &self.syllabus.assignments
    }

    /// For each column, the index of its assignment.
    pub fn matches(&self, sheet: &Sheet) -> Vec<Option<usize>> {
        self.complete_matches(sheet, vec![None; sheet.columns.len()])
    }

    /// Matches the columns that have no assignment yet.
    pub(super) fn complete_matches(
        &self,
        sheet: &Sheet,
        mut found: Vec<Option<usize>>,
    ) -> Vec<Option<usize>> {
        let lookups = self.lookups(sheet.system.name());
        let mut claimed: HashSet<usize> = found.iter().flatten().copied().collect();
        for clue in [
            Clue::SystemId,
            Clue::SystemTitle,
            Clue::Title,
            Clue::FormerTitle,
        ] {
            for (column, slot) in sheet.columns.iter().zip(&mut found) {
                if slot.is_none() {
                    let mut candidates = self.candidates(&lookups, clue, column);
                    candidates.retain(|index| !claimed.contains(index));
                    *slot = self.likeliest(&candidates);
                    claimed.extend(*slot);
                }
            }
        }
        found
    }

    fn candidates(&self, lookups: &Lookups, clue: Clue, column: &SheetColumn) -> Vec<usize> {
        let title = names::key(&column.title);
        let mut candidates = match clue {
            Clue::SystemId => {
                return Vec::from_iter(lookups.by_system_id.get(&column.system_id).copied());
            }
            Clue::SystemTitle => Vec::from_iter(lookups.by_system_title.get(&title).copied()),
            Clue::Title => lookups.by_title.get(&title).cloned().unwrap_or_default(),
            Clue::FormerTitle => Vec::from_iter(lookups.by_any_alias.get(&title).copied()),
        };
        candidates.retain(|&index| self.may_be(&self.assignments()[index], column));
        candidates
    }

    /// Work that is due in another period is other work, whatever its title.
    fn may_be(&self, assignment: &Assignment, column: &SheetColumn) -> bool {
        let calendar = &self.syllabus.calendar;
        let period_of = |due: Option<Due>| calendar.period_holding(due?.0.date);
        let periods = period_of(assignment.due).zip(period_of(column.due));
        self.syllabus.admits(assignment) && periods.is_none_or(|(ours, theirs)| ours == theirs)
    }

    fn likeliest(&self, candidates: &[usize]) -> Option<usize> {
        if candidates.len() < 2 {
            return candidates.first().copied();
        }
        let all = self.assignments();
        let mut likeliest: Vec<&Assignment> = candidates.iter().map(|&index| &all[index]).collect();
        self.syllabus.keep_likeliest(&mut likeliest);
        let latest = likeliest.pop()?;
        candidates
            .iter()
            .copied()
            .find(|&index| all[index].id == latest.id)
    }

    /// Of two aliases with one name, the newer wins.
    fn lookups(&self, system: &str) -> Lookups {
        let calendar = &self.syllabus.calendar;
        let mut lookups = Lookups::default();
        for (index, assignment) in self.assignments().iter().enumerate() {
            let title = names::key(&assignment.title);
            lookups.by_title.entry(title).or_default().push(index);
            if !calendar.is_empty() {
                let with_period = names::key(&title_and_period(calendar, assignment));
                lookups.by_title.entry(with_period).or_default().push(index);
            }
        }
        let indexes = indexes_by_id(self.assignments());
        for alias in &self.aliases {
            let Some(&index) = indexes.get(&alias.assignment) else {
                continue;
            };
            let title = names::key(&alias.title);
            if alias.system == system && !alias.system_id.is_empty() {
                lookups.by_system_id.insert(alias.system_id.clone(), index);
            }
            if alias.system == system && !alias.heading.is_empty() {
                lookups.by_system_title.insert(title.clone(), index);
            }
            lookups.by_any_alias.insert(title, index);
        }
        lookups
    }

    /// The assignment that a person has named, if the course has it.
    pub(super) fn position_of(&self, typed: &str) -> Result<Option<usize>> {
        let titled = self.syllabus.titled(typed)?;
        Ok(titled.and_then(|one| {
            self.assignments()
                .iter()
                .position(|other| other.id == one.id)
        }))
    }

    /// The assignment that most lately had this as another title.
    pub(super) fn once_called(&self, title: &str) -> Option<&Assignment> {
        let key = names::key(title);
        let alias = self
            .aliases
            .iter()
            .rfind(|alias| names::key(&alias.title) == key)?;
        self.assignments()
            .iter()
            .find(|assignment| assignment.id == alias.assignment)
    }

    pub(super) fn knows_title(&self, title: &str) -> bool {
        self.once_called(title).is_some() || self.syllabus.is_a_title(title)
    }
}
