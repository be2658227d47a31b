//! A table with borders, narrowed to fit the window.

use std::io::Write;

use comfy_table::{
    Attribute, CellAlignment, Color, ColumnConstraint, ContentArrangement, ContentLineStyle,
    LineStyle, Row, Table, TableStyle, Width,
};

use super::measure::MeasuredColumn;
use super::text::cell_text;
use crate::base::error::Result;
use crate::report::cell::Cell;
use crate::report::format::Format;
use crate::report::model::Report;
use crate::report::style::{Look, Tone};

const BORDERS: TableStyle = TableStyle::new()
    .top_border(LineStyle::new('╭', '─', '┬', '╮'))
    .header_lines(ContentLineStyle::new('│', '│', '│'))
    .header_separator(LineStyle::new('├', '─', '┼', '┤'))
    .content_lines(ContentLineStyle::new('│', '│', '│'))
    .bottom_border(LineStyle::new('╰', '─', '┴', '╯'));

/// A space on each side of a cell's text.
const PADDING: usize = 2;
const BORDER: usize = 1;

pub fn write(
    report: &Report,
    columns: &[MeasuredColumn],
    look: Look,
    out: &mut dyn Write,
) -> Result<()> {
    let mut table = Table::new();
    table.load_style(BORDERS).force_no_tty();
    if look.colour {
        table.enforce_styling();
    }
    table.set_header(columns.iter().map(heading_cell));
    for row in &report.rows {
        table.add_row(columns.iter().map(|column| body_cell(row, column)));
    }
    if let Some(total) = &report.total {
        table.add_row(total_row(total, columns));
    }
    arrange_columns(&mut table, columns, look.width);

    let mut lines: Vec<String> = table.lines().collect();
    if report.total.is_some() && !report.rows.is_empty() {
        add_rule_above_total(&mut lines);
    }
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn heading_cell(column: &MeasuredColumn) -> comfy_table::Cell {
    toned_cell(column.heading.clone(), Tone::Strong)
}

fn body_cell(row: &[Cell], column: &MeasuredColumn) -> comfy_table::Cell {
    let cell = &row[column.index];
    let tone = cell.tone().unwrap_or(column.tone);
    toned_cell(cell_text(cell, Format::Table), tone)
}

fn total_row(total: &[Cell], columns: &[MeasuredColumn]) -> Row {
    let mut row = Row::new();
    for column in columns {
        let text = cell_text(&total[column.index], Format::Table);
        row.add_cell(toned_cell(text, Tone::Strong));
    }
    // `add_rule_above_total` counts on its being one line.
    row.max_height(1);
    row
}

fn toned_cell(text: String, tone: Tone) -> comfy_table::Cell {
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

/// Copies the rule under the header to above the last two lines: the total and the bottom border.
fn add_rule_above_total(lines: &mut Vec<String>) {
    if let Some(rule) = lines.iter().find(|line| line.starts_with('├')) {
        lines.insert(lines.len() - 2, rule.clone());
    }
}

/// Sets each column's alignment and width.
fn arrange_columns(table: &mut Table, columns: &[MeasuredColumn], window_width: Option<usize>) {
    table.set_content_arrangement(ContentArrangement::Disabled);
    let cap = match window_width {
        Some(window_width) => largest_cap_that_fits(columns, window_width),
        None => usize::MAX,
    };
    for (table_column, column) in table.column_iter_mut().zip(columns) {
        if column.is_numeric {
            table_column.set_cell_alignment(CellAlignment::Right);
        }
        let width = capped_width(column, cap);
        if width < column.full_width {
            let padded = u16::try_from(width + PADDING).unwrap_or(u16::MAX);
            table_column.set_constraint(ColumnConstraint::Absolute(Width::Fixed(padded)));
        }
    }
}

/// One cap on every column's width narrows the widest first, so that short ones such as names stay
/// on one line.
fn largest_cap_that_fits(columns: &[MeasuredColumn], window_width: usize) -> usize {
    let mut caps = (1..window_width).rev();
    caps.find(|&cap| table_width(columns, cap) <= window_width)
        .unwrap_or(1)
}

fn capped_width(column: &MeasuredColumn, cap: usize) -> usize {
    column.full_width.min(cap).max(column.least_width)
}

fn table_width(columns: &[MeasuredColumn], cap: usize) -> usize {
    let mut width = BORDER;
    for column in columns {
        width += capped_width(column, cap) + PADDING + BORDER;
    }
    width
}

/// The table's width with every column as narrow as it may be made.
pub fn least_width(columns: &[MeasuredColumn]) -> usize {
    table_width(columns, 0)
}
