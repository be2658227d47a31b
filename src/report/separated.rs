//! A report as CSV or TSV, with text guarded so that a spreadsheet will not run it as a formula.

use std::io::{self, Write};

use super::cell::Cell;
use super::column::Column;
use super::format::Format;
use super::model::Report;
use crate::base::error::Result;
use crate::base::{formula, interrupt};

type CsvWriter<'a> = csv::Writer<&'a mut dyn Write>;

pub(super) fn write(report: &Report, separator: u8, out: &mut dyn Write) -> Result<()> {
    write_part(report, separator, true, out)
}

/// Some of the rows. The header comes only at the start.
pub(super) fn write_part(
    report: &Report,
    separator: u8,
    is_start: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let columns = report.columns_in(Format::Csv);
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(out);
    if is_start {
        write_header(&mut writer, &columns).map_err(into_io_error)?;
    }
    for row in &report.rows {
        interrupt::check()?;
        write_row(&mut writer, row, &columns).map_err(into_io_error)?;
    }
    Ok(writer.flush()?)
}

fn write_header(writer: &mut CsvWriter, columns: &[(usize, &Column)]) -> csv::Result<()> {
    for (_, column) in columns {
        writer.write_field(formula::guard(&column.key).as_bytes())?;
    }
    end_line(writer)
}

fn write_row(
    writer: &mut CsvWriter,
    row: &[Cell],
    columns: &[(usize, &Column)],
) -> csv::Result<()> {
    for &(index, _) in columns {
        let cell = &row[index];
        let text = cell.for_programs();
        // A guard would turn a negative number into text.
        if cell.is_number() {
            writer.write_field(text.as_bytes())?;
        } else {
            writer.write_field(formula::guard(&text).as_bytes())?;
        }
    }
    end_line(writer)
}

fn end_line(writer: &mut CsvWriter) -> csv::Result<()> {
    writer.write_record(None::<&[u8]>)
}

/// The csv crate's own conversion would hide a closed pipe.
fn into_io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
