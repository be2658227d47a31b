//! The teacher's own word on a student's term or course: a comment, or a letter that overrides.

use rusqlite::Connection;

use crate::base::error::{Error, Notices, Result};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{Override, Remark, Span, filled};
use crate::subjects::grades::rules::{Scale, check_term_open};
use crate::subjects::grades::sql;

const LONGEST_MARK: usize = 3;

/// Each function here is about a book's one student, in the book's span.
fn revise(db: &Connection, book: &Book, edit: impl FnOnce(&mut Remark)) -> Result<()> {
    let record = &book.records[0];
    let Span::Term(term) = book.span else {
        let mut student = record.student.clone();
        edit(&mut student.remark);
        return sql::students::update(db, &student);
    };
    let mut remark = record.term_remark(term).cloned().unwrap_or_default();
    edit(&mut remark);
    sql::term_grades::put_remark(db, record.student.id, term, &remark)
}

/// None removes it. A comment moves no grade, so a closed term takes one too.
pub fn comment(db: &Connection, book: &Book, text: Option<&str>) -> Result<()> {
    revise(db, book, |remark| remark.comment = text.map(String::from))
}

/// Gives a letter whatever the scores. Returns the letter as it was stored.
pub fn override_letter(
    db: &Connection,
    book: &Book,
    typed: &str,
    reason: Option<&str>,
    notices: &mut Notices,
) -> Result<String> {
    let Some(reason) = reason.and_then(filled) else {
        return Err(Error::usage("an override needs a --reason"));
    };
    check_open(book)?;
    let letter = letter_or_mark(&book.policy.scale, typed, notices)?;
    let overridden = Override {
        letter: letter.clone(),
        reason,
    };
    revise(db, book, |remark| remark.overridden = Some(overridden))?;
    Ok(letter)
}

/// The course and the term that gives it its grade lose their overrides together.
pub fn remove_override(db: &Connection, book: &Book) -> Result<()> {
    check_open(book)?;
    let whole = book.policy.term_for(Span::Course);
    let mut spans = vec![book.span];
    if let Some(whole) = whole
        && book.policy.term_for(book.span) == Some(whole)
    {
        spans = vec![Span::Course, Span::Term(whole.id)];
    }
    for span in spans {
        let book = Book {
            span,
            ..book.clone()
        };
        revise(db, &book, |remark| remark.overridden = None)?;
    }
    Ok(())
}

fn check_open(book: &Book) -> Result<()> {
    book.policy
        .term_for(book.span)
        .map_or(Ok(()), check_term_open)
}

/// A letter of the scale, or a short mark that stands outside it.
fn letter_or_mark(scale: &Scale, typed: &str, notices: &mut Notices) -> Result<String> {
    if let Some(step) = scale.step(typed) {
        return Ok(step.letter.clone());
    }
    let unknown = scale.unknown_letter(typed);
    let mark = typed.trim();
    if !typed.starts_with(char::is_alphabetic) || mark.chars().count() > LONGEST_MARK {
        return Err(unknown);
    }
    notices.warn(format!(
        "{unknown}; it stands as a mark such as I or W would"
    ));
    Ok(mark.to_uppercase())
}
