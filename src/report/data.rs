//! The forms that programs read: CSV, TSV and JSON.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::style::is_harmful;
use super::{Cell, Format, Report};
use crate::base::error::Result;
use crate::base::{formula, interrupt};

pub(super) fn write_separated(report: &Report, separator: u8, out: &mut dyn Write) -> Result<()> {
    let columns = report.columns_in(Format::Csv);
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(out);
    let headings = columns
        .iter()
        .map(|(_, column)| formula::guard(&column.key).into_owned());
    sheet.write_record(headings).map_err(inner_error)?;
    for row in &report.rows {
        interrupt::check()?;
        for &(at, _) in &columns {
            let text = row[at].for_programs();
            let field = if row[at].number().is_some() {
                (&*text).into()
            } else {
                formula::guard(&text)
            };
            sheet.write_field(field.as_bytes()).map_err(inner_error)?;
        }
        sheet.write_record(None::<&[u8]>).map_err(inner_error)?;
    }
    Ok(sheet.flush()?)
}

/// The csv crate's own conversion would hide a closed pipe.
fn inner_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

pub(super) fn write_json(report: &Report, out: &mut dyn Write) -> Result<()> {
    let columns = report.columns_in(Format::Json);
    let mut object = String::new();
    out.write_all(b"[")?;
    for (index, row) in report.rows.iter().enumerate() {
        interrupt::check()?;
        object.clear();
        object.push_str(if index == 0 { "{" } else { ",{" });
        for (position, &(at, column)) in columns.iter().enumerate() {
            object.push_str(if position == 0 { "" } else { "," });
            put_text(&mut object, &column.key);
            object.push(':');
            put_value(&mut object, &row[at]);
        }
        object.push('}');
        out.write_all(object.as_bytes())?;
    }
    Ok(out.write_all(b"]\n")?)
}

/// Numbers are written from their exact digits, never by way of a float.
fn put_value(json: &mut String, cell: &Cell) {
    match cell.value() {
        Cell::Null => json.push_str("null"),
        Cell::Text(text) => put_text(json, text),
        Cell::List(items) => {
            json.push('[');
            for (position, item) in items.iter().enumerate() {
                json.push_str(if position == 0 { "" } else { "," });
                put_value(json, item);
            }
            json.push(']');
        }
        other => json.push_str(&other.for_programs()),
    }
}

/// Escapes more than JSON asks, so that the result is harmless on a terminal and stays on one line for every reader.
fn put_text(json: &mut String, text: &str) {
    json.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            '\n' => json.push_str("\\n"),
            '\t' => json.push_str("\\t"),
            _ if is_harmful(c) || matches!(c, '\u{2028}' | '\u{2029}') => {
                _ = write!(json, "\\u{:04x}", u32::from(c))
            }
            _ => json.push(c),
        }
    }
    json.push('"');
}
