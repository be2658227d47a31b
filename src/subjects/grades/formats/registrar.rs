//! The few columns that a registrar wants: an id and a letter, or whichever are chosen.

use super::{Field, Grid};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::explain::letter;
use crate::subjects::grades::rules::{Basis, traps};
use crate::subjects::grades::wording::some_of;

const FIELDS: [&str; 10] = [
    "id", "letter", "percent", "name", "first", "last", "login", "email", "section", "course",
];
const USUAL: [&str; 2] = ["ID=id", "Grade=letter"];

/// A column is a field, `HEADING=field`, or `HEADING=:text` for the same text on every row. With no basis, current and
/// final grades must agree.
pub fn write(book: &Book, columns: &[String], basis: Option<Basis>) -> Result<Grid> {
    let policy = &book.policy;
    if let Some(warning) = traps::outside_warning(policy) {
        return Err(Error::new(warning));
    }
    let columns: Vec<&str> = if columns.is_empty() {
        USUAL.into()
    } else {
        columns.iter().map(|it| it.trim()).collect()
    };
    let columns: Vec<(&str, &str)> = columns
        .into_iter()
        .map(|column| column.split_once('=').unwrap_or((column, column)))
        .collect();
    let mut grid = Grid::headed(columns.iter().map(|(heading, _)| *heading));
    let (mut unsettled, mut lacking) = (Vec::new(), Vec::new());
    for record in &book.records {
        let (standing, person) = (book.standing(record), &record.student.person);
        if basis.is_none()
            && record.student.overridden.is_none()
            && standing.current.percent != standing.at_end.percent
        {
            unsettled.push(&person.name);
        }
        let total = standing.total(basis.unwrap_or(Basis::Final));
        let mut row = Vec::new();
        for (_, field) in &columns {
            let value: Field = match &*field.to_lowercase() {
                _ if field.starts_with(':') => field[1..].into(),
                "id" => person.school_id.as_deref().into(),
                "letter" | "grade" => letter(policy, record, total).into(),
                "percent" => total.percent.map_or(Field::Blank, Field::Percent),
                "name" | "student" => (&*person.name).into(),
                "first" => person.first_and_last().0.into(),
                "last" => person.first_and_last().1.into(),
                "login" => person.login.as_deref().into(),
                "email" => person.email.as_deref().into(),
                "section" => person.section.as_deref().into(),
                "course" => (&*book.course.name).into(),
                _ => {
                    return Err(Error::usage(format!("there is no field \"{field}\""))
                        .hint(format!("choose {}, or :TEXT", names::listed(&FIELDS, "or"))));
                }
            };
            if value == Field::Blank && ["id", "letter", "grade"].contains(&&*field.to_lowercase())
            {
                lacking.push((field.eq_ignore_ascii_case("id"), &person.name));
            }
            row.push(value);
        }
        grid.push(row);
    }
    let without = |id: bool| {
        lacking
            .iter()
            .filter(|(is_id, _)| *is_id == id)
            .map(|(_, name)| name)
            .collect::<Vec<_>>()
    };
    if !unsettled.is_empty() {
        Err(Error::new(format!(
            "ungraded work makes the current and final grades differ for {}",
            some_of(&unsettled)
        ))
        .hint("enter it (`grade missing` lists it), or add --ungraded zero or --ungraded skip"))
    } else if !without(false).is_empty() {
        Err(Error::new(format!(
            "there is no grade for {}",
            some_of(&without(false))
        ))
        .hint("use `grade override`, or `student withdraw`"))
    } else if !without(true).is_empty() {
        Err(
            Error::new(format!("there is no id for {}", some_of(&without(true)))).hint(
                "use `student set STUDENT --id ID`, or choose other --columns, such as name,letter",
            ),
        )
    } else {
        Ok(grid)
    }
}
