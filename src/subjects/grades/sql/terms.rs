//! Terms, and their parts.

use rusqlite::{Connection, Row, named_params, params};

use super::statement::{insert, run};
use super::values::{day_text, read_day};
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{CourseId, Days, Term, TermId, TermKind, TermPart};

/// As a period, until it is seen to have parts.
fn read_term(row: &Row<'_>) -> rusqlite::Result<Term> {
    let days = read_day(row, 2)?.zip(read_day(row, 3)?);
    Ok(Term {
        id: row.get(0)?,
        name: row.get(1)?,
        kind: TermKind::Period(days.map(|(first, last)| Days { first, last })),
        closed_on: read_day(row, 4)?,
        in_use: row.get(5)?,
    })
}

/// In the order in which they were added.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<Term>> {
    let sql = "SELECT id, name, first_day, last_day, closed_on, in_use
               FROM term WHERE course_id = ? ORDER BY id";
    let mut terms = store::rows(db, sql, [course], read_term)?;
    for term in &mut terms {
        let parts = parts_of(db, term.id)?;
        if !parts.is_empty() {
            term.kind = TermKind::Combined(parts);
        }
    }
    Ok(terms)
}

fn parts_of(db: &Connection, term: TermId) -> Result<Vec<TermPart>> {
    let sql = "SELECT part_id, weight FROM term_part WHERE term_id = ? ORDER BY position";
    store::rows(db, sql, [term], |row| {
        Ok(TermPart {
            term: row.get(0)?,
            weight: row.get(1)?,
        })
    })
}

/// It is open, and not in use.
pub fn add(db: &Connection, course: CourseId, name: &str, kind: TermKind) -> Result<Term> {
    let mut term = Term::new(name, kind);
    let first_day = day_text(term.days().map(|days| days.first));
    let last_day = day_text(term.days().map(|days| days.last));
    let sql = "INSERT INTO term (course_id, name, first_day, last_day, in_use)
               VALUES (?, ?, ?, ?, 0)";
    term.id = insert(db, sql, params![course, name, first_day, last_day])?;
    set_parts(db, &term)?;
    Ok(term)
}

pub fn update(db: &Connection, term: &Term) -> Result<()> {
    let sql = "UPDATE term
               SET name = :name, first_day = :first_day, last_day = :last_day,
                   closed_on = :closed_on, in_use = :in_use
               WHERE id = :id";
    let values = named_params! {
        ":id": term.id,
        ":name": term.name,
        ":first_day": day_text(term.days().map(|days| days.first)),
        ":last_day": day_text(term.days().map(|days| days.last)),
        ":closed_on": day_text(term.closed_on),
        ":in_use": term.in_use,
    };
    run(db, sql, values)?;
    set_parts(db, term)
}

fn set_parts(db: &Connection, term: &Term) -> Result<()> {
    if parts_of(db, term.id)? == term.parts() {
        return Ok(());
    }
    run(db, "DELETE FROM term_part WHERE term_id = ?", [term.id])?;
    let sql = "INSERT INTO term_part (term_id, position, part_id, weight) VALUES (?, ?, ?, ?)";
    for (position, part) in (0..).zip(term.parts()) {
        run(db, sql, params![term.id, position, part.term, part.weight])?;
    }
    Ok(())
}

/// None leaves no term in use.
pub fn put_in_use(db: &Connection, course: CourseId, term: Option<TermId>) -> Result<()> {
    let sql = "UPDATE term SET in_use = (id IS ?) WHERE course_id = ?";
    run(db, sql, params![term, course])
}

pub fn remove(db: &Connection, term: TermId) -> Result<()> {
    run(db, "DELETE FROM term WHERE id = ?", [term])
}
