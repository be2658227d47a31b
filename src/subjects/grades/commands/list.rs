//! `grade list`.

use super::cells::{NameCells, insert_periods, mark_cell, score_cell};
use super::flags::{StudentFilter, TermFlag};
use super::scope::Scope;
use crate::base::dates::duration_text;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::cli::filters::Period;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{Assignment, Score, Work};
use crate::subjects::grades::syllabus;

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
    term: TermFlag,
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
    let book = scope.book_if_any(&args.students, &args.term)?;
    let mut is_shown = Vec::new();
    if let Some(book) = &book {
        let chosen =
            scope.read(|db, course| args.term.syllabus(db, &course)?.several(&args.assignment))?;
        for assignment in &book.policy.assignments {
            is_shown.push(args.admits_assignment(assignment, &chosen));
        }
    }
    let report = score_table(book.as_ref(), Titles::Bare, |assignment, score| {
        is_shown[assignment] && args.admits_score(score)
    })?;
    scope.session.mark_output_private();
    scope.show(report.when_empty("There are no scores to list."))
}

/// How a title that comes again in another period is written.
#[derive(Clone, Copy)]
pub enum Titles {
    Bare,
    /// With its period, so that an import can tell them apart.
    Distinct,
}

/// A row for each score, in a form that `import` reads back. `is_wanted` is given an assignment's
/// index and a score on it.
pub fn score_table(
    book: Option<&Book>,
    titles: Titles,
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
        Column::new("term").for_programs(),
        Column::new("mark").for_programs(),
    ]);
    let Some(book) = book else {
        return Ok(report);
    };

    let names = NameCells::of(book);
    let all = &book.policy.assignments;
    let titles = match titles {
        Titles::Bare => all.iter().map(|one| one.title.clone()).collect(),
        Titles::Distinct => syllabus::labels(&book.policy.calendar, all),
    };
    let shown = book.shown();
    let mut periods = Vec::new();
    for record in &book.records {
        interrupt::check()?;
        let person = &record.student.person;
        for &index in &shown {
            let assignment = &book.policy.assignments[index];
            let work = record.work[index];
            if is_wanted(index, work.score) {
                report.push(row![
                    names.cell(person),
                    person.school_id.as_ref(),
                    &titles[index],
                    work.score.status(),
                    score_cell(work),
                    assignment.points,
                    lateness_cell(work),
                    record.comment(index),
                    book.policy.period_name(index),
                    mark_cell(work)
                ]);
                periods.push(book.policy.period_name(index));
            }
        }
    }
    insert_periods(&mut report, 2, &periods);
    Ok(report)
}

fn lateness_cell(work: Work) -> Cell {
    if !work.is_late() {
        return Cell::Null;
    }
    Cell::from(work.late_seconds).shown_as(duration_text(work.late_seconds))
}
