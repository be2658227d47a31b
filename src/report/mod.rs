//! Results out: a [`Report`] as a table, CSV, TSV, JSON, Markdown or xlsx, and files written in one step. It knows no
//! subject.

mod arrange;
mod cell;
mod console;
mod data;
mod draft;
mod style;
mod table;
mod xlsx;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Write;

pub use cell::{Cell, bar};
pub use console::Console;
pub use draft::Draft;
pub use style::{Styled, Tone, harmless};
pub use table::Look;

use crate::base::error::Result;

/// The cells of a row, from anything that converts to a [`Cell`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::Cell::from($cell)),*] };
}
pub(crate) use row;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Tsv,
    Json,
    #[value(alias = "md")]
    Markdown,
    /// Aligned columns with no borders.
    #[value(skip)]
    Plain,
    #[value(skip)]
    Xlsx,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "json" => Self::Json,
            "md" | "markdown" => Self::Markdown,
            "xlsx" => Self::Xlsx,
            _ => return None,
        })
    }

    /// Totals, notes, bars and pictures belong to the forms that people read.
    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Plain | Self::Markdown)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Audience {
    All,
    People,
    /// People see the column only if some row has something in it.
    AllIfFilled,
    Programs,
}

#[derive(Debug, Clone)]
pub struct Column {
    key: String,
    heading: Option<String>,
    audience: Audience,
    tone: Tone,
    alias: Option<&'static str>,
    first: arrange::First,
}

impl Column {
    /// The key is in snake_case. People see it capitalised, with spaces.
    pub fn new(key: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            heading: None,
            audience: Audience::All,
            tone: Tone::Plain,
            alias: None,
            first: arrange::First::Lowest,
        }
    }

    /// What people see instead of the key.
    #[must_use]
    pub fn headed(self, heading: impl Into<String>) -> Self {
        Self {
            heading: Some(heading.into()),
            ..self
        }
    }

    /// Left out of CSV, TSV, JSON and xlsx.
    #[must_use]
    pub fn for_people(self) -> Self {
        Self {
            audience: Audience::People,
            ..self
        }
    }

    /// Left out of tables, to keep them narrow.
    #[must_use]
    pub fn for_programs(self) -> Self {
        Self {
            audience: Audience::Programs,
            ..self
        }
    }

    /// Left out of a table in which it would be empty.
    #[must_use]
    pub fn if_filled(self) -> Self {
        Self {
            audience: Audience::AllIfFilled,
            ..self
        }
    }

    #[must_use]
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Another name that `--sort` knows it by.
    #[must_use]
    pub fn also_called(self, alias: &'static str) -> Self {
        Self {
            alias: Some(alias),
            ..self
        }
    }

    /// `--sort` puts the highest first unless told otherwise.
    #[must_use]
    pub fn highest_first(self) -> Self {
        Self {
            first: arrange::First::Highest,
            ..self
        }
    }

    fn heading(&self) -> Cow<'_, str> {
        self.heading.as_deref().map_or_else(
            || {
                let mut letters = self.key.chars().map(|c| if c == '_' { ' ' } else { c });
                letters
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(letters)
                    .collect()
            },
            Cow::Borrowed,
        )
    }
}

impl From<&str> for Column {
    fn from(key: &str) -> Self {
        Self::new(key)
    }
}

impl From<String> for Column {
    fn from(key: String) -> Self {
        Self::new(key)
    }
}

/// A command's result: one table.
#[derive(Debug, Clone, Default)]
pub struct Report {
    columns: Vec<Column>,
    rows: Vec<Vec<Cell>>,
    title: Option<String>,
    total: Option<Vec<Cell>>,
    notes: Vec<String>,
    when_empty: Option<String>,
}

impl Report {
    pub fn new<C: Into<Column>>(columns: impl IntoIterator<Item = C>) -> Self {
        Self {
            columns: columns.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Refines one column: `Report::new(["word", "why"]).with("why", Column::if_filled)`.
    #[must_use]
    pub fn with(mut self, key: &str, refine: impl FnOnce(Column) -> Column) -> Self {
        let column = self.columns.iter_mut().find(|column| column.key == key);
        debug_assert!(column.is_some(), "the report has a column {key}");
        if let Some(column) = column {
            *column = refine(column.clone());
        }
        self
    }

    /// What people read instead of a table with no rows.
    #[must_use]
    pub fn when_empty(self, text: impl Into<String>) -> Self {
        Self {
            when_empty: Some(text.into()),
            ..self
        }
    }

    /// A line above the table, for people.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into()),
            ..self
        }
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "a cell for each column");
        self.rows.push(row);
    }

    /// A last row set apart, for people. It may be short of cells.
    pub fn total(&mut self, mut row: Vec<Cell>) {
        row.resize(self.columns.len(), Cell::Null);
        self.total = Some(row);
    }

    /// A line below the table, for people.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The columns that a format shows, each with its place in a row.
    fn columns_in(&self, format: Format) -> Vec<(usize, &Column)> {
        let shows =
            |&(at, column): &(usize, &Column)| match (column.audience, format.is_for_people()) {
                (Audience::People, false) | (Audience::Programs, true) => false,
                (Audience::AllIfFilled, true) => {
                    self.rows.iter().any(|row| !row[at].for_people().is_empty())
                }
                _ => true,
            };
        self.columns.iter().enumerate().filter(shows).collect()
    }

    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Table | Format::Plain | Format::Markdown => {
                table::write(self, format, look, out)
            }
            Format::Csv => data::write_separated(self, b',', out),
            Format::Tsv => data::write_separated(self, b'\t', out),
            Format::Json => data::write_json(self, out),
            Format::Xlsx => xlsx::write(self, out),
        }
    }
}

impl Extend<Vec<Cell>> for Report {
    fn extend<I: IntoIterator<Item = Vec<Cell>>>(&mut self, rows: I) {
        rows.into_iter().for_each(|row| self.push(row));
    }
}
