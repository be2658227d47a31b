//! Changing single cells in a table's lines, with the quotes and spaces that the file uses.

use super::Page;
use super::spelling::in_double_quotes;
use crate::base::error::{Error, Result};

/// A cell's position in its line, and its new text.
pub(super) type CellEdit = (usize, String);

pub(super) struct TableLines<'a> {
    pub page: &'a mut Page,
    separator: char,
    header_line: usize,
    /// What follows each separator.
    padding: &'static str,
}

impl<'a> TableLines<'a> {
    pub fn new(page: &'a mut Page, separator: char, header_line: usize) -> Self {
        let is_padded = page.line(header_line).contains(&format!("{separator} "));
        Self {
            page,
            separator,
            header_line,
            padding: if is_padded { " " } else { "" },
        }
    }

    /// A line's cells as they are written, quotes and spaces included.
    pub fn cells(&self, line: usize) -> Result<Vec<String>> {
        let mut cells = Vec::new();
        let mut cell = String::new();
        let mut in_quotes = false;
        for c in self.page.line(line).chars() {
            if c == '"' {
                in_quotes = !in_quotes;
            }
            if c == self.separator && !in_quotes {
                cells.push(std::mem::take(&mut cell));
            } else {
                cell.push(c);
            }
        }
        if in_quotes {
            let cause = format!("a cell on line {line} runs over several lines");
            return Err(Error::new(cause));
        }
        cells.push(cell);
        Ok(cells)
    }

    pub fn edit(&mut self, line: usize, edits: &[CellEdit]) -> Result<()> {
        let text = self.edited_line(self.cells(line)?, edits);
        self.page.set(line, &text);
        Ok(())
    }

    pub fn add(&mut self, cells: Vec<String>, edits: &[CellEdit]) {
        let text = self.edited_line(cells, edits);
        self.page.push(text);
    }

    fn edited_line(&self, mut cells: Vec<String>, edits: &[CellEdit]) -> String {
        for (position, text) in edits {
            self.put(&mut cells, *position, text);
        }
        cells.join(&self.separator.to_string())
    }

    pub fn put(&self, cells: &mut Vec<String>, position: usize, text: &str) {
        if cells.len() <= position {
            cells.resize(position + 1, String::new());
        }
        let mut new = text.to_owned();
        if self.quotes_every_cell() || text.contains([self.separator, '"']) {
            new = in_double_quotes(text);
        }
        if position > 0 && !new.is_empty() {
            new.insert_str(0, self.padding);
            let old = &cells[position];
            if old.ends_with(' ') && !old.trim().is_empty() {
                new.push(' ');
            }
        }
        cells[position] = new;
    }

    fn quotes_every_cell(&self) -> bool {
        let header = self.page.line(self.header_line);
        header.starts_with('"') && header.ends_with('"')
    }
}

/// A cell without its quotes and spaces.
pub(super) fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}
