//! How the gradebook's values look in a report.

use std::collections::HashMap;

use crate::base::decimal::Decimal;
use crate::report::{Cell, Tone};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{Person, Score, Work};
use crate::subjects::grades::wording::file_name;

/// Programs get only a number, and find any state in a column of its own.
pub fn score_cell(score: Score) -> Cell {
    match score {
        Score::Graded(number) => number.into(),
        Score::Ungraded => Cell::Null,
        Score::Missing => Cell::Null.shown_as("missing").toned(Tone::Bad),
        Score::Excused => Cell::Null.shown_as("excused").toned(Tone::Faint),
    }
}

/// Programs get a number or a state, and people see any lateness too.
pub fn work_cell(work: Work) -> Cell {
    let value = match work.score {
        Score::Graded(number) => number.into(),
        Score::Ungraded => Cell::Null,
        other => other.status().into(),
    };
    if work.is_late() {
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
