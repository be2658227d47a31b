//! Giving one score to everyone who has none.

use super::scores::{ScoreEdit, store_edit, warn_if_doubtful};
use crate::base::clock;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::store::Tx;
use crate::subjects::grades::book::{Book, load_marks};
use crate::subjects::grades::model::{Assignment, Score, ScorePlace, Student, StudentRecord};
use crate::subjects::grades::rules::Deadlines;
use crate::subjects::grades::wording::{some_of, some_titles};

/// How the assignments were asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AskedBy {
    Title,
    /// It may fit more than the user had in mind.
    Pattern,
}

/// `book` has the whole class. Returns how many scores were filled.
pub fn fill(
    tx: &Tx<'_>,
    book: &Book,
    students: &[Student],
    assignments: &[Assignment],
    asked_by: AskedBy,
    typed: &str,
    notices: &mut Notices,
) -> Result<usize> {
    let marks = load_marks(tx, &book.course)?;
    let deadlines = Deadlines::new(&book.policy.assignments, &book.records, clock::now());
    let mut chosen: Vec<&StudentRecord> = book.records.iter().collect();
    chosen.retain(|record| {
        let found = students.binary_search_by_key(&record.student.id, |student| student.id);
        found.is_ok()
    });

    let mut filled = 0;
    let mut still_to_come = Vec::new();
    for (index, assignment) in book.policy.assignments.iter().enumerate() {
        if !assignments.contains(assignment) {
            continue;
        }
        let given = marks.read_score(assignment, typed)?;
        if given.is_blank() {
            let cause = "only ungraded scores are filled, so that would change nothing";
            return Err(Error::new(cause));
        }
        warn_if_doubtful(assignment, given.score, notices);

        let mut blanks = chosen.clone();
        blanks.retain(|record| record.work[index].score.is_ungraded());
        if matches!(given.score, Score::Missing | Score::Graded(Decimal::ZERO)) {
            spare_late_work(&mut blanks, index, assignment, notices);
            let has_time = |record: &&StudentRecord| !deadlines.has_passed(record, index);
            if asked_by == AskedBy::Pattern && blanks.iter().any(has_time) {
                blanks.retain(|record| !has_time(record));
                still_to_come.push(assignment);
            } else if assignment.due.is_some() {
                warn_of_time_left(blanks.iter().copied().filter(has_time), assignment, notices);
            }
        }
        for record in blanks {
            let place = ScorePlace::new(record.student.id, assignment.id);
            store_edit(tx, place, &ScoreEdit::of(given))?;
            filled += 1;
        }
    }

    if !still_to_come.is_empty() {
        notices.note(format!(
            "spared work that is not yet due, in {}; naming an assignment fills it all the same",
            some_titles(still_to_come)
        ));
    }
    Ok(filled)
}

/// Only work that was handed in can be late.
fn spare_late_work(
    blanks: &mut Vec<&StudentRecord>,
    index: usize,
    assignment: &Assignment,
    notices: &mut Notices,
) {
    let late = blanks.extract_if(.., |record| record.work[index].is_late());
    let names: Vec<&String> = late.map(|record| &record.student.person.name).collect();
    if !names.is_empty() {
        notices.warn(format!(
            "{} was handed in late by {}, so it stays ungraded",
            assignment.title,
            some_of(&names)
        ));
    }
}

fn warn_of_time_left<'a>(
    records: impl Iterator<Item = &'a StudentRecord>,
    assignment: &Assignment,
    notices: &mut Notices,
) {
    let names: Vec<&String> = records.map(|record| &record.student.person.name).collect();
    if !names.is_empty() {
        notices.warn(format!(
            "{} is not yet due for {}",
            assignment.title,
            some_of(&names)
        ));
    }
}
