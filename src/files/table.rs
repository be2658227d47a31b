//! Rows of cells. This is the one reader of CSV and its kin.
//!
//! The csv crate would follow a quote that is never closed to the end of the file, and lose the
//! rows on the way without a word. Nor would it see the quotes in `a, "b, c"`.

use super::lines::Lines;
use super::quotes;
use super::separator::Separator;
use crate::base::error::{Error, Result};
use crate::base::{formula, limits};

const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Its cells are trimmed, unquoted and free of formula guards.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    /// Where the row starts.
    pub line: usize,
    /// All the cells, with nothing between them.
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
}

/// A quoted cell whose closing quote is on a later line: its text so far.
struct OpenCell(String);

/// What follows a quoted cell's closing quote.
enum AfterQuote<'a> {
    /// A separator, and then these.
    MoreCells(&'a str),
    LineEnd,
    /// More text, as in `"Curly" Howard`.
    Text,
}

impl Row {
    /// One line by itself, for layouts that are not tables throughout.
    pub fn split(line: usize, text: &str, separator: Separator) -> Result<Self> {
        let mut row = Self {
            line,
            ..Self::default()
        };
        match row.add_cells(text, separator) {
            Ok(None) => Ok(row),
            Ok(Some(OpenCell(_))) => Err(unclosed().at_line(line)),
            Err(error) => Err(error.at_line(line)),
        }
    }

    /// Empty past the end of the row.
    pub fn get(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else {
            return "";
        };
        let start = match column {
            0 => 0,
            _ => self.ends[column - 1],
        };
        &self.text[start..end]
    }

    /// The number of cells as written, empty ones at the end included.
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// The number of cells up to the last that holds something.
    pub fn filled_width(&self) -> usize {
        if self.text.is_empty() {
            return 0;
        }
        let last_filled = self.ends.partition_point(|&end| end < self.text.len());
        last_filled + 1
    }

    /// The cells up to the last that holds something.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.filled_width()).map(|column| self.get(column))
    }

    /// The first cell that holds something, or nothing if none does.
    pub fn first_filled(&self) -> &str {
        self.cells()
            .find(|cell| !cell.is_empty())
            .unwrap_or_default()
    }

    fn restart_at(&mut self, line: usize) {
        self.line = line;
        self.text.clear();
        self.ends.clear();
    }

    /// Adds a line's cells, and returns the last if its quote is not closed on this line.
    fn add_cells(&mut self, mut rest: &str, separator: Separator) -> Result<Option<OpenCell>> {
        loop {
            if let Some(inside) = quotes::after_opening(rest) {
                let Some((cell, after)) = quotes::split_at_closing(inside) else {
                    return OpenCell(String::new()).with_line(inside).map(Some);
                };
                match after_quote(after, separator) {
                    AfterQuote::MoreCells(more) => {
                        self.push(&quotes::undoubled(cell))?;
                        rest = more;
                        continue;
                    }
                    AfterQuote::LineEnd => {
                        self.push(&quotes::undoubled(cell))?;
                        return Ok(None);
                    }
                    // The quotes are part of a plain cell.
                    AfterQuote::Text => {}
                }
            }
            let Some(end) = rest.bytes().position(|byte| byte == separator.byte()) else {
                self.push(rest)?;
                return Ok(None);
            };
            self.push(&rest[..end])?;
            rest = &rest[end + 1..];
        }
    }

    /// As `add_cells`, for a line that starts inside a quoted cell.
    fn continue_cell(
        &mut self,
        open: OpenCell,
        line: &str,
        separator: Separator,
    ) -> Result<Option<OpenCell>> {
        let Some((ending, after)) = quotes::split_at_closing(line) else {
            return open.with_line(line).map(Some);
        };
        let cell = open.0 + &*quotes::undoubled(ending);
        match after_quote(after, separator) {
            AfterQuote::MoreCells(more) => {
                self.push(&cell)?;
                self.add_cells(more, separator)
            }
            AfterQuote::LineEnd => {
                self.push(&cell)?;
                Ok(None)
            }
            // This quote opens a cell of a later row, so the first was never closed.
            AfterQuote::Text => Err(unclosed()),
        }
    }

    fn push(&mut self, cell: &str) -> Result<()> {
        let cell = trimmed(cell);
        limits::CELL.check(cell.len())?;
        limits::COLUMNS.check(self.ends.len() + 1)?;
        self.text.push_str(formula::unguard(cell));
        self.ends.push(self.text.len());
        Ok(())
    }
}

