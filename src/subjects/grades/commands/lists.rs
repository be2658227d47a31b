//! `grade list`, `grade missing` and `grade report`.

use std::collections::{BTreeSet, HashMap};

use super::scope::{Scope, Who};
use super::show::{pages, wants_pages};
use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::{clock, interrupt, names};
use crate::cli::filters::Period;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::grades::book::{Book, Record};
use crate::subjects::grades::explain::letter;
use crate::subjects::grades::model::Score;
use crate::subjects::grades::rules::{Total, traps};
use crate::subjects::grades::{find, wording};

#[derive(clap::Args)]
pub struct ListArgs {
    #[command(flatten)]
    who: Who,
    /// Only this assignment, or those that fit a pattern
    #[arg(long, value_name = "ASSIGNMENT")]
    assignment: Vec<String>,
    /// Only scores in this state
    #[arg(long, value_parser = ["graded", "ungraded", "missing", "excused"], value_delimiter = ',')]
    status: Vec<String>,
    #[command(flatten)]
    due: Period,
}

#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    who: Who,
    /// Only students whose current grade is below this percent or letter
    #[arg(long, value_name = "LINE")]
    below: Option<String>,
}

#[derive(clap::Args)]
pub struct MissingArgs {
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    due: Period,
}

pub fn score_cell(score: Score) -> Cell {
    match score {
        Score::Graded(number) => number.into(),
        Score::Ungraded => Cell::Null,
        Score::Missing => Cell::Null.shown_as("missing").toned(Tone::Bad),
        Score::Excused => Cell::Null.shown_as("excused").toned(Tone::Faint),
    }
}

pub fn percent_cell(percent: Option<Decimal>) -> Cell {
    percent.map_or(Cell::Null, |percent| Cell::Exact(percent, 2))
}

/// A student's name, with an id where a namesake makes that necessary.
pub fn name_cells(book: &Book) -> impl Fn(&Record) -> Cell {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    book.records
        .iter()
        .for_each(|record| *counts.entry(&record.student.person.name).or_default() += 1);
    move |record| {
        let person = &record.student.person;
        let name = Cell::from(&person.name);
        if counts.get(&*person.name) > Some(&1) {
            name.shown_as(person.label())
        } else {
            name
        }
    }
}

/// The scores that `wanted` picks, in a form that `import` reads back.
pub fn score_table(book: Option<&Book>, wanted: impl Fn(&Record, usize) -> bool) -> Result<Report> {
    let mut report = Report::new([
        "student",
        "id",
        "assignment",
        "status",
        "score",
        "points",
        "late_seconds",
        "comment",
    ])
    .with("id", Column::for_programs)
    .with("status", Column::for_programs)
    .with("points", |column| column.headed("Out of"))
    .with("late_seconds", |column| column.headed("Late").if_filled())
    .with("comment", Column::if_filled);
    let Some(book) = book else { return Ok(report) };
    let name = name_cells(book);
    for record in &book.records {
        interrupt::check()?;
        for (at, (assignment, work)) in book.policy.assignments.iter().zip(&record.work).enumerate()
        {
            if wanted(record, at) {
                let late = Some(work.late_seconds).filter(|&seconds| seconds > 0);
                let late = late.map_or(Cell::Null, |seconds| {
                    Cell::from(seconds).shown_as(duration_text(seconds))
                });
                let (id, score) = (
                    record.student.person.school_id.as_ref(),
                    score_cell(work.score),
                );
                report.push(row![
                    name(record),
                    id,
                    &assignment.title,
                    work.score.status(),
                    score,
                    assignment.points,
                    late,
                    record.comment(at)
                ]);
            }
        }
    }
    Ok(report)
}

pub fn list(scope: &mut Scope<'_>, args: &ListArgs) -> Result<()> {
    let book = scope.book(&args.who)?;
    let chosen = scope
        .read_if_any(|db, course| find::assignments(db, &course, &args.assignment))?
        .unwrap_or_default();
    let is_shown: Vec<bool> = (book.iter().flat_map(|book| &book.policy.assignments))
        .map(|it| {
            (chosen.is_empty() || chosen.iter().any(|chosen| chosen.id == it.id))
                && args
                    .due
                    .admits(it.due.map(|due| due.to_string()).as_deref())
        })
        .collect();
    let has_status = |score: Score| {
        args.status.is_empty() || args.status.iter().any(|status| status == score.status())
    };
    let report = score_table(book.as_ref(), |record, at| {
        is_shown[at] && has_status(record.work[at].score)
    })?;
    scope.session.mark_output_private();
    scope
        .session
        .show(report.when_empty("There are no scores to list."))
}

