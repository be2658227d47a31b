//! The forms that people read: a bordered table, plain aligned columns and Markdown.

use std::io::Write;

use comfy_table::{
    Attribute, CellAlignment, Color, ColumnConstraint, ContentArrangement, ContentLineStyle,
    LineStyle, Table, TableStyle, Width,
};
use unicode_width::UnicodeWidthStr;

use super::{Cell, Format, Report, Styled, Tone, harmless};
use crate::base::error::Result;
use crate::base::interrupt;

/// Past this many rows, borders cost more time and memory than they are worth.
const MOST_BORDERED_ROWS: usize = 10_000;
/// A longer word may be broken when a table must be narrowed.
const LONGEST_UNBROKEN: usize = 12;
/// A space on each side and a rule.
const COLUMN_FRAME: usize = 3;

const BORDERS: TableStyle = TableStyle::new()
    .top_border(LineStyle::new('╭', '─', '┬', '╮'))
    .header_lines(ContentLineStyle::new('│', '│', '│'))
    .header_separator(LineStyle::new('├', '─', '┼', '┤'))
    .content_lines(ContentLineStyle::new('│', '│', '│'))
    .bottom_border(LineStyle::new('╰', '─', '┴', '╯'));

#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    /// With none, nothing wraps.
    pub width: Option<usize>,
    pub colour: bool,
}

/// A column as it will be shown.
struct Shown {
    at: usize,
    heading: String,
    tone: Tone,
    is_numeric: bool,
    widest: usize,
    /// The width below which it can no longer be read.
    narrowest: usize,
}

fn text_of(cell: &Cell, format: Format) -> String {
    cell_text(&cell.for_people(), format)
}

fn cell_text(text: &str, format: Format) -> String {
    let text = harmless(text);
    match format {
        Format::Table => text.replace('\t', " "),
        Format::Markdown => markdown_text(&text),
        _ => text.replace(['\t', '\n'], " "),
    }
}

fn markdown_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '>' | '&' | '~' => {
                escaped.extend(['\\', c])
            }
            '\n' | '\t' => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn measure(report: &Report, format: Format) -> Vec<Shown> {
    let longest_word = |text: &str| {
        text.split([' ', '\n'])
            .map(UnicodeWidthStr::width)
            .max()
            .unwrap_or(0)
    };
    let shown = |(at, column): (usize, &super::Column)| {
        let heading = cell_text(&column.heading(), format);
        // A word such as "excused" may stand among numbers, but a sentence makes it a column of text.
        let cells = || report.rows.iter().map(|row| &row[at]);
        let is_numeric = cells().any(|cell| cell.number().is_some())
            && cells().all(
                |cell| !matches!(cell.value(), Cell::Text(text) if text.len() > LONGEST_UNBROKEN),
            );
        let (mut widest, mut narrowest) = (
            heading.width(),
            longest_word(&heading).clamp(1, LONGEST_UNBROKEN),
        );
        for cell in report.rows.iter().chain(&report.total).map(|row| &row[at]) {
            let text = text_of(cell, format);
            widest = widest.max(text.width());
            narrowest = narrowest.max(if cell.number().is_some() {
                text.width()
            } else {
                longest_word(&text).min(LONGEST_UNBROKEN)
            });
        }
        Shown {
            at,
            heading,
            tone: column.tone,
            is_numeric,
            widest,
            narrowest,
        }
    };
    report.columns_in(format).into_iter().map(shown).collect()
}

pub(super) fn write(
    report: &Report,
    format: Format,
    look: Look,
    out: &mut dyn Write,
) -> Result<()> {
    let format = if format == Format::Table && report.rows.len() > MOST_BORDERED_ROWS {
        Format::Plain
    } else {
        format
    };
    let gap = if format == Format::Markdown { "\n" } else { "" };
    let line = |tone: Tone, text: &str| {
        let text = if format == Format::Markdown {
            markdown_text(text)
        } else {
            text.to_owned()
        };
        Styled::new(tone, text)
            .wrapped(look.width.unwrap_or(usize::MAX))
            .render(look.colour)
    };
    if let Some(title) = &report.title {
        writeln!(out, "{}{gap}", line(Tone::Strong, title))?;
    }
    let columns = measure(report, format);
    let least_width = 1 + columns
        .iter()
        .map(|column| column.narrowest + COLUMN_FRAME)
        .sum::<usize>();
    match (format, look.width) {
        _ if report.rows.is_empty() && report.when_empty.is_some() => {
            writeln!(
                out,
                "{}",
                line(
                    Tone::Plain,
                    report.when_empty.as_deref().unwrap_or_default()
                )
            )?;
        }
        (Format::Table, Some(width)) if least_width > width && !report.rows.is_empty() => {
            records(report, &columns, look, out)?
        }
        (Format::Table, _) => bordered(report, &columns, look, out)?,
        _ => aligned(report, &columns, format, out)?,
    }
    for note in &report.notes {
        writeln!(out, "{gap}{}", line(Tone::Plain, note))?;
    }
    Ok(())
}

