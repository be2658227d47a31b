//! `grade missing`.

use std::collections::HashSet;

use chrono::NaiveDateTime;

use super::cells::NameCells;
use super::flags::StudentFilter;
use super::scope::Scope;
use crate::base::error::Result;
use crate::base::{clock, dates};
use crate::cli::filters::Period;
use crate::report::{Column, Report, row};
use crate::subjects::grades::book::{Book, StudentRecord};
use crate::subjects::grades::model::{Assignment, Score, StudentId};

#[derive(clap::Args)]
pub struct MissingArgs {
    #[command(flatten)]
    students: StudentFilter,
    #[command(flatten)]
    due: Period,
}

pub fn run(scope: &mut Scope<'_>, args: &MissingArgs) -> Result<()> {
    let mut report = Report::new([
        Column::new("student"),
        Column::new("id").for_programs(),
        Column::new("assignment"),
        Column::new("status"),
        Column::new("points").headed("Out of"),
        Column::new("due").if_filled(),
        Column::new("email").for_programs(),
    ])
    .when_empty("No work is missing.");
    // The whole class is loaded, since anyone's score shows that undated work has been set.
    let loaded = scope.read_if_any(|db, course| {
        let students = args.students.enrolled(db, &course)?;
        let chosen: HashSet<StudentId> = students.iter().map(|student| student.id).collect();
        Ok((Book::load_enrolled(db, course)?, chosen))
    })?;
    let Some((book, chosen)) = loaded else {
        return scope.session.show(report);
    };

    let names = NameCells::of(&book);
    let deadlines = Deadlines::of(&book);
    for record in &book.records {
        if !chosen.contains(&record.student.id) {
            continue;
        }
        let person = &record.student.person;
        for (index, assignment) in book.policy.assignments.iter().enumerate() {
            let score = record.work[index].score;
            if score != Score::Missing && !deadlines.is_overdue(record, index) {
                continue;
            }
            let due = assignment.due_text();
            if args.due.admits(due.as_deref()) {
                report.push(row![
                    names.cell(person),
                    person.school_id.as_ref(),
                    &assignment.title,
                    score.status(),
                    assignment.points,
                    due,
                    person.email.as_ref()
                ]);
            }
        }
    }
    scope.session.mark_output_private();
    scope.session.show(report)
}

struct Deadlines<'a> {
    assignments: &'a [Assignment],
    /// For each assignment.
    anyone_has_a_number: Vec<bool>,
    now: NaiveDateTime,
}

impl<'a> Deadlines<'a> {
    fn of(book: &'a Book) -> Self {
        let assignments = &book.policy.assignments;
        let mut anyone_has_a_number = Vec::new();
        for index in 0..assignments.len() {
            let mut scores = book.records.iter().map(|record| record.work[index].score);
            anyone_has_a_number.push(scores.any(|score| score.number().is_some()));
        }
        Self {
            assignments,
            anyone_has_a_number,
            now: clock::now(),
        }
    }

    /// Ungraded work is overdue once its date has passed, or with no date, once anyone has a score.
    fn is_overdue(&self, record: &StudentRecord, index: usize) -> bool {
        let assignment = &self.assignments[index];
        let is_expected = !assignment.omitted && !assignment.extra_credit;
        if !is_expected || !record.work[index].score.is_ungraded() {
            return false;
        }
        let Some(due) = assignment.due else {
            return self.anyone_has_a_number[index];
        };
        let extension = record.extension(index);
        let extended_by = extension.map_or(0, |extension| extension.seconds(Some(due)));
        dates::elapsed_seconds(due.deadline(), self.now) > extended_by
    }
}
