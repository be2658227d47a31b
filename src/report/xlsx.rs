//! A report as a workbook. Text is written as text, so a spreadsheet never runs it.

use std::io::Write;

use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};

use super::cell::Cell;
use super::format::Format;
use super::model::Report;
use crate::base::error::{Error, Result};
use crate::base::interrupt;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let bytes = workbook_bytes(report).map_err(|error| {
        Error::new(format!("the result does not fit in a workbook: {error}"))
            .hint("write it as .csv instead")
    })?;
    interrupt::check()?;
    Ok(out.write_all(&bytes)?)
}

/// After Ctrl-C the workbook is short of rows, so the caller must check for that.
fn workbook_bytes(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let bold = rust_xlsxwriter::Format::new().set_bold();
    let columns = report.columns_in(Format::Xlsx);
    for (position, (index, column)) in columns.into_iter().enumerate() {
        let sheet_column = u16::try_from(position).map_err(|_| XlsxError::RowColumnLimitError)?;
        sheet.write_string_with_format(0, sheet_column, &column.key, &bold)?;
        for (sheet_row, row) in (1..).zip(&report.rows) {
            if interrupt::requested() {
                break;
            }
            write_cell(sheet, sheet_row, sheet_column, &row[index])?;
        }
    }
    // The header stays in view when the sheet is scrolled.
    sheet.set_freeze_panes(1, 0)?;
    sheet.autofit();
    workbook.save_to_buffer()
}

fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, cell: &Cell) -> Result<(), XlsxError> {
    if let Some(number) = cell.number() {
        sheet.write_number(row, column, number)?;
        return Ok(());
    }
    match cell.value() {
        Cell::Null => return Ok(()),
        Cell::Bool(truth) => sheet.write_boolean(row, column, *truth)?,
        text => sheet.write_string(row, column, text.for_programs())?,
    };
    Ok(())
}