impl OpenCell {
    fn with_line(mut self, line: &str) -> Result<Self> {
        self.0.push_str(&quotes::undoubled(line));
        self.0.push('\n');
        if self.0.len() > limits::CELL.most {
            return Err(unclosed());
        }
        Ok(self)
    }
}

fn after_quote(after: &str, separator: Separator) -> AfterQuote<'_> {
    let separator = separator.as_char();
    let after = after.trim_start_matches(|c: char| c.is_whitespace() && c != separator);
    match after.strip_prefix(separator) {
        Some(more) => AfterQuote::MoreCells(more),
        None if after.is_empty() => AfterQuote::LineEnd,
        None => AfterQuote::Text,
    }
}

#[inline]
fn trimmed(cell: &str) -> &str {
    // Most cells have nothing to trim, which their first and last bytes show quickly.
    let bytes = cell.as_bytes();
    if bytes.first().is_none_or(u8::is_ascii_graphic)
        && bytes.last().is_none_or(u8::is_ascii_graphic)
    {
        return cell;
    }
    cell.trim_matches(|c: char| c.is_whitespace() || c == ZERO_WIDTH_SPACE)
}

fn unclosed() -> Error {
    Error::new("a quotation mark opens a cell here and is never closed")
        .hint("close it or remove it")
}

/// A file's rows, less the empty ones.
pub struct Rows {
    lines: Lines,
    separator: Separator,
    row: Row,
    count: usize,
    /// The lines above this row that a spreadsheet would not show as rows of their own.
    unseen_lines: usize,
    /// How many more lines than one this row takes.
    continued: usize,
}

impl Rows {
    pub(super) fn new(lines: Lines, separator: Separator) -> Self {
        Self {
            lines,
            separator,
            row: Row::default(),
            count: 0,
            unseen_lines: 0,
            continued: 0,
        }
    }

    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        match self.advance() {
            Ok(true) => Ok(Some(&self.row)),
            Ok(false) => Ok(None),
            Err(error) => Err(error.in_file(self.lines.name())),
        }
    }

    /// The same, with the number that a spreadsheet gives the row.
    pub(super) fn next_numbered_row(&mut self) -> Result<Option<(usize, &Row)>> {
        if self.next_row()?.is_none() {
            return Ok(None);
        }
        Ok(Some((self.row.line - self.unseen_lines, &self.row)))
    }

    /// Reads the next row into `self.row`. False at the end of the file.
    fn advance(&mut self) -> Result<bool> {
        let mut open = None;
        while let Some(line) = self.lines.next_line()? {
            if line.number == 1 && Separator::declared_by(line.text).is_some() {
                self.unseen_lines += 1;
                continue;
            }
            let added = match open {
                Some(cell) => {
                    self.continued += 1;
                    self.row.continue_cell(cell, line.text, self.separator)
                }
                None => {
                    self.unseen_lines += std::mem::take(&mut self.continued);
                    self.row.restart_at(line.number);
                    self.row.add_cells(line.text, self.separator)
                }
            };
            open = added.map_err(|error| error.at_line(self.row.line))?;
            if open.is_none() && !self.row.text.is_empty() {
                self.count += 1;
                limits::ROWS.check(self.count)?;
                return Ok(true);
            }
        }
        if open.is_some() {
            return Err(unclosed().at_line(self.row.line));
        }
        Ok(false)
    }
}
