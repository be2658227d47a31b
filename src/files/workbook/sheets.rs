//! Choosing a workbook's sheet, and reading its cells with calamine.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, DataType, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::archive;
use super::cell::{NumberStyle, cell_text};
use super::damage::unreadable;
use super::grid::{Position, SheetGrid};
use super::ods::PercentCells;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names;
use crate::files::ledger::{Concern, Ledger};

/// How an xlsx or ods file starts.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether a file starts as a workbook does.
pub fn has_signature(start: &[u8]) -> bool {
    start.starts_with(ZIP_SIGNATURE) || start.starts_with(XLS_SIGNATURE)
}

/// The named sheet, or else the first visible one that holds anything.
pub fn as_text(file: &str, bytes: &[u8], sheet: Option<&str>, ledger: &Ledger) -> Result<String> {
    let mut workbook = Workbook::open(file, bytes, ledger)?;
    match sheet {
        Some(typed) => workbook.named_sheet(typed),
        None => workbook.first_filled_sheet(),
    }
}

struct Workbook<'a> {
    file: &'a str,
    ledger: &'a Ledger,
    sheets: Sheets<Cursor<&'a [u8]>>,
    /// For each sheet, if it is an ods workbook.
    percents: Vec<PercentCells>,
}

impl<'a> Workbook<'a> {
    fn open(file: &'a str, bytes: &'a [u8], ledger: &'a Ledger) -> Result<Self> {
        let percents = if bytes.starts_with(ZIP_SIGNATURE) {
            archive::survey(bytes)?
        } else {
            Vec::new()
        };
        let sheets =
            calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())?;
        Ok(Self {
            file,
            ledger,
            sheets,
            percents,
        })
    }

    fn named_sheet(&mut self, typed: &str) -> Result<String> {
        let key = names::key(typed);
        let sheets = self.sheets.sheet_names();
        let Some(sheet) = sheets.iter().find(|sheet| names::key(sheet) == key) else {
            let cause = format!("there is no sheet named \"{typed}\"");
            let hint = format!("it has {}", names::listed(&sheets, "and"));
            return Err(Error::of(ErrorKind::NoSuchSheet, cause).hint(hint));
        };
        self.sheet_text(sheet)
    }

    /// Warns if a later sheet holds something too.
    fn first_filled_sheet(&mut self) -> Result<String> {
        let mut unread = self.visible_sheets().into_iter();
        let Some((first, text)) = self.next_filled(&mut unread)? else {
            return Ok(String::new());
        };
        if let Some((second, _)) = self.next_filled(&mut unread)? {
            let warning = format!(
                "only the sheet \"{first}\" was read; --sheet names another, such as \"{second}\""
            );
            self.ledger.warn(self.file, Concern::UnreadSheets, warning);
        }
        Ok(text)
    }

    fn visible_sheets(&self) -> Vec<String> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// The name and text of the next of these sheets that holds anything.
    fn next_filled(
        &mut self,
        sheets: &mut impl Iterator<Item = String>,
    ) -> Result<Option<(String, String)>> {
        for sheet in sheets {
            let text = self.sheet_text(&sheet)?;
            if !text.is_empty() {
                return Ok(Some((sheet, text)));
            }
        }
        Ok(None)
    }

    fn sheet_text(&mut self, sheet: &str) -> Result<String> {
        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            return xlsx_text(xlsx, sheet);
        }
        let cells = self
            .sheets
            .worksheet_range(sheet)
            .map_err(|_| unreadable())?;
        let percents = self.percents_of(sheet);
        let text = range_text(&cells, percents)?;
        if percents.is_none() && has_column_of_fractions(&cells) {
            let warning = "in an xls workbook 85% can only be read as 0.85; \
                           if it has percents, save it as xlsx";
            self.ledger
                .warn(self.file, Concern::UnseenPercents, warning.to_owned());
        }
        Ok(text)
    }

    fn percents_of(&self, sheet: &str) -> Option<&PercentCells> {
        let sheets = self.sheets.sheet_names();
        let index = sheets.iter().position(|name| name == sheet)?;
        self.percents.get(index)
    }
}

/// Reads cell by cell: a range would set aside room for every empty cell up to a far stray one.
fn xlsx_text(xlsx: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<String> {
    let mut cells = xlsx
        .worksheet_cells_reader(sheet)
        .map_err(|_| unreadable())?;
    let styles: Vec<NumberStyle> = cells
        .styles()
        .iter()
        .map(|style| match &style.number_format {
            Some(format) => NumberStyle::of_format(&format.format_code),
            None => NumberStyle::Plain,
        })
        .collect();

    let mut grid = SheetGrid::default();
    while let Some((cell, style_id)) = cells.next_cell_with_style_id().map_err(|_| unreadable())? {
        let (row, column) = cell.get_position();
        let position = Position {
            row: row as usize,
            column: column as usize,
        };
        let style = styles.get(style_id).copied().unwrap_or(NumberStyle::Plain);
        let value = Data::from(cell.get_value().clone());
        grid.put(position, &cell_text(&value, style))?;
    }
    Ok(grid.into_text())
}

/// A sheet of an ods or xls workbook.
fn range_text(cells: &Range<Data>, percents: Option<&PercentCells>) -> Result<String> {
    let (top, left) = cells.start().unwrap_or_default();
    let mut grid = SheetGrid::default();
    for (row, column, value) in cells.used_cells() {
        let position = Position {
            row: top as usize + row,
            column: left as usize + column,
        };
        let style = match percents {
            Some(percents) if percents.contains(&position) => NumberStyle::Percent,
            _ => NumberStyle::Plain,
        };
        grid.put(position, &cell_text(value, style))?;
    }
    Ok(grid.into_text())
}

/// Whether most numbers of some column lie between 0 and 1, as percents would.
fn has_column_of_fractions(cells: &Range<Data>) -> bool {
    // For each column, how many more of its numbers are fractions than are not.
    let mut leads: HashMap<usize, i64> = HashMap::new();
    for (_, column, value) in cells.used_cells() {
        if let Some(number) = value.get_float() {
            let is_fraction = 0.0 < number && number < 1.0;
            *leads.entry(column).or_default() += if is_fraction { 1 } else { -1 };
        }
    }
    leads.values().any(|&lead| lead > 0)
}