fn toned(text: String, tone: Tone) -> comfy_table::Cell {
    let cell = comfy_table::Cell::new_owned(text);
    match tone {
        Tone::Plain => cell,
        Tone::Strong => cell.add_attribute(Attribute::Bold),
        Tone::Faint => cell.add_attribute(Attribute::Dim),
        Tone::Good => cell.fg(Color::DarkGreen),
        Tone::Caution => cell.fg(Color::DarkYellow),
        Tone::Bad => cell.fg(Color::DarkRed),
        Tone::Accent => cell.fg(Color::DarkCyan),
    }
}

fn bordered(report: &Report, columns: &[Shown], look: Look, out: &mut dyn Write) -> Result<()> {
    let mut table = Table::new();
    table.load_style(BORDERS).force_no_tty();
    if look.colour {
        table.enforce_styling();
    }
    table.set_header(
        columns
            .iter()
            .map(|column| toned(column.heading.clone(), Tone::Strong)),
    );
    for row in &report.rows {
        let cell = |column: &Shown| {
            toned(
                text_of(&row[column.at], Format::Table),
                row[column.at].tone().unwrap_or(column.tone),
            )
        };
        table.add_row(columns.iter().map(cell));
    }
    if let Some(total) = &report.total {
        let mut row = comfy_table::Row::from(
            columns
                .iter()
                .map(|column| toned(text_of(&total[column.at], Format::Table), Tone::Strong)),
        );
        row.max_height(1);
        table.add_row(row);
    }
    table.set_content_arrangement(ContentArrangement::Disabled);
    for ((column, shown), width) in table
        .column_iter_mut()
        .zip(columns)
        .zip(fitted_widths(columns, look.width))
    {
        if shown.is_numeric {
            column.set_cell_alignment(CellAlignment::Right);
        }
        if width < shown.widest {
            column.set_constraint(ColumnConstraint::Absolute(Width::Fixed(
                u16::try_from(width + 2).unwrap_or(u16::MAX),
            )));
        }
    }
    let mut lines: Vec<String> = table.lines().collect();
    let rule = lines.iter().find(|line| line.starts_with('├')).cloned();
    if let (Some(rule), Some(_), 1..) = (rule, &report.total, report.rows.len()) {
        lines.insert(lines.len() - 2, rule);
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(())
}

/// Narrows the widest columns first, so that short ones such as names stay on one line.
fn fitted_widths(columns: &[Shown], room: Option<usize>) -> Vec<usize> {
    let under = |cap: usize| {
        columns
            .iter()
            .map(move |column| column.widest.min(cap).max(column.narrowest))
    };
    let Some(room) = room else {
        return under(usize::MAX).collect();
    };
    let fits = |&cap: &usize| under(cap).map(|width| width + COLUMN_FRAME).sum::<usize>() < room;
    under((1..room).rev().find(fits).unwrap_or(1)).collect()
}

/// A row as a block of lines, when there are too many columns to stand side by side.
fn records(report: &Report, columns: &[Shown], look: Look, out: &mut dyn Write) -> Result<()> {
    let widest = columns
        .iter()
        .map(|column| column.heading.width())
        .max()
        .unwrap_or(0);
    for (index, row) in report.rows.iter().chain(&report.total).enumerate() {
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        for column in columns {
            let label = format!(
                "{}{}  ",
                " ".repeat(widest - column.heading.width()),
                column.heading
            );
            let line = Styled::new(Tone::Strong, label)
                .then(column.tone, text_of(&row[column.at], Format::Plain));
            writeln!(out, "{}", line.render(look.colour).trim_end())?;
        }
    }
    Ok(())
}

fn aligned(report: &Report, columns: &[Shown], format: Format, out: &mut dyn Write) -> Result<()> {
    // One long cell must not pad every other row to its width.
    const MOST_PADDING: usize = 80;
    let width = |column: &Shown| {
        column
            .widest
            .clamp(if format == Format::Markdown { 3 } else { 1 }, MOST_PADDING)
    };
    let mut put = |text: &dyn Fn(&Shown) -> String| {
        let padded = columns.iter().map(|column| {
            let text = text(column);
            let padding = " ".repeat(width(column).saturating_sub(text.width()));
            if column.is_numeric {
                padding + &text
            } else {
                text + &padding
            }
        });
        let padded: Vec<String> = padded.collect();
        match format {
            Format::Markdown => writeln!(out, "| {} |", padded.join(" | ")),
            _ => writeln!(out, "{}", padded.join("  ").trim_end()),
        }
    };
    put(&|column| column.heading.clone())?;
    if format == Format::Markdown {
        put(&|column| "-".repeat(width(column) - 1) + if column.is_numeric { ":" } else { "-" })?;
    }
    for row in report.rows.iter().chain(&report.total) {
        interrupt::check()?;
        put(&|column| text_of(&row[column.at], format))?;
    }
    Ok(())
}
