//! Whether the time for a piece of work has passed.

use chrono::NaiveDateTime;

use crate::base::dates;
use crate::subjects::grades::model::{Assignment, StudentRecord};

pub struct Deadlines<'a> {
    assignments: &'a [Assignment],
    /// For each assignment.
    anyone_has_a_number: Vec<bool>,
    now: NaiveDateTime,
}

impl<'a> Deadlines<'a> {
    /// Give it the whole class, since anyone's score shows that undated work has been set.
    pub fn new(assignments: &'a [Assignment], class: &[StudentRecord], now: NaiveDateTime) -> Self {
        let mut anyone_has_a_number = Vec::new();
        for index in 0..assignments.len() {
            let mut scores = class.iter().map(|record| record.work[index].score);
            anyone_has_a_number.push(scores.any(|score| score.number().is_some()));
        }
        Self {
            assignments,
            anyone_has_a_number,
            now,
        }
    }

    /// Whether its date has passed for this student, or with no date, whether anyone has a score.
    pub fn has_passed(&self, record: &StudentRecord, index: usize) -> bool {
        let Some(due) = self.assignments[index].due else {
            return self.anyone_has_a_number[index];
        };
        let extension = record.extension(index);
        let extended_by = extension.map_or(0, |extension| extension.seconds(Some(due)));
        dates::elapsed_seconds(due.deadline(), self.now) > extended_by
    }

    /// Marked missing, or expected by now and still ungraded.
    pub fn is_owed(&self, record: &StudentRecord, index: usize) -> bool {
        let assignment = &self.assignments[index];
        let is_expected = !assignment.omitted && !assignment.extra_credit;
        let is_ungraded = record.work[index].score.is_ungraded();
        record.is_missing(index) || (is_expected && is_ungraded && self.has_passed(record, index))
    }
}
