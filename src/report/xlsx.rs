//! A report as a workbook. Text is written as text, so a spreadsheet never runs it.

use std::io::Write;

use rust_xlsxwriter::{Workbook, XlsxError};

use super::{Cell, Format, Report};
use crate::base::error::{Error, Result};
use crate::base::interrupt;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let bytes = workbook(report).map_err(|error| {
        Error::new(format!("the result does not fit in a workbook: {error}"))
            .hint("write it as .csv instead")
    })?;
    interrupt::check()?;
    Ok(out.write_all(&bytes)?)
}

fn workbook(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let bold = rust_xlsxwriter::Format::new().set_bold();
    for (position, (at, column)) in report.columns_in(Format::Xlsx).into_iter().enumerate() {
        let x = u16::try_from(position).map_err(|_| XlsxError::RowColumnLimitError)?;
        sheet.write_string_with_format(0, x, &column.key, &bold)?;
        for (y, row) in (1..)
            .zip(&report.rows)
            .take_while(|_| !interrupt::requested())
        {
            match (row[at].value(), row[at].number()) {
                (Cell::Null, _) => continue,
                (_, Some(number)) => sheet.write_number(y, x, number)?,
                (Cell::Bool(truth), _) => sheet.write_boolean(y, x, *truth)?,
                (text, _) => sheet.write_string(y, x, text.for_programs())?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    workbook.save_to_buffer()
}
