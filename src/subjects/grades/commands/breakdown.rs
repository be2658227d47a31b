//! `grade report --by`: a column for each term, or for each category.

use super::cells::{NameCells, letter_cell, two_places_cell};
use crate::base::error::{Error, ErrorKind, Result};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{Span, Term, TermId};
use crate::subjects::grades::rules::{Basis, Grading};

/// No term or category takes one of these for its column's key.
const OTHER_KEYS: [&str; 7] = [
    "student",
    "id",
    "term",
    "current",
    "current_letter",
    "course",
    "year",
];

fn column_for(name: &str) -> Column {
    if OTHER_KEYS.contains(&name) {
        return Column::new(format!("{name}_percent")).headed(name);
    }
    Column::new(name).headed(name)
}

/// The student, the columns between, and the current grade.
fn report_around(heading: &str, between: Vec<Column>) -> Report {
    let mut columns = vec![Column::new("student"), Column::new("id").for_programs()];
    columns.extend(between);
    columns.push(Column::new("current").headed(heading));
    columns.push(Column::new("current_letter").headed(""));
    Report::new(columns)
}

fn row_around(
    names: &NameCells<'_>,
    grading: &Grading<'_>,
    span: Span,
    between: Vec<Cell>,
) -> Vec<Cell> {
    let person = &grading.record.student.person;
    let mut cells = row![names.cell(person), person.school_id.as_ref()];
    cells.extend(between);
    cells.push(two_places_cell(grading.percent(span, Basis::Current)));
    cells.push(letter_cell(grading, span, Basis::Current));
    cells
}

/// Those that go into the book's span.
fn terms_within(book: &Book) -> impl Iterator<Item = &Term> {
    book.policy.calendar.terms_in(book.span)
}

pub fn by_term(book: &Book) -> Result<Report> {
    if book.policy.calendar.is_empty() {
        let cause = format!("{} has no terms", book.course.label);
        return Err(Error::of(ErrorKind::NoSuchName, cause).hint("`term add` starts one"));
    }
    let whole = book.policy.term_for(book.span);
    let mut columns = Vec::new();
    for term in terms_within(book) {
        // People have the same figure beside its letter.
        if Some(term) == whole {
            columns.push(column_for(&term.name).for_programs());
        } else {
            columns.push(column_for(&term.name).if_filled());
        }
    }
    let heading = whole.map_or("Current", |term| &term.name);
    Ok(report_around(heading, columns))
}

pub fn term_row(book: &Book, names: &NameCells<'_>, grading: &Grading<'_>) -> Vec<Cell> {
    let percents = terms_within(book)
        .map(|term| two_places_cell(grading.percent(Span::Term(term.id), Basis::Current)));
    row_around(names, grading, book.span, percents.collect())
}

/// Categories are totalled period by period. None is for all work pooled.
fn periods_of(book: &Book) -> Vec<Option<TermId>> {
    let policy = &book.policy;
    let Some(term) = policy.term_for(book.span) else {
        return vec![None];
    };
    let mut periods = policy.calendar.periods_in(term.id).to_vec();
    if periods.len() > 1 {
        periods.retain(|&period| !policy.assignments_in(Span::Term(period)).is_empty());
    }
    periods.into_iter().map(Some).collect()
}

pub fn by_category(book: &Book) -> Result<Report> {
    if book.policy.categories().next().is_none() {
        let cause = format!("{} has no categories", book.course.label);
        return Err(Error::of(ErrorKind::NoSuchName, cause).hint("`category add` starts one"));
    }
    let mut columns = vec![Column::new("term").if_filled()];
    columns.extend(
        book.policy
            .categories()
            .map(|category| column_for(&category.name)),
    );
    let mut report = report_around("Current", columns);

    let mut periods = periods_of(book).into_iter().flatten();
    if periods.any(|id| book.policy.calendar.get(id).is_some_and(Term::is_closed)) {
        report.note("A closed term's grade is as stored; its categories follow today's policy.");
    }
    Ok(report)
}

/// A row for each period.
pub fn category_rows(book: &Book, names: &NameCells<'_>, grading: &Grading<'_>) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for period in periods_of(book) {
        let span = period.map_or(Span::Course, Span::Term);
        let mut cells = row![book.policy.calendar.name_of(span)];
        cells.extend(
            grading
                .category_percents(period)
                .into_iter()
                .map(two_places_cell),
        );
        rows.push(row_around(names, grading, span, cells));
    }
    rows
}
