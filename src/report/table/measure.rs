//! How wide each column of a table is, how narrow it may be made, and which way it is aligned.

use unicode_width::UnicodeWidthStr;

use super::text::{cell_text, escape};
use crate::report::cell::Cell;
use crate::report::column::Column;
use crate::report::format::Format;
use crate::report::model::Report;
use crate::report::style::Tone;

/// A longer word may be broken when a table must be narrowed.
const LONGEST_UNBROKEN_WORD: usize = 12;
/// A word such as "excused" may stand among numbers. Anything longer makes a column one of text.
const LONGEST_TEXT_AMONG_NUMBERS: usize = 12;

pub struct MeasuredColumn {
    /// The index of its cell in a row.
    pub index: usize,
    pub heading: String,
    pub tone: Tone,
    /// Numbers are aligned on the right.
    pub is_numeric: bool,
    /// The width at which nothing in it wraps.
    pub full_width: usize,
    /// The width below which it can no longer be read.
    pub least_width: usize,
}

/// Measures the columns that the format shows.
pub fn columns(report: &Report, format: Format) -> Vec<MeasuredColumn> {
    let shown = report.columns_in(format).into_iter();
    shown
        .map(|(index, column)| measure(report, index, column, format))
        .collect()
}

fn measure(report: &Report, index: usize, column: &Column, format: Format) -> MeasuredColumn {
    let heading = escape(&column.heading(), format);
    let mut full_width = heading.width();
    let mut least_width = least_width_of_text(&heading).max(1);
    for row in report.rows_and_total() {
        let cell = &row[index];
        let text = cell_text(cell, format);
        let width = text.width();
        full_width = full_width.max(width);
        // A number is never broken.
        if cell.is_number() {
            least_width = least_width.max(width);
        } else {
            least_width = least_width.max(least_width_of_text(&text));
        }
    }
    MeasuredColumn {
        index,
        heading,
        tone: column.tone,
        is_numeric: is_numeric(report, index),
        full_width,
        least_width,
    }
}

fn least_width_of_text(text: &str) -> usize {
    let word_widths = text.split([' ', '\n']).map(UnicodeWidthStr::width);
    let longest_word = word_widths.max().unwrap_or(0);
    longest_word.min(LONGEST_UNBROKEN_WORD)
}

fn is_numeric(report: &Report, index: usize) -> bool {
    let has_a_number = report.rows.iter().any(|row| row[index].is_number());
    has_a_number && !report.rows.iter().any(|row| is_long_text(&row[index]))
}

fn is_long_text(cell: &Cell) -> bool {
    matches!(cell.value(), Cell::Text(text) if text.len() > LONGEST_TEXT_AMONG_NUMBERS)
}
