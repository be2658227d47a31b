//! Laying a sheet's cells out as lines of tab-separated text.

use std::iter::repeat_n;
use std::ops::Range;

use super::damage::unreadable;
use crate::base::error::Result;
use crate::base::{interrupt, limits};

/// A cell's place in its sheet, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub row: usize,
    pub column: usize,
}

/// Cells that show as one. Only the first holds the value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MergedCells {
    /// Counted from 1.
    pub lines: Range<usize>,
    pub columns: Range<usize>,
}

impl From<calamine::Dimensions> for MergedCells {
    fn from(calamine::Dimensions { start, end }: calamine::Dimensions) -> Self {
        Self {
            lines: start.0 as usize + 1..end.0 as usize + 2,
            columns: start.1 as usize..end.1 as usize + 1,
        }
    }
}

#[derive(Default)]
pub(super) struct SheetGrid {
    lines: Vec<GridLine>,
    width: usize,
    bytes: usize,
}

#[derive(Clone, Default)]
struct GridLine {
    text: String,
    /// The column of the cell with which `text` ends.
    last_column: usize,
}

impl SheetGrid {
    /// A row's cells must be put from left to right.
    pub fn put(&mut self, position: Position, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let Position { row, column } = position;
        self.width = self.width.max(column + 1);
        self.bytes += text.len();
        limits::ROWS.check(row + 1)?;
        limits::UNPACKED_WORKBOOK.check(self.bytes)?;
        if row >= self.lines.len() {
            interrupt::check()?;
            self.lines.resize(row + 1, GridLine::default());
        }
        limits::WORKBOOK_CELLS.check(self.lines.len().saturating_mul(self.width))?;

        let line = &mut self.lines[row];
        if !line.text.is_empty() && column <= line.last_column {
            return Err(unreadable());
        }
        line.text.extend(repeat_n('\t', column - line.last_column));
        line.text.push_str(text);
        line.last_column = column;
        Ok(())
    }

    /// Rows that hold something are padded to one width, as a spreadsheet saves them.
    pub fn into_text(self) -> String {
        let mut text = String::new();
        for line in self.lines {
            if !line.text.is_empty() {
                text.push_str(&line.text);
                text.extend(repeat_n('\t', self.width - 1 - line.last_column));
            }
            text.push('\n');
        }
        text
    }
}

/// A column as a spreadsheet names it: A, B and on to AA.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        before => format!("{}{last}", column_letters(before - 1)),
    }
}
