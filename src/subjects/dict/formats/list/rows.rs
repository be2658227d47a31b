//! A list that is a table, where people's own quotation marks and commas get in the way of CSV's.

use std::ops::ControlFlow;

use super::record::ListRecord;
use crate::base::error::Result;
use crate::files::{Row, Separator, Source};
use crate::subjects::dict::rules::textbook;

/// With `keeps_to_lines`, a quotation mark that is not closed on its line is only text.
pub fn each_row(
    source: &Source,
    separator: Separator,
    keeps_to_lines: bool,
    mut each: impl FnMut(ListRecord) -> Result<ControlFlow<()>>,
) -> Result<()> {
    if !keeps_to_lines {
        let mut rows = source.rows(separator)?;
        while let Some(row) = rows.next_row()?
            && each(record_of(row.line, cells_of(row), separator))?.is_continue()
        {}
        return Ok(());
    }

    let mut lines = source.lines()?;
    while let Some(line) = lines.next_line()? {
        let cells = match Row::split(line.number, line.text, separator) {
            Ok(row) => cells_of(&row),
            Err(_) => {
                let cells = line.text.split(separator.as_char());
                cells.map(|cell| cell.trim().to_owned()).collect()
            }
        };
        let record = record_of(line.number, cells, separator);
        if record.filled_count() > 0 && each(record)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn cells_of(row: &Row) -> Vec<String> {
    let cells = (0..row.width()).map(|column| row.get(column).to_owned());
    cells.collect()
}

/// In `bonito, -a, pretty` the first comma divides no cells.
fn record_of(line: usize, written: Vec<String>, separator: Separator) -> ListRecord {
    let mut cells: Vec<String> = Vec::with_capacity(written.len());
    let may_join = separator == Separator::COMMA && written.len() > 2;
    for cell in written {
        let is_lone_dash = cell == "-";
        match cells.last_mut() {
            Some(word) if may_join && !is_lone_dash && is_ending_of(word, &cell) => {
                *word += &format!(", {cell}");
            }
            _ => cells.push(cell),
        }
    }
    ListRecord { line, cells }
}

fn is_ending_of(word: &str, cell: &str) -> bool {
    word.starts_with(char::is_alphabetic) && textbook::is_ending(cell)
}

/// The line of the first quoted cell that holds what look like whole rows. A fault is left to the
/// full reading.
pub fn find_stray_quote(source: &Source, separator: Separator) -> Option<usize> {
    let mut rows = source.rows(separator).ok()?;
    while let Some(row) = rows.next_row().ok()? {
        if row.cells().any(|cell| holds_rows(cell, separator)) {
            return Some(row.line);
        }
    }
    None
}

/// A cell's own comma or semicolon has a space after it.
fn holds_rows(cell: &str, separator: Separator) -> bool {
    if !cell.contains('\n') {
        return false;
    }
    let mark = separator.as_char();
    let rows = cell.lines().filter(|line| {
        let mut after_marks = line.split(mark).skip(1);
        after_marks.any(|after| mark == '\t' || !(after.is_empty() || after.starts_with(' ')))
    });
    rows.count() * 2 >= cell.lines().count()
}
