//! Each row as a block of `heading  value` lines, for when the columns cannot stand side by side.

use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::measure::MeasuredColumn;
use super::text::cell_text;
use crate::base::error::Result;
use crate::report::format::Format;
use crate::report::model::Report;
use crate::report::style::{Look, Styled, Tone};

pub fn write(
    report: &Report,
    columns: &[MeasuredColumn],
    look: Look,
    out: &mut dyn Write,
) -> Result<()> {
    let heading_widths = columns.iter().map(|column| column.heading.width());
    let widest_heading = heading_widths.max().unwrap_or(0);
    for (number, row) in report.rows_and_total().enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        for column in columns {
            let indent = " ".repeat(widest_heading - column.heading.width());
            let label = format!("{indent}{}  ", column.heading);
            let value = cell_text(&row[column.index], Format::Plain);
            let line = Styled::new(Tone::Strong, label).followed_by(column.tone, value);
            writeln!(out, "{}", line.render(look.colour).trim_end())?;
        }
    }
    Ok(())
}
