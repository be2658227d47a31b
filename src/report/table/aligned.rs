//! Columns lined up with spaces, as plain text or as a Markdown table.

use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::measure::MeasuredColumn;
use super::text::cell_text;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::report::format::Format;
use crate::report::model::Report;

/// One long cell must not pad every other row to its width.
const MOST_PADDED_WIDTH: usize = 80;
/// Markdown wants three characters in the rule under a heading.
const LEAST_MARKDOWN_WIDTH: usize = 3;

pub fn write(
    report: &Report,
    columns: &[MeasuredColumn],
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    write_line(columns, format, out, |column| column.heading.clone())?;
    if format == Format::Markdown {
        write_line(columns, format, out, markdown_rule)?;
    }
    for row in report.rows_and_total() {
        interrupt::check()?;
        write_line(columns, format, out, |column| {
            cell_text(&row[column.index], format)
        })?;
    }
    Ok(())
}

fn write_line(
    columns: &[MeasuredColumn],
    format: Format,
    out: &mut dyn Write,
    text_in: impl Fn(&MeasuredColumn) -> String,
) -> Result<()> {
    let cells: Vec<String> = columns
        .iter()
        .map(|column| padded(text_in(column), column, format))
        .collect();
    match format {
        Format::Markdown => writeln!(out, "| {} |", cells.join(" | "))?,
        _ => writeln!(out, "{}", cells.join("  ").trim_end())?,
    }
    Ok(())
}

fn padded(text: String, column: &MeasuredColumn, format: Format) -> String {
    let padding = " ".repeat(padded_width(column, format).saturating_sub(text.width()));
    if column.is_numeric {
        padding + &text
    } else {
        text + &padding
    }
}

fn padded_width(column: &MeasuredColumn, format: Format) -> usize {
    let least = match format {
        Format::Markdown => LEAST_MARKDOWN_WIDTH,
        _ => 1,
    };
    column.full_width.clamp(least, MOST_PADDED_WIDTH)
}

/// `----`, or `---:` for a column that is aligned on the right.
fn markdown_rule(column: &MeasuredColumn) -> String {
    let end = if column.is_numeric { ":" } else { "-" };
    "-".repeat(padded_width(column, Format::Markdown) - 1) + end
}