/// Ungraded work is overdue once its date has passed, or with no date, once anyone has a score on it.
pub fn missing(scope: &mut Scope<'_>, args: &MissingArgs) -> Result<()> {
    let mut report = Report::new([
        "student",
        "id",
        "assignment",
        "status",
        "points",
        "due",
        "email",
    ])
    .with("id", Column::for_programs)
    .with("email", Column::for_programs)
    .with("points", |column| column.headed("Out of"))
    .with("due", Column::if_filled)
    .when_empty("No work is missing.");
    let whole = scope.read_if_any(|db, course| {
        Ok((args.who.enrolled(db, &course)?, Book::enrolled(db, course)?))
    })?;
    let Some((chosen, book)) = whole else {
        return scope.session.show(report);
    };
    let (name, now, chosen) = (
        name_cells(&book),
        clock::now(),
        chosen.iter().map(|it| it.id).collect::<BTreeSet<_>>(),
    );
    let is_begun = |at: usize| {
        book.records
            .iter()
            .any(|record| record.work[at].score.number().is_some())
    };
    let is_begun: Vec<bool> = (0..book.policy.assignments.len()).map(is_begun).collect();
    for record in book
        .records
        .iter()
        .filter(|record| chosen.contains(&record.student.id))
    {
        for (at, (it, work)) in book.policy.assignments.iter().zip(&record.work).enumerate() {
            let extension = record
                .extensions
                .iter()
                .find(|(extended, _)| *extended == at)
                .map_or(0, |(_, more)| more.seconds(it.due));
            let is_past = it.due.map_or(is_begun[at], |due| {
                (now - due.deadline()).num_seconds() > extension
            });
            let is_overdue =
                work.score == Score::Ungraded && is_past && !it.omitted && !it.extra_credit;
            let (due, person) = (it.due.map(|due| due.to_string()), &record.student.person);
            if (work.score == Score::Missing || is_overdue) && args.due.admits(due.as_deref()) {
                report.push(row![
                    name(record),
                    person.school_id.as_ref(),
                    &it.title,
                    work.score.status(),
                    it.points,
                    due,
                    person.email.as_ref()
                ]);
            }
        }
    }
    scope.session.mark_output_private();
    scope.session.show(report)
}

pub fn report(scope: &mut Scope<'_>, args: &ReportArgs) -> Result<()> {
    let keys = [
        "student",
        "id",
        "current",
        "current_letter",
        "final",
        "final_letter",
        "ungraded",
        "missing",
        "section",
        "last_name",
        "override",
    ];
    let mut report = Report::new(keys)
        .with("id", Column::if_filled)
        .with("current_letter", |column| column.headed(""))
        .with("final_letter", |column| column.headed(""))
        .with("ungraded", Column::if_filled)
        .when_empty(if args.below.is_some() {
            "Nobody is below that line."
        } else {
            "There are no students to report on."
        });
    for key in ["missing", "section", "last_name", "override"] {
        report = report.with(key, Column::for_programs);
    }
    let Some(book) = scope.book(&args.who)? else {
        return scope.session.show(report);
    };
    let policy = &book.policy;
    if args.below.is_none() && wants_pages(scope.session) {
        return pages(scope, &book);
    }
    let line = args
        .below
        .as_deref()
        .map(|typed| policy.scale.line(typed))
        .transpose()?
        .map(|(_, lowest)| lowest);
    let (name, mut lost, mut losers) = (name_cells(&book), BTreeSet::new(), Vec::new());
    let (mut any_ungraded, mut any_overridden) = (false, false);
    for record in &book.records {
        interrupt::check()?;
        let (standing, student) = (book.standing(record), &record.student);
        if line.is_some_and(|line| {
            standing
                .current
                .percent
                .is_none_or(|percent| percent >= line)
        }) {
            continue;
        }
        let categories: Vec<String> = traps::lost_credit(policy, &standing)
            .map(String::from)
            .collect();
        losers.extend((!categories.is_empty()).then_some(&student.person.name));
        lost.extend(categories);
        let letter = |total: &Total| match (letter(policy, record, total), &student.overridden) {
            (Some(letter), Some(_)) => Cell::from(letter).shown_as(format!("{letter}*")),
            (letter, _) => letter.into(),
        };
        any_ungraded |= standing.ungraded > 0;
        any_overridden |= student.overridden.is_some();
        report.push(row![
            name(record),
            student.person.school_id.as_ref(),
            percent_cell(standing.current.percent),
            letter(&standing.current),
            percent_cell(standing.at_end.percent),
            letter(&standing.at_end),
            if standing.ungraded == 0 {
                Cell::from(0).shown_as("")
            } else {
                standing.ungraded.into()
            },
            record
                .work
                .iter()
                .filter(|work| work.score == Score::Missing)
                .count(),
            student.person.section.as_ref(),
            student.person.first_and_last().1,
            student.overridden.as_ref().map(|it| &it.reason),
        ]);
    }
    if any_ungraded {
        report.note("Current leaves ungraded work out; final counts it as zero.");
    }
    if any_overridden {
        report.note("* An override: `grade show` gives the reason.");
    }
    scope.session.mark_output_private();
    scope.session.show(report.titled(&book.course.name))?;
    if !lost.is_empty() {
        let categories = names::listed(&Vec::from_iter(lost), "and");
        scope
            .session
            .warn(lost_credit(&wording::some_of(&losers), &categories));
    }
    scope.warn_of_traps(&book)
}

pub fn lost_credit(students: &str, categories: &str) -> String {
    format!(
        "extra credit in {categories} is lost for {students}, as nothing else there has points to count"
    )
}
