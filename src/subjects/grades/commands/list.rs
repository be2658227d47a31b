//! `grade list`.

use super::cells::{NameCells, mark_cell, score_cell};
use super::flags::{StudentFilter, TermFlag};
use super::scope::Scope;
use crate::base::dates::duration_text;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::cli::filters::Period;
use crate::report::{Cell, Column, LongReport, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{Assignment, Score, Work};
use crate::subjects::grades::syllabus;

/// Where people see the period. Programs have it near the end, after the older columns.
const PERIOD_POSITION: usize = 2;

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
    scope.session.mark_output_private();
    let listing = ScoreListing {
        book: book.as_ref(),
        titles: Titles::Bare,
        is_wanted: &|assignment, score| is_shown[assignment] && args.admits_score(score),
    };
    let rows = listing.rows(|columns| scope.long_report(columns))?;
    scope.show_long(rows)
}

/// How a title that comes again in another period is written.
#[derive(Clone, Copy)]
pub enum Titles {
    Bare,
    /// With its period, so that an import can tell them apart.
    Distinct,
}

/// A row for each score, in a form that `import` reads back.
pub struct ScoreListing<'a> {
    pub book: Option<&'a Book>,
    pub titles: Titles,
    /// It is given an assignment's index and a score on it.
    pub is_wanted: &'a dyn Fn(usize, Score) -> bool,
}

impl ScoreListing<'_> {
    pub fn rows(&self, begin: impl FnOnce(Report) -> LongReport) -> Result<LongReport> {
        let Some(book) = self.book else {
            return Ok(begin(columns(false)));
        };
        let shown = book.shown();
        let shows_periods = self.spans_periods(book, &shown);
        let mut report = begin(columns(shows_periods));

        let names = NameCells::of(book);
        let all = &book.policy.assignments;
        let titles = match self.titles {
            Titles::Bare => all.iter().map(|one| one.title.clone()).collect(),
            Titles::Distinct => syllabus::labels(&book.policy.calendar, all),
        };
        for record in &book.records {
            interrupt::check()?;
            let person = &record.student.person;
            for &index in &shown {
                let work = record.work[index];
                if !(self.is_wanted)(index, work.score) {
                    continue;
                }
                let period = book.policy.period_name(index);
                let mut cells = row![
                    names.cell(person),
                    person.school_id.as_ref(),
                    &titles[index],
                    work.score.status(),
                    score_cell(work),
                    all[index].points,
                    lateness_cell(work),
                    record.comment(index),
                    period,
                    mark_cell(work)
                ];
                if shows_periods {
                    cells.insert(PERIOD_POSITION, period.into());
                }
                report.push(cells)?;
            }
        }
        Ok(report)
    }

    fn spans_periods(&self, book: &Book, shown: &[usize]) -> bool {
        let listed = shown.iter().filter(|&&index| {
            let mut records = book.records.iter();
            records.any(|record| (self.is_wanted)(index, record.work[index].score))
        });
        let mut periods = listed.map(|&index| book.policy.period(index));
        let first = periods.next();
        periods.any(|period| Some(period) != first)
    }
}

fn columns(shows_periods: bool) -> Report {
    let mut columns = vec![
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
    ];
    if shows_periods {
        columns.insert(PERIOD_POSITION, Column::new("term").for_people());
    }
    Report::new(columns).when_empty("There are no scores to list.")
}

fn lateness_cell(work: Work) -> Cell {
    if !work.is_late() {
        return Cell::Null;
    }
    Cell::from(work.late_seconds).shown_as(duration_text(work.late_seconds))
}
