//! `course_grades`: every reported grade, for `sql`. It is worked out for each query that names it,
//! by the same rules as `grade report`.

use rusqlite::Connection;
use rusqlite::types::Value;

use super::book::{Book, is_reported};
use super::model::{Span, StudentId};
use super::people::People;
use super::rules::{Basis, Grading};
use super::sql;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::store::ComputedView;

pub const COURSE_GRADES: ComputedView = ComputedView {
    name: "course_grades",
    columns: &[
        ("year", "INTEGER"),
        ("course", "TEXT"),
        ("term", "TEXT"),
        ("student", "TEXT"),
        ("id", "TEXT"),
        ("current", "REAL"),
        ("current_letter", "TEXT"),
        ("final", "REAL"),
        ("final_letter", "TEXT"),
        ("closed", "INTEGER"),
        ("person", "INTEGER"),
        ("section", "TEXT"),
        ("comment", "TEXT"),
    ],
    rows,
};

fn rows(db: &Connection) -> Result<Vec<Vec<Value>>> {
    let people = People::load(db)?;
    let mut rows = Vec::new();
    for course in sql::courses::all(db)? {
        let book = Book::load_everyone(db, course)?;
        let terms = book.policy.calendar.terms().iter();
        let spans: Vec<Span> = terms
            .map(|term| Span::Term(term.id))
            .chain([Span::Course])
            .collect();
        for record in &book.records {
            let grading = book.grading(record);
            let person = people.enrolment(record.student.id).map(|one| one.person);
            for &span in &spans {
                if is_reported(&book.policy, record, span) {
                    rows.push(row(&book, &grading, span, person));
                }
            }
        }
    }
    Ok(rows)
}

fn row(book: &Book, grading: &Grading<'_>, span: Span, person: Option<StudentId>) -> Vec<Value> {
    let student = &grading.record.student.person;
    let current = grading.grade(span, Basis::Current);
    let at_end = grading.grade(span, Basis::Final);
    vec![
        book.course.year.map(|year| year.0).into(),
        text(Some(&book.course.name)),
        text(book.policy.calendar.name_of(span)),
        text(Some(&student.name)),
        text(student.school_id.as_deref()),
        current.percent.map(Decimal::to_f64).into(),
        text(current.letter),
        at_end.percent.map(Decimal::to_f64).into(),
        text(at_end.letter),
        grading.closed_term(span).is_some().into(),
        person.map(|id| id.0).into(),
        text(student.section.as_deref()),
        text(grading.comment(span)),
    ]
}

fn text(text: Option<&str>) -> Value {
    text.map(String::from).into()
}
