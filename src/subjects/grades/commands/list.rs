//! `grade list`.

use super::cells::{NameCells, score_cell};
use super::flags::StudentFilter;
use super::scope::Scope;
use crate::base::dates::duration_text;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::cli::filters::Period;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, Score, Work};

#[derive(clap::Args)]
pub struct ListArgs {
    #[command(flatten)]
    students: StudentFilter,
    /// Only this assignment, or those that fit a pattern
    #[arg(long, value_name = "ASSIGNMENT")]
    assignment: Vec<String>,
    /// Only scores in this state
    #[arg(long, value_parser = ["graded", "ungraded", "missing", "excused"], value_delimiter = ',')]
    status: Vec<String>,
    #[command(flatten)]
    due: Period,
}

impl ListArgs {
    /// `chosen` are those that `--assignment` names.
    fn admits_assignment(&self, assignment: &Assignment, chosen: &[Assignment]) -> bool {
        let is_chosen = chosen.is_empty() || chosen.iter().any(|one| one.id == assignment.id);
        is_chosen && self.due.admits(assignment.due_text().as_deref())
    }

    fn admits_score(&self, score: Score) -> bool {
        self.status.is_empty() || self.status.iter().any(|status| status == score.status())
    }
}

pub fn run(scope: &mut Scope<'_>, args: &ListArgs) -> Result<()> {
    let book = scope.book_if_any(&args.students)?;
    let mut is_shown = Vec::new();
    if let Some(book) = &book {
        let chosen = scope.read(|db, course| find::assignments(db, &course, &args.assignment))?;
        for assignment in &book.policy.assignments {
            is_shown.push(args.admits_assignment(assignment, &chosen));
        }
    }
    let report = score_table(book.as_ref(), |assignment, score| {
        is_shown[assignment] && args.admits_score(score)
    })?;
    scope.session.mark_output_private();
    scope
        .session
        .show(report.when_empty("There are no scores to list."))
}

/// A row for each score, in a form that `import` reads back. `is_wanted` is given an assignment's
/// index and a score on it.
pub fn score_table(
    book: Option<&Book>,
    is_wanted: impl Fn(usize, Score) -> bool,
) -> Result<Report> {
    let mut report = Report::new([
        Column::new("student"),
        Column::new("id").for_programs(),
        Column::new("assignment"),
        Column::new("status").for_programs(),
        Column::new("score"),
        Column::new("points").headed("Out of"),
        Column::new("late_seconds").headed("Late").if_filled(),
        Column::new("comment").if_filled(),
    ]);
    let Some(book) = book else {
        return Ok(report);
    };

    let names = NameCells::of(book);
    for record in &book.records {
        interrupt::check()?;
        let person = &record.student.person;
        for (index, assignment) in book.policy.assignments.iter().enumerate() {
            let work = record.work[index];
            if is_wanted(index, work.score) {
                report.push(row![
                    names.cell(person),
                    person.school_id.as_ref(),
                    &assignment.title,
                    work.score.status(),
                    score_cell(work.score),
                    assignment.points,
                    lateness_cell(work),
                    record.comment(index)
                ]);
            }
        }
    }
    Ok(report)
}

fn lateness_cell(work: Work) -> Cell {
    if !work.is_late() {
        return Cell::Null;
    }
    Cell::from(work.late_seconds).shown_as(duration_text(work.late_seconds))
}
