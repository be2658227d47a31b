//! How the gradebook's values look in a report.

use std::collections::HashMap;

use crate::base::decimal::Decimal;
use crate::report::{Cell, Column, Report, Tone};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{MarkText, Person, Score, Span, Work};
use crate::subjects::grades::rules::{Basis, Grading};
use crate::subjects::grades::wording::file_name;

/// Programs get only a number, and find any state in a column of its own.
pub fn score_cell(work: Work) -> Cell {
    let cell = match work.score {
        Score::Graded(number) => number.into(),
        Score::Ungraded => Cell::Null,
        Score::Missing => Cell::Null.shown_as("missing").toned(Tone::Bad),
        Score::Excused => Cell::Null.shown_as("excused").toned(Tone::Faint),
    };
    match work.mark {
        Some(mark) => cell.shown_as(mark.as_str()),
        None => cell,
    }
}

pub fn mark_cell(work: Work) -> Cell {
    work.mark.as_ref().map(MarkText::as_str).into()
}

/// An overridden letter has a star.
pub fn letter_cell(grading: &Grading<'_>, span: Span, basis: Basis) -> Cell {
    let Some(letter) = grading.grade(span, basis).letter else {
        return Cell::Null;
    };
    if grading.overridden(span).is_some() {
        return Cell::from(letter).shown_as(format!("{letter}*"));
    }
    letter.into()
}

/// Shows people each row's period, where there is more than one. Programs have a column for it.
pub fn insert_periods(report: &mut Report, position: usize, periods: &[Option<&str>]) {
    if periods.iter().any(|period| *period != periods[0]) {
        let cells = periods.iter().map(|&period| Cell::from(period));
        report.insert_column(position, Column::new("term").for_people(), cells);
    }
}

/// Programs get a number or a state, and people see any mark and lateness too.
pub fn work_cell(work: Work) -> Cell {
    let value = match work.score {
        Score::Graded(number) => number.into(),
        Score::Ungraded => Cell::Null,
        other => other.status().into(),
    };
    if work.is_late() || work.mark.is_some() {
        return value.shown_as(work.to_string());
    }
    value
}

pub fn two_places_cell(number: Option<Decimal>) -> Cell {
    number.map_or(Cell::Null, |number| Cell::Exact(number, 2))
}

/// People see nothing for 0.
pub fn count_cell(count: usize) -> Cell {
    if count == 0 {
        return Cell::from(0).shown_as("");
    }
    count.into()
}

/// People see nothing for false.
pub fn yes_cell(is_so: bool) -> Cell {
    Cell::from(is_so).shown_as(if is_so { "yes" } else { "" })
}

pub fn file_cell(path: &str) -> Cell {
    Cell::from(path).shown_as(file_name(path))
}

/// Shows a student's name with an id where a namesake makes that necessary.
pub struct NameCells<'a> {
    bearers: HashMap<&'a str, usize>,
}

impl<'a> NameCells<'a> {
    pub fn of(book: &'a Book) -> Self {
        let mut bearers = HashMap::new();
        for record in &book.records {
            let name = record.student.person.name.as_str();
            *bearers.entry(name).or_default() += 1;
        }
        Self { bearers }
    }

    pub fn cell(&self, person: &Person) -> Cell {
        let name = Cell::from(&person.name);
        match self.bearers.get(person.name.as_str()) {
            Some(2..) => name.shown_as(person.label()),
            _ => name,
        }
    }
}
