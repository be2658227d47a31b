//! A file on its way out: headings and rows, for the command to write as CSV or a workbook.

use std::io::Write;

use super::page::quoted;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::formula;
use crate::subjects::grades::book::{Book, Record};
use crate::subjects::grades::model::Score;

#[derive(Debug, Clone, Default)]
pub struct Grid {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Field>>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Field {
    Blank,
    Text(String),
    Number(Decimal),
    /// Written with two decimals.
    Percent(Decimal),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scores {
    Raw,
    /// After curves and late penalties.
    Adjusted,
}

impl Scores {
    pub fn of(self, book: &Book, record: &Record) -> Vec<Score> {
        let standing = (self == Self::Adjusted).then(|| book.standing(record));
        let score = |(at, raw)| {
            standing
                .as_ref()
                .map_or(raw, |standing| standing.adjusted(at, raw))
        };
        record
            .work
            .iter()
            .map(|work| work.score)
            .enumerate()
            .map(score)
            .collect()
    }
}

impl Grid {
    pub fn headed<S: Into<String>>(headings: impl IntoIterator<Item = S>) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// CSV with every field in quotes and a byte-order mark, as Blackboard writes and asks for it.
    pub fn write_quoted(&self, out: &mut dyn Write) -> Result<()> {
        let line = |fields: Vec<String>| {
            fields
                .iter()
                .map(|field| quoted(field))
                .collect::<Vec<_>>()
                .join(",")
        };
        writeln!(
            out,
            "\u{feff}{}",
            line(
                self.headings
                    .iter()
                    .map(|heading| formula::guard(heading).into())
                    .collect()
            )
        )?;
        let text = |field: &Field| match field {
            Field::Blank => String::new(),
            Field::Text(text) => formula::guard(text).into(),
            Field::Number(number) | Field::Percent(number) => format!("{number:.2}"),
        };
        Ok(self
            .rows
            .iter()
            .try_for_each(|row| writeln!(out, "{}", line(row.iter().map(text).collect())))?)
    }

    /// A short row is filled out with blanks.
    pub fn push(&mut self, row: impl IntoIterator<Item = Field>) {
        self.rows.push(
            row.into_iter()
                .chain(std::iter::repeat(Field::Blank))
                .take(self.headings.len())
                .collect(),
        );
    }
}

impl Field {
    pub fn of_score(score: Score, missing: Self, excused: Self) -> Self {
        match score {
            Score::Ungraded => Self::Blank,
            Score::Graded(number) => Self::Number(number),
            Score::Missing => missing,
            Score::Excused => excused,
        }
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        if text.is_empty() {
            Self::Blank
        } else {
            Self::Text(text.to_owned())
        }
    }
}

impl From<Option<&str>> for Field {
    fn from(text: Option<&str>) -> Self {
        text.unwrap_or_default().into()
    }
}

impl From<Decimal> for Field {
    fn from(number: Decimal) -> Self {
        Self::Number(number)
    }
}
