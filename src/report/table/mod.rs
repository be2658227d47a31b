//! The forms that people read: a bordered table, plain aligned columns and Markdown, each with the
//! report's title above it and its notes below.

mod aligned;
mod bordered;
mod measure;
mod records;
mod text;

use std::io::Write;

use super::format::Format;
use super::model::Report;
use super::style::{Look, Styled, Tone};
use crate::base::error::Result;

/// Past this many rows, borders cost more time and memory than they are worth.
const MOST_BORDERED_ROWS: usize = 10_000;

pub(super) fn write(
    report: &Report,
    mut format: Format,
    look: Look,
    out: &mut dyn Write,
) -> Result<()> {
    if format == Format::Table && report.rows.len() > MOST_BORDERED_ROWS {
        format = Format::Plain;
    }
    // Markdown needs a blank line between a table and a paragraph.
    let gap = if format == Format::Markdown { "\n" } else { "" };

    if let Some(title) = &report.title {
        writeln!(out, "{}{gap}", sentence(title, Tone::Strong, format, look))?;
    }
    match &report.when_empty {
        Some(text) if report.rows.is_empty() => {
            writeln!(out, "{}", sentence(text, Tone::Plain, format, look))?;
        }
        _ => write_rows(report, format, look, out)?,
    }
    for note in &report.notes {
        writeln!(out, "{gap}{}", sentence(note, Tone::Plain, format, look))?;
    }
    Ok(())
}

fn write_rows(report: &Report, format: Format, look: Look, out: &mut dyn Write) -> Result<()> {
    let columns = measure::columns(report, format);
    if format != Format::Table {
        return aligned::write(report, &columns, format, out);
    }
    let least_width = bordered::least_width(&columns);
    let is_too_wide = look.width.is_some_and(|width| least_width > width);
    if is_too_wide && !report.rows.is_empty() {
        records::write(report, &columns, look, out)
    } else {
        bordered::write(report, &columns, look, out)
    }
}

/// A title or a note, ready to write.
fn sentence(words: &str, tone: Tone, format: Format, look: Look) -> String {
    let styled = match format {
        Format::Markdown => Styled::new(tone, text::escape_markdown(words)),
        _ => Styled::new(tone, words),
    };
    let width = look.width.unwrap_or(usize::MAX);
    styled.wrapped(width).render(look.colour)
}
