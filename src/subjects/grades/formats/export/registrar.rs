//! The few columns that a registrar wants: an id and a letter, or whichever are chosen.

use super::{Grid, GridField};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::rules::{Basis, Grade, Grading, readiness};
use crate::subjects::grades::wording::some_of;

const FIELDS: [&str; 13] = [
    "id", "letter", "percent", "name", "first", "last", "login", "email", "section", "course",
    "term", "year", "comment",
];
const USUAL_COLUMNS: [(&str, &str); 2] = [("ID", "id"), ("Grade", "letter")];

/// A column is a field, `HEADING=field`, or `HEADING=:text` for the same text on every row. With no
/// basis, current and final grades must agree.
pub fn grid(book: &Book, columns: &[String], basis: Option<Basis>) -> Result<Grid> {
    readiness::check_all_work_counts(&book.policy)?;
    let gradings: Vec<Grading<'_>> = book.records.iter().map(|one| book.grading(one)).collect();
    if basis.is_none() {
        let by_scores = gradings
            .iter()
            .filter(|one| one.overridden(book.span).is_none());
        readiness::check_settled(by_scores, book.span)?;
    }

    let columns = headings_and_fields(columns);
    let headings = columns.iter().map(|(heading, _)| heading.to_string());
    let mut grid = Grid::headed(headings.collect());
    let mut unready = UnreadyStudents::default();
    for grading in &gradings {
        let grade = grading.grade(book.span, basis.unwrap_or(Basis::Final));
        let mut row = Vec::new();
        for (_, field) in &columns {
            let value = field_value(book, grading, grade, field)?;
            if value == GridField::Blank {
                unready.note_blank(field, &grading.record.student.person.name);
            }
            row.push(value);
        }
        grid.push(row);
    }
    unready.refuse_if_any()?;
    Ok(grid)
}

fn headings_and_fields(columns: &[String]) -> Vec<(&str, &str)> {
    if columns.is_empty() {
        return USUAL_COLUMNS.to_vec();
    }
    let columns = columns.iter().map(|column| column.trim());
    columns
        .map(|column| column.split_once('=').unwrap_or((column, column)))
        .collect()
}

fn field_value(
    book: &Book,
    grading: &Grading<'_>,
    grade: Grade<'_>,
    field: &str,
) -> Result<GridField> {
    if let Some(fixed) = field.strip_prefix(':') {
        return Ok(GridField::text(fixed));
    }
    let person = &grading.record.student.person;
    let (first, last) = person.first_and_last();
    Ok(match field.to_lowercase().as_str() {
        "id" => GridField::text_if_any(person.school_id.as_deref()),
        "letter" | "grade" => GridField::text_if_any(grade.letter),
        "percent" => GridField::percent_if_any(grade.percent),
        "name" | "student" => GridField::text(&person.name),
        "first" => GridField::text(first),
        "last" => GridField::text(last),
        "login" => GridField::text_if_any(person.login.as_deref()),
        "email" => GridField::text_if_any(person.email.as_deref()),
        "section" => GridField::text_if_any(person.section.as_deref()),
        "course" => GridField::text(&book.course.name),
        "term" => GridField::text_if_any(book.policy.calendar.name_of(book.span)),
        "year" => GridField::text(
            &book
                .course
                .year
                .map_or(String::new(), |year| year.to_string()),
        ),
        "comment" => GridField::text_if_any(grading.comment(book.span)),
        _ => {
            let hint = format!("choose {}, or :TEXT", names::listed(&FIELDS, "or"));
            return Err(Error::usage(format!("there is no field \"{field}\"")).hint(hint));
        }
    })
}

/// The names of those whose rows must not go to a registrar.
#[derive(Default)]
struct UnreadyStudents<'a> {
    without_letter: Vec<&'a str>,
    without_id: Vec<&'a str>,
}

impl<'a> UnreadyStudents<'a> {
    fn note_blank(&mut self, field: &str, name: &'a str) {
        match field.to_lowercase().as_str() {
            "id" => self.without_id.push(name),
            "letter" | "grade" => self.without_letter.push(name),
            _ => {}
        }
    }

    fn refuse_if_any(&self) -> Result<()> {
        readiness::check_none_lack_a_grade(&self.without_letter)?;
        if !self.without_id.is_empty() {
            let cause = format!("there is no id for {}", some_of(&self.without_id));
            let hint = "use `student set STUDENT --id ID`, \
                        or choose other --columns, such as name,letter";
            return Err(Error::new(cause).hint(hint));
        }
        Ok(())
    }
}
