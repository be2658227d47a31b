//! Where things are in a table. Each format works this out from the top rows, and `table` does the reading.

use super::sheet::{SheetColumn, System};
use super::vocabulary::{self as words, Words};
use crate::base::names;
use crate::files::Row;
use crate::subjects::grades::model::{Category, Person, filled};

#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub system: System,
    pub header: Row,
    pub identity: Identity,
    pub items: Vec<Item>,
    pub shape: Shape,
    pub categories: Vec<Category>,
    /// Rows below the header that describe the columns and are not students.
    pub described_on: Vec<usize>,
    pub points_line: Option<usize>,
    /// It is our own sheet, in which every row is a student's, whatever they are called.
    pub is_ours: bool,
    /// The places of columns that are worked out from the scores.
    pub computed: Vec<usize>,
    /// The places of other columns that are not read, and that the user should hear of.
    pub passed_over: Vec<usize>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    /// A row for each student.
    #[default]
    Wide,
    /// A row for each score, through the one item. With no title column, each student's scores are numbered.
    Long {
        title: Option<usize>,
        category: Option<usize>,
        due: Option<usize>,
        course: Option<usize>,
    },
}

/// A column of scores, and the columns that go with it.
#[derive(Debug, Clone, Default)]
pub struct Item {
    pub column: SheetColumn,
    pub at: usize,
    /// Its numbers are percents even with no sign.
    pub shows_percents: bool,
    /// Its heading says that it holds letters or text, so even a number in it is not read.
    pub is_lettered: bool,
    pub points_at: Option<usize>,
    pub percent_at: Option<usize>,
    pub late_at: Option<usize>,
    pub status_at: Option<usize>,
    pub comment_at: Option<usize>,
}

impl Item {
    pub fn new(at: usize, column: SheetColumn) -> Self {
        Self {
            at,
            column,
            ..Self::default()
        }
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        [
            Some(self.at),
            self.points_at,
            self.percent_at,
            self.late_at,
            self.status_at,
            self.comment_at,
        ]
        .into_iter()
        .flatten()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Identity {
    pub name: Option<usize>,
    pub first: Option<usize>,
    pub last: Option<usize>,
    pub school_id: Option<usize>,
    pub login: Option<usize>,
    pub email: Option<usize>,
    pub section: Option<usize>,
    pub canvas_id: Option<usize>,
    /// A column, and the word in it that marks a student as suspended or unavailable.
    pub inactive: Option<(usize, &'static str)>,
    /// The columns that a file for the system must repeat.
    pub echoed: Vec<usize>,
}

impl Identity {
    /// From the usual headings, among the columns that may be about the student.
    pub fn of(header: &Row, may_be: impl Fn(usize) -> bool) -> Self {
        let headings: Vec<String> = (0..header.filled_width())
            .map(|at| {
                if may_be(at) {
                    words::plain(header.get(at))
                } else {
                    String::new()
                }
            })
            .collect();
        let find = |words: Words| headings.iter().position(|heading| words.has_plain(heading));
        let (name, first, last) = match (
            find(words::NAME),
            find(words::FIRST_NAME),
            find(words::LAST_NAME),
        ) {
            (_, Some(first), Some(last)) => (None, Some(first), Some(last)),
            // `Name, Vorname` and `Nombre, Apellidos`.
            (Some(last), Some(first), None) | (Some(first), None, Some(last)) => {
                (None, Some(first), Some(last))
            }
            (name, first, last) => (name.or(first).or(last), None, None),
        };
        let (school_id, login, email) = (
            find(words::SCHOOL_ID),
            find(words::LOGIN),
            find(words::EMAIL),
        );
        Self {
            name,
            first,
            last,
            school_id,
            login,
            email,
            section: find(words::SECTION),
            ..Self::default()
        }
    }

    /// The columns that tell one student from another.
    pub fn keys(&self) -> impl Iterator<Item = usize> + use<> {
        [
            self.canvas_id,
            self.school_id,
            self.login,
            self.email,
            self.name,
            self.first,
            self.last,
        ]
        .into_iter()
        .flatten()
    }

    pub fn places(&self) -> impl Iterator<Item = usize> + use<> {
        self.keys()
            .chain(self.section)
            .chain(self.inactive.map(|(at, _)| at))
    }

    /// The name is empty only if the row has nothing at all to go by.
    pub fn person(&self, row: &Row, system: System) -> Person {
        let cell = |at: Option<usize>| at.map_or("", |at| row.get(at));
        // Brightspace puts a # before ids to keep their zeros.
        let handle = |at| {
            filled(if system == System::Brightspace {
                cell(at).trim_start_matches('#')
            } else {
                cell(at)
            })
        };
        let named = match self.name {
            Some(at) => Person::named(row.get(at)),
            None => Person::of_parts(cell(self.first), cell(self.last)),
        };
        let (school_id, login, email) = (
            handle(self.school_id),
            handle(self.login),
            handle(self.email),
        );
        let mut person = Person {
            school_id,
            login,
            email,
            section: filled(cell(self.section)),
            ..named
        };
        if person.name.is_empty() {
            person.name = person.surest_handle().to_owned();
        }
        person
    }

    /// The text of a row that has one thing only in these columns, as a row of points or averages does.
    pub fn label<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let mut filled = self
            .keys()
            .map(|at| row.get(at))
            .filter(|cell| !cell.is_empty());
        filled.next().filter(|_| filled.next().is_none())
    }
}

/// The place of a heading.
pub fn place_of(header: &Row, heading: &str) -> Option<usize> {
    let wanted = words::plain(heading);
    header
        .cells()
        .position(|cell| cell.len() < heading.len() + 8 && words::plain(cell) == wanted)
}

/// The text before an ending, whatever the case of either.
pub fn before<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then(|| start.trim_end())
}

impl Plan {
    pub fn new(system: System, header: &Row, identity: Identity) -> Self {
        Self {
            system,
            header: header.clone(),
            identity,
            ..Self::default()
        }
    }

    /// The places of columns that nothing has claimed yet.
    pub fn unclaimed(&self) -> Vec<usize> {
        let mut is_claimed = vec![false; self.header.width()];
        let claimed = self
            .identity
            .places()
            .chain(self.identity.echoed.iter().copied())
            .chain(self.items.iter().flat_map(Item::places));
        for at in claimed.chain(self.computed.iter().chain(&self.passed_over).copied()) {
            is_claimed.get_mut(at).into_iter().for_each(|it| *it = true);
        }
        (0..self.header.filled_width())
            .filter(|&at| !is_claimed[at])
            .collect()
    }

    pub fn add_category(&mut self, category: Category) {
        if !self
            .categories
            .iter()
            .any(|known| names::key(&known.name) == names::key(&category.name))
        {
            self.categories.push(category);
        }
    }
}
