//! A command's result, before any format is chosen for it.

use super::cell::Cell;
use super::column::{Audience, Column};
use super::format::Format;

/// One table, with the lines that people read above and below it.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<Cell>>,
    pub(super) title: Option<String>,
    pub(super) total: Option<Vec<Cell>>,
    pub(super) notes: Vec<String>,
    pub(super) when_empty: Option<String>,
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

    /// Sets what people read instead of a table with no rows.
    #[must_use]
    pub fn when_empty(mut self, text: impl Into<String>) -> Self {
        self.when_empty = Some(text.into());
        self
    }

    /// Sets a line above the table, for people.
    #[must_use]
    pub fn titled(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "a cell for each column");
        self.rows.push(row);
    }

    /// Sets a last row that stands apart, for people. Cells missing from its end are left empty.
    pub fn total(&mut self, mut row: Vec<Cell>) {
        row.resize(self.columns.len(), Cell::Null);
        self.total = Some(row);
    }

    /// Adds a line below the table, for people.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Keeps only the first rows.
    pub fn limit(&mut self, rows: usize) {
        self.rows.truncate(rows);
    }

    /// One column's values, as programs get them.
    pub fn texts(&self, key: &str) -> Vec<String> {
        let Some(index) = self.columns.iter().position(|column| column.key == key) else {
            return Vec::new();
        };
        let cells = self.rows.iter().map(|row| &row[index]);
        cells.map(|cell| cell.for_programs().into_owned()).collect()
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn rows_and_total(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.rows.iter().chain(&self.total)
    }

    /// The columns that a format shows, each with the index of its cell in a row.
    pub(super) fn columns_in(&self, format: Format) -> Vec<(usize, &Column)> {
        let columns = self.columns.iter().enumerate();
        columns
            .filter(|&(index, _)| self.shows_column(index, format))
            .collect()
    }

    fn shows_column(&self, index: usize, format: Format) -> bool {
        match self.columns[index].audience {
            Audience::All => true,
            Audience::People => format.is_for_people(),
            Audience::Programs => !format.is_for_people(),
            Audience::AllIfFilled => !format.is_for_people() || !self.is_column_empty(index),
        }
    }

    fn is_column_empty(&self, index: usize) -> bool {
        self.rows
            .iter()
            .all(|row| row[index].for_people().is_empty())
    }
}

impl Extend<Vec<Cell>> for Report {
    fn extend<I: IntoIterator<Item = Vec<Cell>>>(&mut self, rows: I) {
        for row in rows {
            self.push(row);
        }
    }
}
