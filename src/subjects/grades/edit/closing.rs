//! Closing a term, which stores its grades for good, and opening it again.

use rusqlite::Connection;

use crate::base::clock;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::subjects::grades::book::{Book, load_calendar};
use crate::subjects::grades::model::{ClosedGrade, Course, Span, Term};
use crate::subjects::grades::rules::{Basis, Grading, readiness, reopen_hint};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{find, sql};

/// Closes a term, after any of its parts that are open. Returns the names of all that it closed.
/// With no basis, current and final grades must agree.
pub fn close(
    db: &Connection,
    course: &Course,
    typed: &str,
    basis: Option<Basis>,
    notices: &mut Notices,
) -> Result<Vec<String>> {
    let calendar = load_calendar(db, course)?;
    let asked = find::term(&calendar, typed)?;
    if let Some(day) = asked.closed_on {
        let cause = format!("{} was closed on {day}", asked.name);
        return Err(Error::new(cause).hint(reopen_hint(asked)));
    }

    let mut closed = Vec::new();
    for term in calendar.terms_in(Span::Term(asked.id)) {
        if term.is_closed() {
            continue;
        }
        // Loaded afresh, since a term is made of what its parts have stored.
        let book = Book::load_everyone(db, course.clone())?;
        close_one(db, &book, term, basis, notices).map_err(|error| error.within(&term.name))?;
        closed.push(term.name.clone());
    }
    if asked.in_use {
        notices.note(format!(
            "{} is still in use; `term use` changes that",
            asked.name
        ));
    }
    Ok(closed)
}

fn close_one(
    db: &Connection,
    book: &Book,
    term: &Term,
    basis: Option<Basis>,
    notices: &mut Notices,
) -> Result<()> {
    let span = Span::Term(term.id);
    let everyone: Vec<Grading<'_>> = book.records.iter().map(|one| book.grading(one)).collect();
    let enrolled: Vec<&Grading<'_>> = everyone
        .iter()
        .filter(|grading| !grading.record.student.withdrawn)
        .collect();

    readiness::check_all_work_counts(&book.policy)?;
    check_no_conflicts(db, book, span)?;
    if basis.is_none() {
        readiness::check_settled(enrolled.iter().copied(), span)?;
    }
    // Those who have left were never settled, and their ungraded work is no zero unless so told.
    let basis = basis.unwrap_or(Basis::Current);
    check_grades(&enrolled, term, basis, notices)?;
    warn_of_what_is_to_come(book, term, notices);

    for grading in &everyone {
        let student = &grading.record.student;
        let grade = grading.grade(span, basis);
        let stored = ClosedGrade {
            percent: grade.percent,
            letter: grade.letter.map(String::from),
            was_reported: !student.withdrawn,
        };
        sql::term_grades::put(db, student.id, term.id, &stored)?;
    }
    let mut closed = term.clone();
    closed.closed_on = Some(clock::today());
    sql::terms::update(db, &closed)
}

fn check_no_conflicts(db: &Connection, book: &Book, span: Span) -> Result<()> {
    let in_term = book.policy.assignments_in(span);
    let mut conflicts = sql::conflicts::all(db, book.course.id)?;
    conflicts.retain(|conflict| {
        let index = book.policy.index_of(conflict.place.assignment);
        index.is_some_and(|index| in_term.contains(&index))
    });
    if conflicts.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "it has {} with a file",
        counted(conflicts.len(), "conflict")
    );
    Err(Error::new(cause).hint("see `grade conflicts`, and settle them with `grade resolve`"))
}

/// A student with no grade stops the closing, unless nothing was asked of them in the term.
fn check_grades(
    enrolled: &[&Grading<'_>],
    term: &Term,
    basis: Basis,
    notices: &mut Notices,
) -> Result<()> {
    let span = Span::Term(term.id);
    let mut overlooked = Vec::new();
    let mut exempt = Vec::new();
    for grading in enrolled {
        let name = grading.record.student.person.name.as_str();
        if grading.grade(span, basis).letter.is_some() {
            continue;
        }
        if grading.count_ungraded(span) > 0 {
            overlooked.push(name);
        } else {
            exempt.push(name);
        }
    }
    readiness::check_none_lack_a_grade(&overlooked)?;
    if exempt.len() == enrolled.len() {
        let hint = "enter its work first, or take the term out with `term set` and `term remove`";
        return Err(Error::new("nobody has a grade in it").hint(hint));
    }
    if !exempt.is_empty() {
        notices.warn(format!(
            "{} has no grade for {}, with no work that counts in it",
            term.name,
            some_of(&exempt)
        ));
    }
    Ok(())
}

fn warn_of_what_is_to_come(book: &Book, term: &Term, notices: &mut Notices) {
    if let Some(days) = term.days()
        && days.last > clock::today()
    {
        notices.note(format!("{} runs until {}", term.name, days.last));
    }
    if !term.is_period() {
        return;
    }
    let policy = &book.policy;
    for index in policy.assignments_in(Span::Term(term.id)) {
        let assignment = &policy.assignments[index];
        if let Some(replacer) = assignment.replaced_by.and_then(|id| policy.index_of(id))
            && policy.period(replacer) != Some(term.id)
        {
            notices.warn(format!(
                "scores on {} can no longer replace {}, unless {} is reopened",
                policy.assignments[replacer].title, assignment.title, term.name
            ));
        }
    }
}

/// Opens a term, and every closed one that it goes into. Returns their names.
pub fn reopen(db: &Connection, course: &Course, typed: &str) -> Result<Vec<String>> {
    let calendar = load_calendar(db, course)?;
    let asked = find::term(&calendar, typed)?;
    if !asked.is_closed() {
        return Err(Error::new(format!("{} is not closed", asked.name)));
    }

    let mut reopened = Vec::new();
    for term in calendar.terms() {
        if term.is_closed() && calendar.goes_into(asked.id, term.id) {
            let mut open = term.clone();
            open.closed_on = None;
            sql::terms::update(db, &open)?;
            sql::term_grades::remove_all(db, term.id)?;
            reopened.push(open.name);
        }
    }
    Ok(reopened)
}
