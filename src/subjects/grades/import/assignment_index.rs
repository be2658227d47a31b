//! Which of a course's assignments a file's columns are.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use crate::base::error::Result;
use crate::base::names;
use crate::subjects::grades::book::indexes_by_id;
use crate::subjects::grades::formats::Sheet;
use crate::subjects::grades::model::{Assignment, Course};
use crate::subjects::grades::sql::assignments::AssignmentAlias;
use crate::subjects::grades::{find, sql};

/// A course's assignments, with everything that they have been called.
pub struct AssignmentIndex {
    pub(super) assignments: Vec<Assignment>,
    pub(super) aliases: Vec<AssignmentAlias>,
}

/// Each leads from a name to an index into the assignments.
#[derive(Default)]
struct Lookups {
    by_system_id: HashMap<String, usize>,
    by_system_title: HashMap<String, usize>,
    by_title: HashMap<String, usize>,
    by_any_alias: HashMap<String, usize>,
}

impl AssignmentIndex {
    pub fn load(db: &Connection, course: &Course) -> Result<Self> {
        Ok(Self {
            assignments: sql::assignments::all(db, course.id)?,
            aliases: sql::assignments::aliases(db, course.id)?,
        })
    }

    /// For each column, the index of its assignment.
    pub fn matches(&self, sheet: &Sheet) -> Vec<Option<usize>> {
        self.complete_matches(sheet, vec![None; sheet.columns.len()])
    }

    /// Matches the columns that have no assignment yet: by the system's id, by what that system
    /// called it before, by title, and last by any former title.
    pub(super) fn complete_matches(
        &self,
        sheet: &Sheet,
        mut found: Vec<Option<usize>>,
    ) -> Vec<Option<usize>> {
        let lookups = self.lookups(sheet.system.name());
        let ids: Vec<String> = sheet
            .columns
            .iter()
            .map(|column| column.system_id.clone())
            .collect();
        let titles: Vec<String> = sheet
            .columns
            .iter()
            .map(|column| names::key(&column.title))
            .collect();
        let rounds = [
            (&ids, lookups.by_system_id),
            (&titles, lookups.by_system_title),
            (&titles, lookups.by_title),
            (&titles, lookups.by_any_alias),
        ];

        let mut claimed: HashSet<usize> = found.iter().flatten().copied().collect();
        for (keys, lookup) in rounds {
            for (key, slot) in keys.iter().zip(&mut found) {
                if slot.is_none()
                    && let Some(&assignment) = lookup.get(key)
                    && claimed.insert(assignment)
                {
                    *slot = Some(assignment);
                }
            }
        }
        found
    }

    /// Of two aliases with one name, the newer wins.
    fn lookups(&self, system: &str) -> Lookups {
        let mut lookups = Lookups::default();
        for (index, assignment) in self.assignments.iter().enumerate() {
            lookups
                .by_title
                .insert(names::key(&assignment.title), index);
        }
        let indexes = indexes_by_id(&self.assignments);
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

    /// The assignment that most lately had this as another title.
    pub(super) fn once_called(&self, title: &str) -> Option<&Assignment> {
        let key = names::key(title);
        let alias = self
            .aliases
            .iter()
            .rfind(|alias| names::key(&alias.title) == key)?;
        self.assignments
            .iter()
            .find(|assignment| assignment.id == alias.assignment)
    }

    pub(super) fn knows_title(&self, title: &str) -> bool {
        self.once_called(title).is_some() || find::by_name(&self.assignments, title).is_some()
    }
}
