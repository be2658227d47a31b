//! `grade report`.

use std::collections::BTreeSet;

use super::cells::{NameCells, count_cell, two_places_cell};
use super::flags::StudentFilter;
use super::pages;
use super::scope::Scope;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::{interrupt, names};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::{Book, StudentRecord};
use crate::subjects::grades::model::{Score, Student};
use crate::subjects::grades::rules::{Policy, Standing, Total, traps};
use crate::subjects::grades::wording::some_of;

#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    students: StudentFilter,
    /// Only students whose current grade is below this percent or letter
    #[arg(long, value_name = "LINE")]
    below: Option<String>,
}

pub fn run(scope: &mut Scope<'_>, args: &ReportArgs) -> Result<()> {
    let mut report = empty_report(args);
    let Some(book) = scope.book_if_any(&args.students)? else {
        return scope.session.show(report);
    };
    let mut line = None;
    if let Some(typed) = &args.below {
        line = Some(book.policy.scale.threshold(typed)?.lowest);
    } else if pages::are_wanted(scope.session) {
        return pages::write(scope, &book);
    }

    let names = NameCells::of(&book);
    let mut caveats = Caveats::default();
    for record in &book.records {
        interrupt::check()?;
        let standing = book.standing(record);
        if line.is_none_or(|line| is_below(&standing, line)) {
            caveats.take_in(&book.policy, &record.student, &standing);
            report.push(student_row(&book, &names, record, &standing));
        }
    }
    caveats.add_notes(&mut report);

    scope.session.mark_output_private();
    scope.session.show(report.titled(&book.course.name))?;
    if let Some(warning) = caveats.lost_credit_warning() {
        scope.session.warn(warning);
    }
    scope.warn_of_traps(&book)
}

fn empty_report(args: &ReportArgs) -> Report {
    let report = Report::new([
        Column::new("student"),
        Column::new("id").if_filled(),
        Column::new("current"),
        Column::new("current_letter").headed(""),
        Column::new("final"),
        Column::new("final_letter").headed(""),
        Column::new("ungraded").if_filled(),
        Column::new("missing").for_programs(),
        Column::new("section").for_programs(),
        Column::new("last_name").for_programs(),
        Column::new("override").for_programs(),
    ]);
    if args.below.is_some() {
        return report.when_empty("Nobody is below that line.");
    }
    report.when_empty("There are no students to report on.")
}

fn is_below(standing: &Standing, line: Decimal) -> bool {
    let current = standing.current.percent;
    current.is_some_and(|percent| percent < line)
}

fn student_row(
    book: &Book,
    names: &NameCells<'_>,
    record: &StudentRecord,
    standing: &Standing,
) -> Vec<Cell> {
    let person = &record.student.person;
    let (_, last_name) = person.first_and_last();
    let scores = record.work.iter().map(|work| work.score);
    let missing = scores.filter(|&score| score == Score::Missing).count();
    let overridden = record.student.overridden.as_ref();
    row![
        names.cell(person),
        person.school_id.as_ref(),
        two_places_cell(standing.current.percent),
        letter_cell(book, record, &standing.current),
        two_places_cell(standing.at_end.percent),
        letter_cell(book, record, &standing.at_end),
        count_cell(standing.ungraded),
        missing,
        person.section.as_ref(),
        last_name,
        overridden.map(|overridden| &overridden.reason),
    ]
}

fn letter_cell(book: &Book, record: &StudentRecord, total: &Total) -> Cell {
    let Some(letter) = book.letter(record, total) else {
        return Cell::Null;
    };
    if record.student.overridden.is_some() {
        return Cell::from(letter).shown_as(format!("{letter}*"));
    }
    letter.into()
}

/// What must be said of the rows that were shown.
#[derive(Default)]
struct Caveats<'a> {
    any_ungraded: bool,
    any_overridden: bool,
    lost_credit_of: Vec<&'a str>,
    lost_credit_in: BTreeSet<&'a str>,
}

impl<'a> Caveats<'a> {
    fn take_in(&mut self, policy: &'a Policy, student: &'a Student, standing: &Standing) {
        self.any_ungraded |= standing.ungraded > 0;
        self.any_overridden |= student.overridden.is_some();
        let categories = traps::lost_credit(policy, standing);
        if !categories.is_empty() {
            self.lost_credit_of.push(&student.person.name);
            self.lost_credit_in.extend(categories);
        }
    }

    fn add_notes(&self, report: &mut Report) {
        if self.any_ungraded {
            report.note("Current leaves ungraded work out; final counts it as zero.");
        }
        if self.any_overridden {
            report.note("* An override: `grade show` gives the reason.");
        }
    }

    fn lost_credit_warning(&self) -> Option<String> {
        if self.lost_credit_of.is_empty() {
            return None;
        }
        let students = some_of(&self.lost_credit_of);
        let categories = names::listed(&Vec::from_iter(&self.lost_credit_in), "and");
        Some(traps::lost_credit_warning(&students, &categories))
    }
}
