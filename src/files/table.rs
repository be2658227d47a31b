//! Rows of cells.
//!
//! The csv crate would take a quote that is never closed to the end of the file without a word, losing the rows it
//! swallows, and would not see the quotes in `a, "b, c"`.

use memchr::memchr;

use super::{Lines, Separator};
use crate::base::error::{Error, Result};
use crate::base::{formula, limits};

/// Its cells are trimmed, unquoted and free of formula guards.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    /// Where the row starts.
    pub line: usize,
    text: String,
    ends: Vec<usize>,
}

impl Row {
    /// One line by itself, for layouts that are not tables throughout.
    pub fn split(line: usize, text: &str, separator: Separator) -> Result<Self> {
        let mut row = Self {
            line,
            ..Self::default()
        };
        match row.take(text, separator, None) {
            Ok(None) => Ok(row),
            Ok(Some(_)) => Err(unclosed().at_line(line)),
            Err(error) => Err(error.at_line(line)),
        }
    }

    /// Empty past the end of the row.
    pub fn get(&self, column: usize) -> &str {
        let start = column
            .checked_sub(1)
            .and_then(|before| self.ends.get(before))
            .copied()
            .unwrap_or(0);
        self.ends
            .get(column)
            .map_or("", |&end| &self.text[start..end])
    }

    /// The number of cells as written, empty ones at the end included.
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// The number of cells up to the last that holds something.
    pub fn filled_width(&self) -> usize {
        if self.text.is_empty() {
            0
        } else {
            self.ends.partition_point(|&end| end < self.text.len()) + 1
        }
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

    fn push(&mut self, cell: &str) -> Result<()> {
        let is_padded = |byte: Option<&u8>| byte.is_some_and(|byte| !byte.is_ascii_graphic());
        let cell = if is_padded(cell.as_bytes().first()) || is_padded(cell.as_bytes().last()) {
            cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}')
        } else {
            cell
        };
        limits::CELL.check(cell.len())?;
        limits::COLUMNS.check(self.ends.len() + 1)?;
        self.text.push_str(formula::unguard(cell));
        self.ends.push(self.text.len());
        Ok(())
    }

    /// Adds a line's cells, going on with a quoted cell if one is `open`. Returns the cell that is still open.
    fn take(
        &mut self,
        mut rest: &str,
        separator: Separator,
        mut open: Option<String>,
    ) -> Result<Option<String>> {
        loop {
            let opening = rest.trim_start_matches(' ').strip_prefix('"');
            let spans_lines = open.is_some();
            let quoted = open
                .take()
                .map(|cell| (cell, rest))
                .or_else(|| opening.map(|inside| (String::new(), inside)));
            if let Some((mut cell, inside)) = quoted {
                let Some(after) = read_quoted(inside, &mut cell) else {
                    cell.push('\n');
                    return if cell.len() > limits::CELL.most {
                        Err(unclosed())
                    } else {
                        Ok(Some(cell))
                    };
                };
                let after = after
                    .trim_start_matches(|c: char| c.is_whitespace() && c != separator.as_char());
                match after.strip_prefix(separator.as_char()) {
                    Some(next) => {
                        self.push(&cell)?;
                        rest = next;
                        continue;
                    }
                    None if after.is_empty() => return self.push(&cell).map(|()| None),
                    None if spans_lines => return Err(unclosed()),
                    // `"Curly" Howard` is plain text.
                    None => {}
                }
            }
            match rest.bytes().position(|byte| byte == separator.byte()) {
                Some(end) => {
                    self.push(&rest[..end])?;
                    rest = &rest[end + 1..];
                }
                None => return self.push(rest).map(|()| None),
            }
        }
    }
}

/// Copies text up to the closing quote, and returns what follows it.
fn read_quoted<'a>(mut inside: &'a str, cell: &mut String) -> Option<&'a str> {
    while let Some(quote) = memchr(b'"', inside.as_bytes()) {
        cell.push_str(&inside[..quote]);
        match inside[quote + 1..].strip_prefix('"') {
            Some(rest) => inside = rest,
            None => return Some(&inside[quote + 1..]),
        }
        cell.push('"');
    }
    cell.push_str(inside);
    None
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
}

impl Rows {
    pub(super) fn new(lines: Lines, separator: Separator) -> Self {
        Self {
            lines,
            separator,
            row: Row::default(),
            count: 0,
        }
    }

    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        match self.advance() {
            Ok(found) => Ok(found.then_some(&self.row)),
            Err(error) => Err(error.in_file(self.lines.name())),
        }
    }

    fn advance(&mut self) -> Result<bool> {
        let mut open = None;
        while let Some(line) = self.lines.next_line()? {
            if line.number == 1 && Separator::declared_by(line.text).is_some() {
                continue;
            }
            if open.is_none() {
                self.row.line = line.number;
                self.row.text.clear();
                self.row.ends.clear();
            }
            open = self
                .row
                .take(line.text, self.separator, open)
                .map_err(|error| error.at_line(self.row.line))?;
            if open.is_none() && !self.row.text.is_empty() {
                self.count += 1;
                return limits::ROWS.check(self.count).map(|()| true);
            }
        }
        if open.is_some() {
            Err(unclosed().at_line(self.row.line))
        } else {
            Ok(false)
        }
    }
}
