//! A whole table in memory, for a reader that must look down its columns before it reads its rows.

use std::ops::Range;

use super::separator::Separator;
use super::source::Source;
use super::table::{Row, Rows};
use super::workbook::MergedCells;
use crate::base::error::Result;
use crate::base::limits::{self, Limit};

/// It keeps every offset within `u32`.
const TEXT: Limit = Limit::bytes("a table that is kept whole", 1_000_000_000);

/// The rows that hold something. All cells share one string, as there may be millions.
#[derive(Debug)]
pub struct Grid {
    text: String,
    /// Where each cell starts in `text`, and then where the last ends.
    bounds: Vec<u32>,
    rows: Vec<RowPlace>,
    width: usize,
    /// Merged cells, whose value each cell that they cover now has.
    pub merged: Vec<MergedCells>,
}

#[derive(Debug)]
struct RowPlace {
    number: u32,
    line: u32,
    written_width: u32,
    cells: Range<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct GridRow<'a> {
    /// As a spreadsheet numbers it. This falls behind `line` below a cell of several lines.
    pub number: usize,
    pub line: usize,
    /// The number of cells as written, empty ones at the end included.
    pub written_width: usize,
    text: &'a str,
    bounds: &'a [u32],
}

impl<'a> GridRow<'a> {
    /// Empty past the end of the row.
    pub fn get(&self, column: usize) -> &'a str {
        match self.bounds.get(column..column + 2) {
            Some(&[start, end]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    /// The number of cells up to the last that holds something.
    pub fn width(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.get(column))
    }

    /// The cells that hold something.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn first_filled(&self) -> &'a str {
        self.filled().next().unwrap_or_default()
    }
}

impl Grid {
    /// A workbook's merged cell gives its value to each cell that it covers.
    pub fn read(source: &Source, separator: Separator) -> Result<Self> {
        let mut grid = Self::empty();
        grid.fill(source, &mut source.rows(separator)?, usize::MAX)?;
        Ok(grid)
    }

    /// Up to `most` rows from the top. It stops quietly at a fault, which a full reading reports.
    pub fn top(source: &Source, separator: Separator, most: usize) -> Result<Self> {
        let mut grid = Self::empty();
        let _ = grid.fill(source, &mut source.rows(separator)?, most);
        Ok(grid)
    }

    fn fill(&mut self, source: &Source, rows: &mut Rows, most: usize) -> Result<()> {
        let mut spreader = Spreader::new(source.merged_cells());
        while self.rows.len() < most
            && let Some((number, row)) = rows.next_numbered_row()?
        {
            match spreader.spread(row) {
                Some(cells) => self.push(number, row.line, row.width(), cells)?,
                None => self.push(number, row.line, row.width(), row.cells())?,
            }
        }
        self.merged = spreader.merged;
        Ok(())
    }

    fn empty() -> Self {
        Self {
            text: String::new(),
            bounds: vec![0],
            rows: Vec::new(),
            width: 0,
            merged: Vec::new(),
        }
    }

    fn push<'a>(
        &mut self,
        number: usize,
        line: usize,
        written_width: usize,
        cells: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        let start = self.bounds.len() - 1;
        for cell in cells {
            TEXT.check(self.text.len() + cell.len())?;
            self.text.push_str(cell);
            self.bounds.push(self.text.len() as u32);
        }
        let end = self.bounds.len() - 1;
        self.width = self.width.max(end - start);
        self.rows.push(RowPlace {
            number: number as u32,
            line: line as u32,
            written_width: written_width.max(end - start) as u32,
            cells: start as u32..end as u32,
        });
        Ok(())
    }

    /// With its columns for rows, each numbered as the column was.
    pub fn transposed(&self) -> Result<Self> {
        limits::COLUMNS.check(self.len())?;
        limits::WORKBOOK_CELLS.check(self.len() * self.width)?;
        let mut turned = Self::empty();
        for column in 0..self.width {
            let mut cells: Vec<&str> = self.rows().map(|row| row.get(column)).collect();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !cells.is_empty() {
                turned.push(column + 1, column + 1, self.len(), cells)?;
            }
        }
        Ok(turned)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Of its widest row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// By its index among the rows that hold something.
    pub fn row(&self, index: usize) -> GridRow<'_> {
        let place = &self.rows[index];
        GridRow {
            number: place.number as usize,
            line: place.line as usize,
            written_width: place.written_width as usize,
            text: &self.text,
            bounds: &self.bounds[place.cells.start as usize..=place.cells.end as usize],
        }
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = GridRow<'_>> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    /// The index of the row that a spreadsheet gives this number, unless it is empty.
    pub fn index_of(&self, number: usize) -> Option<usize> {
        let found = self
            .rows
            .binary_search_by_key(&number, |row| row.number as usize);
        found.ok()
    }
}

/// Fills in the cells that merged ones cover, a row at a time from the top.
struct Spreader<'a> {
    /// In order of their first rows.
    waiting: &'a [MergedCells],
    /// Those that have begun, each with its value.
    open: Vec<(&'a MergedCells, String)>,
    merged: Vec<MergedCells>,
}

impl<'a> Spreader<'a> {
    fn new(merged: &'a [MergedCells]) -> Self {
        Self {
            waiting: merged,
            open: Vec::new(),
            merged: Vec::new(),
        }
    }

    /// None if the row stays as it is.
    fn spread<'r>(&'r mut self, row: &'r Row) -> Option<Vec<&'r str>> {
        self.open.retain(|(merged, _)| row.line < merged.lines.end);
        while let [merged, rest @ ..] = self.waiting
            && merged.lines.start <= row.line
        {
            self.waiting = rest;
            self.begin(merged, row);
        }
        if self.open.is_empty() {
            return None;
        }
        let mut cells: Vec<&str> = row.cells().collect();
        for (merged, value) in &self.open {
            // A whole row may be merged, far past the cells that hold anything.
            for column in merged.columns.start..merged.columns.end.min(row.width()) {
                if cells.len() <= column {
                    cells.resize(column + 1, "");
                }
                cells[column] = value;
            }
        }
        Some(cells)
    }

    fn begin(&mut self, merged: &'a MergedCells, row: &Row) {
        let value = row.get(merged.columns.start);
        if merged.lines.start != row.line || value.is_empty() {
            return;
        }
        // A title that is centred over the table is one cell, and no heading of each column.
        let is_alone = row.cells().filter(|cell| !cell.is_empty()).count() == 1;
        if is_alone && merged.columns.start == 0 && merged.columns.len() > 1 {
            return;
        }
        self.merged.push(merged.clone());
        self.open.push((merged, value.to_owned()));
    }
}
