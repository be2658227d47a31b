//! `grade missing`.

use std::collections::HashSet;

use super::cells::{NameCells, insert_periods, mark_cell};
use super::flags::{StudentFilter, TermFlag};
use super::scope::Scope;
use crate::base::clock;
use crate::base::error::Result;
use crate::cli::filters::Period;
use crate::report::{Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::StudentId;
use crate::subjects::grades::rules::Deadlines;

#[derive(clap::Args)]
pub struct MissingArgs {
    #[command(flatten)]
    students: StudentFilter,
    #[command(flatten)]
    term: TermFlag,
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
        Column::new("term").for_programs(),
        Column::new("mark").for_programs(),
    ])
    .when_empty("No work is missing.");
    // The whole class is loaded, since anyone's score shows that undated work has been set.
    let loaded = scope.read_if_any(|db, course| {
        let students = args.students.enrolled(db, &course)?;
        let chosen: HashSet<StudentId> = students.iter().map(|student| student.id).collect();
        let class = StudentFilter::by_section(None).book(db, course, &args.term)?;
        Ok((class, chosen))
    })?;
    let Some((book, chosen)) = loaded else {
        return scope.show(report);
    };

    let names = NameCells::of(&book);
    let deadlines = Deadlines::new(&book.policy.assignments, &book.records, clock::now());
    let asked_about = asked_about(&book);
    let mut periods = Vec::new();
    for record in &book.records {
        if !chosen.contains(&record.student.id) {
            continue;
        }
        let person = &record.student.person;
        for &index in &asked_about {
            let assignment = &book.policy.assignments[index];
            if !deadlines.is_owed(record, index) {
                continue;
            }
            let due = assignment.due_text();
            if args.due.admits(due.as_deref()) {
                report.push(row![
                    names.cell(person),
                    person.school_id.as_ref(),
                    &assignment.title,
                    record.work[index].score.status(),
                    assignment.points,
                    due,
                    person.email.as_ref(),
                    book.policy.period_name(index),
                    mark_cell(record.work[index])
                ]);
                periods.push(book.policy.period_name(index));
            }
        }
    }
    scope.session.mark_output_private();
    insert_periods(&mut report, 2, &periods);
    scope.show(report)
}

/// Nothing can be handed in for a closed period, so its work is listed only if the term that is
/// asked about is closed itself.
fn asked_about(book: &Book) -> Vec<usize> {
    let policy = &book.policy;
    let mut shown = book.shown();
    if !policy
        .term_for(book.span)
        .is_some_and(|term| term.is_closed())
    {
        shown.retain(|&index| !policy.calendar.is_closed(&policy.assignments[index]));
    }
    shown
}
