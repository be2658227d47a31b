//! What an import did to a course, in a few lines: regrades and changes to the roster first, and
//! then each assignment.

use super::assignments::PlacedColumns;
use super::hearing::Outcome;
use super::remarks::FileRemarks;
use super::request::ImportCounts;
use crate::base::names::{self, counted};
use crate::subjects::grades::model::Student;
use crate::subjects::grades::wording::some_of;

const MOST_ASSIGNMENT_LINES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Brief,
    /// For a dry run, which leaves no history to look at.
    Full,
}

impl Detail {
    fn list(self, items: &[String]) -> String {
        match self {
            Self::Brief => some_of(items),
            Self::Full => names::listed(items, "and"),
        }
    }

    fn most_lines(self) -> usize {
        match self {
            Self::Brief => MOST_ASSIGNMENT_LINES,
            Self::Full => usize::MAX,
        }
    }
}

#[derive(Default)]
pub(super) struct RosterNews {
    pub newcomers: Vec<String>,
    /// Each as `Bo Birch is Rowan Birch`.
    pub new_names: Vec<String>,
    pub section_changes: Vec<String>,
    /// Enrolled, and not in a file that should have the whole class.
    pub absent: Vec<Student>,
}

#[derive(Clone, Default)]
struct ColumnNews {
    added: usize,
    /// Each as `Ada Sample (44 to 46)`.
    changed: Vec<String>,
    conflicts: Vec<String>,
    emptied: Vec<String>,
}

pub(super) struct ScoreNews {
    columns: Vec<ColumnNews>,
    handed_back: usize,
}

impl ScoreNews {
    pub fn for_columns(count: usize) -> Self {
        Self {
            columns: vec![ColumnNews::default(); count],
            handed_back: 0,
        }
    }

    pub fn add(&mut self, column: usize, student: &str, outcome: Outcome) {
        let news = &mut self.columns[column];
        match outcome {
            Outcome::Unchanged => {}
            Outcome::Added => news.added += 1,
            Outcome::Changed { from, to } => {
                news.changed.push(format!("{student} ({from} to {to})"))
            }
            Outcome::Conflict { mine, theirs } => {
                news.conflicts
                    .push(format!("{student} ({mine} here, {theirs} in the file)"));
            }
            Outcome::HandedBack => self.handed_back += 1,
            Outcome::Emptied => news.emptied.push(student.to_owned()),
        }
    }

    pub fn counts(&self, entries: usize) -> ImportCounts {
        let added = self.columns.iter().map(|news| news.added).sum();
        let changed = self.columns.iter().map(|news| news.changed.len()).sum();
        ImportCounts {
            added,
            changed,
            unchanged: entries.saturating_sub(added + changed),
        }
    }

    pub fn has_changed(&self, column: usize) -> bool {
        !self.columns[column].changed.is_empty()
    }
}

pub(super) struct Summary<'a> {
    pub roster: &'a RosterNews,
    pub scores: &'a ScoreNews,
    pub columns: &'a PlacedColumns,
    pub detail: Detail,
}

impl Summary<'_> {
    pub fn tell(&self, remarks: &mut FileRemarks<'_>) {
        self.tell_by_assignment("changed", |news| &news.changed, remarks);
        self.tell_of_roster(remarks);
        // In a course's first file everything is new.
        if !self.columns.are_the_first {
            self.tell_what_was_added(remarks);
        }
        self.tell_what_was_kept(remarks);
    }

    /// Returns how many there were.
    fn tell_by_assignment(
        &self,
        label: &str,
        items_of: fn(&ColumnNews) -> &Vec<String>,
        remarks: &mut FileRemarks<'_>,
    ) -> usize {
        let all = self
            .columns
            .assignments
            .iter()
            .zip(self.scores.columns.iter().map(items_of));
        let told: Vec<_> = all.filter(|(_, items)| !items.is_empty()).collect();
        let (named, rest) = told.split_at(told.len().min(self.detail.most_lines()));
        for (assignment, items) in named {
            let items = self.detail.list(items);
            remarks
                .notices
                .note(format!("{label}: {}: {items}", assignment.title));
        }
        if !rest.is_empty() {
            let scores = counted(
                rest.iter().map(|(_, items)| items.len()).sum::<usize>(),
                "score",
            );
            remarks.notices.note(format!(
                "{label}: {scores} of {}",
                counted(rest.len(), "more assignment")
            ));
        }
        told.iter().map(|(_, items)| items.len()).sum()
    }

    fn tell_of_roster(&self, remarks: &mut FileRemarks<'_>) {
        let roster = self.roster;
        if !roster.newcomers.is_empty() {
            let count = counted(roster.newcomers.len(), "new student");
            remarks.note(format!(
                "{count}: {}",
                names::listed(&roster.newcomers, "and")
            ));
        }
        if !roster.new_names.is_empty() {
            let names = self.detail.list(&roster.new_names);
            remarks.note(format!("new names: {names}; `student rename` takes one"));
        }
        if !roster.absent.is_empty() {
            let absent: Vec<String> = roster
                .absent
                .iter()
                .map(|one| one.person.name.clone())
                .collect();
            remarks.note(format!("not in the file: {}", self.detail.list(&absent)));
        }
        if !roster.section_changes.is_empty() {
            let changes = self.detail.list(&roster.section_changes);
            remarks.note(format!("changes of section: {changes}"));
        }
    }

    fn tell_what_was_added(&self, remarks: &mut FileRemarks<'_>) {
        let mut lines = Vec::new();
        for (column, assignment) in self.columns.assignments.iter().enumerate() {
            let added = self.scores.columns[column].added;
            let introduction = self.columns.introductions[column].as_ref();
            if added > 0 || introduction.is_some() {
                lines.push((introduction.unwrap_or(&assignment.title), added));
            }
        }
        let (named, rest) = lines.split_at(lines.len().min(self.detail.most_lines()));
        for (what, added) in named {
            match added {
                0 => remarks.note(what),
                _ => remarks.note(format!("{what}: {} added", counted(added, "score"))),
            }
        }
        if !rest.is_empty() {
            let added = counted(rest.iter().map(|(_, added)| added).sum::<usize>(), "score");
            remarks.note(format!(
                "{}: {added} added",
                counted(rest.len(), "more assignment")
            ));
        }
    }

    fn tell_what_was_kept(&self, remarks: &mut FileRemarks<'_>) {
        if self.scores.handed_back > 0 {
            remarks.note(format!(
                "kept the raw value of {} that it holds as we exported them, curved or penalised",
                counted(self.scores.handed_back, "score")
            ));
        }
        let emptied = self.tell_by_assignment("emptied", |news| &news.emptied, remarks);
        if emptied > 0 {
            remarks.warn(format!(
                "it lacks {} that we exported, and a blank erases nothing; \
                 `grade set STUDENT ASSIGNMENT ungraded` does",
                counted(emptied, "score")
            ));
        }
        let conflicts = self.tell_by_assignment("conflict", |news| &news.conflicts, remarks);
        if conflicts > 0 {
            remarks.warn(format!(
                "{} changed both here and in the file; \
                 ours stand until `grade resolve --keep mine|file`",
                counted(conflicts, "score")
            ));
        }
    }
}
