//! The few columns that a registrar wants: an id and a letter, or whichever are chosen.

use super::{Grid, GridField};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::book::{Book, StudentRecord};
use crate::subjects::grades::rules::{Basis, Total, traps};
use crate::subjects::grades::wording::some_of;

const FIELDS: [&str; 10] = [
    "id", "letter", "percent", "name", "first", "last", "login", "email", "section", "course",
];
const USUAL_COLUMNS: [(&str, &str); 2] = [("ID", "id"), ("Grade", "letter")];

/// A column is a field, `HEADING=field`, or `HEADING=:text` for the same text on every row. With no
/// basis, current and final grades must agree.
pub fn grid(book: &Book, columns: &[String], basis: Option<Basis>) -> Result<Grid> {
    if let Some(warning) = traps::outside_warning(&book.policy) {
        return Err(Error::new(warning));
    }
    let columns = headings_and_fields(columns);
    let headings = columns.iter().map(|(heading, _)| heading.to_string());
    let mut grid = Grid::headed(headings.collect());

    let mut unready = UnreadyStudents::default();
    for record in &book.records {
        let name = record.student.person.name.as_str();
        let standing = book.standing(record);
        let grades_differ = standing.current.percent != standing.at_end.percent;
        if grades_differ && basis.is_none() && record.student.overridden.is_none() {
            unready.unsettled.push(name);
        }

        let total = standing.total(basis.unwrap_or(Basis::Final));
        let mut row = Vec::new();
        for (_, field) in &columns {
            let value = field_value(book, record, total, field)?;
            if value == GridField::Blank {
                unready.note_blank(field, name);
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
    record: &StudentRecord,
    total: &Total,
    field: &str,
) -> Result<GridField> {
    if let Some(fixed) = field.strip_prefix(':') {
        return Ok(GridField::text(fixed));
    }
    let person = &record.student.person;
    let (first, last) = person.first_and_last();
    Ok(match field.to_lowercase().as_str() {
        "id" => GridField::text_if_any(person.school_id.as_deref()),
        "letter" | "grade" => GridField::text_if_any(book.letter(record, total)),
        "percent" => GridField::percent_if_any(total.percent),
        "name" | "student" => GridField::text(&person.name),
        "first" => GridField::text(first),
        "last" => GridField::text(last),
        "login" => GridField::text_if_any(person.login.as_deref()),
        "email" => GridField::text_if_any(person.email.as_deref()),
        "section" => GridField::text_if_any(person.section.as_deref()),
        "course" => GridField::text(&book.course.name),
        _ => {
            let hint = format!("choose {}, or :TEXT", names::listed(&FIELDS, "or"));
            return Err(Error::usage(format!("there is no field \"{field}\"")).hint(hint));
        }
    })
}

/// The names of those whose rows must not go to a registrar.
#[derive(Default)]
struct UnreadyStudents<'a> {
    unsettled: Vec<&'a str>,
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
        if !self.unsettled.is_empty() {
            let cause = format!(
                "ungraded work makes the current and final grades differ for {}",
                some_of(&self.unsettled)
            );
            let hint = "enter it (`grade missing` lists it), \
                        or add --ungraded zero or --ungraded skip";
            return Err(Error::new(cause).hint(hint));
        }
        if !self.without_letter.is_empty() {
            let cause = format!("there is no grade for {}", some_of(&self.without_letter));
            return Err(Error::new(cause).hint("use `grade override`, or `student withdraw`"));
        }
        if !self.without_id.is_empty() {
            let cause = format!("there is no id for {}", some_of(&self.without_id));
            let hint = "use `student set STUDENT --id ID`, \
                        or choose other --columns, such as name,letter";
            return Err(Error::new(cause).hint(hint));
        }
        Ok(())
    }
}
