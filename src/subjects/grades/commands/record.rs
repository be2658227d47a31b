//! `student show`: one person's grades in every course and term.

use rusqlite::Connection;

use super::cells::{count_cell, letter_cell, two_places_cell};
use super::scope::Scope;
use crate::base::clock;
use crate::base::error::Result;
use crate::base::names::quoted;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::find::CourseChoice;
use crate::subjects::grades::model::Span;
use crate::subjects::grades::people::{Enrolment, People};
use crate::subjects::grades::rules::{Basis, Deadlines, Grading};
use crate::subjects::grades::sql;
use crate::subjects::grades::wording::some_of;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Sure,
    NameOnly,
}

pub fn run(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    let Scope {
        session, choice, ..
    } = scope;
    let report = session.read(|db| record_of(db, choice, typed))?;
    session.mark_output_private();
    session.show(report)
}

fn record_of(db: &Connection, choice: &CourseChoice, typed: &str) -> Result<Report> {
    let people = People::load(db)?;
    let known = find_person(db, &people, choice, typed)?;
    let file = people.file_on(known);

    let sure = file.sure.iter().map(|&one| (one, Certainty::Sure));
    let by_name = file.by_name.iter().map(|&one| (one, Certainty::NameOnly));
    let mut enrolments: Vec<_> = sure.chain(by_name).collect();
    enrolments.sort_by_key(|(one, _)| (one.course.year.is_none(), one.course.year, one.course.id));

    let mut report = empty_report().titled(known.student.person.label());
    for (enrolment, certainty) in enrolments {
        let book = Book::load(
            db,
            enrolment.course.clone(),
            vec![enrolment.student.clone()],
        )?;
        add_course(&mut report, &book, certainty);
    }
    if let Some(other) = file.by_name.first() {
        report.note(format!(
            "? Matched by name alone. `student link {} {} --course {}` says that it is one person.",
            quoted(known.student.person.surest_handle()),
            quoted(&other.course.label),
            quoted(&known.course.label)
        ));
    }
    if !file.namesakes.is_empty() {
        let others: Vec<String> = file.namesakes.iter().map(|one| one.label()).collect();
        report.note(format!("Left out, as someone else: {}.", some_of(&others)));
    }
    Ok(report)
}

/// In the courses that were named; or else in the one in use, and failing that in any.
fn find_person<'a>(
    db: &Connection,
    people: &'a People,
    choice: &CourseChoice,
    typed: &str,
) -> Result<&'a Enrolment> {
    let mut found = Vec::new();
    if choice.named.is_some() {
        found = people.called(typed, &choice.in_every_year(db)?);
    } else if let Some(in_use) = choice.existing(db)? {
        found = people.called(typed, &[in_use]);
    }
    if found.is_empty() && choice.named.is_none() {
        found = people.called(typed, &sql::courses::all(db)?);
    }
    people.one_of(typed, &found)
}

fn empty_report() -> Report {
    Report::new([
        Column::new("year").if_filled(),
        Column::new("course"),
        Column::new("term").if_filled(),
        Column::new("percent").headed("Grade"),
        Column::new("letter").headed(""),
        Column::new("missing").if_filled(),
        Column::new("comment").if_filled(),
        Column::new("missing_work").for_programs(),
        Column::new("closed").for_programs(),
        Column::new("withdrawn").for_programs(),
        Column::new("student").for_programs(),
        Column::new("id").for_programs(),
        Column::new("matched_by").for_programs(),
    ])
}

/// A row for each term that has anything to say, and one for the course unless a term stands for it.
fn add_course(report: &mut Report, book: &Book, certainty: Certainty) {
    let grading = book.grading(&book.records[0]);
    let whole = book
        .policy
        .term_for(Span::Course)
        .filter(|term| !term.is_period());
    for term in book.policy.calendar.terms() {
        let span = Span::Term(term.id);
        let has_something = grading.grade(span, Basis::Current).letter.is_some()
            || grading.comment(span).is_some()
            || !owed_titles(book, span).is_empty();
        if has_something || Some(term) == whole {
            report.push(span_row(book, &grading, span, certainty));
        }
    }
    if whole.is_none() {
        report.push(span_row(book, &grading, Span::Course, certainty));
    }

    let owed = owed_titles(book, Span::Course);
    let course = book.course.name_and_year();
    if grading.record.student.withdrawn {
        report.note(format!("Withdrew from {course}."));
    }
    if !owed.is_empty() {
        report.note(format!("Missing in {course}: {}.", some_of(&owed)));
    }
}

fn span_row(book: &Book, grading: &Grading<'_>, span: Span, certainty: Certainty) -> Vec<Cell> {
    let student = &grading.record.student;
    let name = &book.course.name;
    let (course, matched_by) = match certainty {
        Certainty::Sure => (Cell::from(name), "identity"),
        Certainty::NameOnly => (Cell::from(name).shown_as(format!("{name} ?")), "name only"),
    };
    let owed = owed_titles(book, span);
    row![
        book.course.year.map(|year| year.0),
        course,
        book.policy.calendar.name_of(span),
        two_places_cell(grading.percent(span, Basis::Current)),
        letter_cell(grading, span, Basis::Current),
        count_cell(owed.len()),
        grading.comment(span),
        owed,
        grading.closed_term(span).is_some(),
        student.withdrawn,
        &student.person.name,
        student.person.school_id.as_ref(),
        matched_by
    ]
}

/// Work marked missing, and ungraded work whose date has passed while it was still theirs to do.
fn owed_titles(book: &Book, span: Span) -> Vec<&str> {
    let policy = &book.policy;
    let record = &book.records[0];
    let deadlines = Deadlines::new(&policy.assignments, &book.records, clock::now());
    let mut titles = Vec::new();
    for index in policy.assignments_in(span) {
        let assignment = &policy.assignments[index];
        let is_over = record.student.withdrawn || policy.calendar.is_closed(assignment);
        if record.is_missing(index) || (!is_over && deadlines.is_owed(record, index)) {
            titles.push(assignment.title.as_str());
        }
    }
    titles
}
