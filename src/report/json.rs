//! A report as JSON: an array on one line, with an object for each row.

use std::io::{self, BufWriter, Write};

use serde::ser::{Serialize, Serializer};
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};

use super::cell::Cell;
use super::column::Column;
use super::control::is_harmful;
use super::format::Format;
use super::model::Report;
use crate::base::error::Result;
use crate::base::interrupt;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    write_part(report, true, out)?;
    write_end(out)
}

/// Some of the rows, with the bracket that opens the array or else the comma that goes on with it.
pub(super) fn write_part(report: &Report, is_start: bool, out: &mut dyn Write) -> Result<()> {
    let columns = &report.columns_in(Format::Json);
    // serde_json writes a few bytes at a time, which is slow through a `dyn Write`.
    let mut buffer = BufWriter::new(out);
    if is_start {
        buffer.write_all(b"[")?;
    }
    for (index, cells) in report.rows.iter().enumerate() {
        interrupt::check()?;
        if index > 0 || !is_start {
            buffer.write_all(b",")?;
        }
        let mut json = serde_json::Serializer::with_formatter(&mut buffer, ReportFormatter);
        let row = JsonRow { columns, cells };
        row.serialize(&mut json).map_err(io::Error::from)?;
    }
    buffer.into_inner().map_err(io::Error::from)?;
    Ok(())
}

pub(super) fn write_end(out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "]")?)
}

struct JsonRow<'a> {
    columns: &'a [(usize, &'a Column)],
    cells: &'a [Cell],
}

impl Serialize for JsonRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let columns = self.columns.iter();
        let fields = columns.map(|&(index, column)| (&column.key, JsonCell(&self.cells[index])));
        serializer.collect_map(fields)
    }
}

struct JsonCell<'a>(&'a Cell);

impl Serialize for JsonCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.value() {
            Cell::Null => serializer.serialize_none(),
            Cell::Text(text) => serializer.serialize_str(text),
            Cell::Whole(number) => serializer.serialize_i64(*number),
            Cell::Bool(truth) => serializer.serialize_bool(*truth),
            Cell::List(items) => serializer.collect_seq(items.iter().map(JsonCell)),
            // serde has no exact decimals, and as a float `5.00` would become `5.0`. So the digits
            // are passed as bytes, which `ReportFormatter` writes as they are.
            decimal => serializer.serialize_bytes(decimal.for_programs().as_bytes()),
        }
    }
}

/// Compact JSON with exact decimals. It escapes more than JSON asks, so that the result is harmless
/// on a terminal and is one line to every reader.
struct ReportFormatter;

impl Formatter for ReportFormatter {
    fn write_byte_array<W>(&mut self, out: &mut W, digits: &[u8]) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        out.write_all(digits)
    }

    /// Is given the parts of a string that JSON would let stand.
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        if !fragment.contains(needs_extra_escape) {
            return out.write_all(fragment.as_bytes());
        }
        for character in fragment.chars() {
            if needs_extra_escape(character) {
                write!(out, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(out, "{character}")?;
            }
        }
        Ok(())
    }

    /// Of the control characters, only a tab and a line feed are written in their short forms.
    fn write_char_escape<W>(&mut self, out: &mut W, escape: CharEscape) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        let escape = match escape {
            CharEscape::Backspace => CharEscape::AsciiControl(0x08),
            CharEscape::FormFeed => CharEscape::AsciiControl(0x0c),
            CharEscape::CarriageReturn => CharEscape::AsciiControl(b'\r'),
            other => other,
        };
        CompactFormatter.write_char_escape(out, escape)
    }
}

fn needs_extra_escape(character: char) -> bool {
    const LINE_SEPARATOR: char = '\u{2028}';
    const PARAGRAPH_SEPARATOR: char = '\u{2029}';
    is_harmful(character) || matches!(character, LINE_SEPARATOR | PARAGRAPH_SEPARATOR)
}
