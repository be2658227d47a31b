//! `grade report`.

use std::collections::BTreeSet;

use super::breakdown;
use super::cells::{NameCells, count_cell, letter_cell, two_places_cell};
use super::flags::{StudentFilter, TermFlag};
use super::pages;
use super::scope::Scope;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::{interrupt, names};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::Span;
use crate::subjects::grades::rules::{Basis, Grading, traps};
use crate::subjects::grades::wording::some_of;

#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    students: StudentFilter,
    #[command(flatten)]
    term: TermFlag,
    /// A column for each of these, with the current percent
    #[arg(long, ignore_case = true)]
    by: Option<ReportColumns>,
    /// Only students whose current grade is below this percent or letter
    #[arg(long, value_name = "LINE")]
    below: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportColumns {
    Term,
    Category,
}

pub fn run(scope: &mut Scope<'_>, args: &ReportArgs) -> Result<()> {
    let Some(book) = scope.book_if_any(&args.students, &args.term)? else {
        return scope.show(empty_report().when_empty(when_empty(args)));
    };
    let mut line = None;
    if let Some(typed) = &args.below {
        line = Some(book.policy.scale.threshold(typed)?.lowest);
    } else if args.by.is_none() && pages::are_wanted(scope.session) {
        return pages::write(scope, &book);
    }

    let names = NameCells::of(&book);
    let mut report = match args.by {
        None => empty_report(),
        Some(ReportColumns::Term) => breakdown::by_term(&book)?,
        Some(ReportColumns::Category) => breakdown::by_category(&book)?,
    };
    let mut caveats = Caveats::default();
    for record in &book.records {
        interrupt::check()?;
        let grading = book.grading(record);
        if line.is_some_and(|line| !is_below(&grading, book.span, line)) {
            continue;
        }
        caveats.take_in(&grading, book.span);
        match args.by {
            None => report.push(student_row(&names, &grading, book.span)),
            Some(ReportColumns::Term) => report.push(breakdown::term_row(&book, &names, &grading)),
            Some(ReportColumns::Category) => {
                report.extend(breakdown::category_rows(&book, &names, &grading));
            }
        }
    }
    caveats.add_notes(&mut report, &book, args);

    scope.session.mark_output_private();
    scope.show(report.titled(book.title()).when_empty(when_empty(args)))?;
    if let Some(warning) = caveats.lost_credit_warning() {
        scope.session.warn(warning);
    }
    scope.warn_of_traps(&book)
}

fn when_empty(args: &ReportArgs) -> &'static str {
    if args.below.is_some() {
        return "Nobody is below that line.";
    }
    "There are no students to report on."
}

fn empty_report() -> Report {
    Report::new([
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
        Column::new("term").for_programs(),
        Column::new("closed").for_programs(),
        Column::new("comment").for_programs(),
    ])
}

fn is_below(grading: &Grading<'_>, span: Span, line: Decimal) -> bool {
    let current = grading.percent(span, Basis::Current);
    current.is_some_and(|percent| percent < line)
}

fn student_row(names: &NameCells<'_>, grading: &Grading<'_>, span: Span) -> Vec<Cell> {
    let Grading { policy, record, .. } = grading;
    let person = &record.student.person;
    let (_, last_name) = person.first_and_last();
    let in_span = policy.assignments_in(span).into_iter();
    let missing = in_span.filter(|&index| record.is_missing(index)).count();
    row![
        names.cell(person),
        person.school_id.as_ref(),
        two_places_cell(grading.percent(span, Basis::Current)),
        letter_cell(grading, span, Basis::Current),
        two_places_cell(grading.percent(span, Basis::Final)),
        letter_cell(grading, span, Basis::Final),
        count_cell(grading.count_ungraded(span)),
        missing,
        person.section.as_ref(),
        last_name,
        grading
            .overridden(span)
            .map(|overridden| &overridden.reason),
        policy.calendar.name_of(span),
        grading.closed_term(span).is_some(),
        grading.comment(span),
    ]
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
    fn take_in(&mut self, grading: &Grading<'a>, span: Span) {
        self.any_ungraded = self.any_ungraded || grading.count_ungraded(span) > 0;
        self.any_overridden |= grading.overridden(span).is_some();
        let categories = traps::lost_credit(grading, span);
        if !categories.is_empty() {
            self.lost_credit_of
                .push(&grading.record.student.person.name);
            self.lost_credit_in.extend(categories);
        }
    }

    fn add_notes(&self, report: &mut Report, book: &Book, args: &ReportArgs) {
        if self.any_ungraded && args.by.is_none() {
            report.note("Current leaves ungraded work out; final counts it as zero.");
        }
        if self.any_overridden {
            report.note("* An override: `grade show` gives the reason.");
        }
        if let Some(term) = book.policy.term_for(book.span)
            && let Some(day) = term.closed_on
        {
            report.note(format!("{} was closed on {day}.", term.name));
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
