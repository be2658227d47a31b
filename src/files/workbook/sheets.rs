//! Choosing a workbook's sheet, and reading its cells with calamine.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use calamine::{Data, DataRef, DataType, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::archive;
use super::cell::{NumberStyle, cell_text};
use super::damage::unreadable;
use super::grid::{MergedCells, Position, SheetGrid, column_letters};
use super::ods::OdsSheet;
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

#[derive(Default)]
pub struct SheetText {
    pub name: String,
    pub text: String,
    /// In order of their first rows.
    pub merged: Vec<MergedCells>,
    /// Of what the text cannot show. They are given only if the sheet is chosen.
    warnings: Vec<(Concern, String)>,
}

impl SheetText {
    pub fn give_warnings(&mut self, file: &str, ledger: &Ledger) {
        for (concern, warning) in self.warnings.drain(..) {
            ledger.warn(file, concern, warning);
        }
    }
}

pub struct Workbook<'a> {
    sheets: Sheets<Cursor<&'a [u8]>>,
    /// For each sheet, if it is an ods workbook.
    ods: Vec<OdsSheet>,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let ods = if bytes.starts_with(ZIP_SIGNATURE) {
            archive::survey(bytes)?
        } else {
            Vec::new()
        };
        let sheets =
            calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())?;
        Ok(Self { sheets, ods })
    }

    /// The named sheet, or else the first visible one that holds anything.
    pub fn one_sheet(&mut self, typed: Option<&str>) -> Result<SheetText> {
        let Some(typed) = typed else {
            return self.first_filled_sheet();
        };
        match self.sheet_named(typed) {
            Some(sheet) => self.sheet_text(&sheet),
            None => Err(self.no_such_sheet(typed)),
        }
    }

    /// The sheet of this name, or else those that hold anything among the ones that it lists: names
    /// or patterns, with commas between.
    pub fn sheets_fitting(&mut self, typed: &str) -> Result<Vec<SheetText>> {
        if let Some(sheet) = self.sheet_named(typed) {
            return Ok(vec![self.sheet_text(&sheet)?]);
        }
        let mut chosen: Vec<String> = Vec::new();
        for pattern in typed.split(',') {
            let mut fitting = self.visible_sheets();
            fitting.retain(|sheet| names::fits(pattern, sheet));
            if fitting.is_empty() {
                return Err(self.no_such_sheet(pattern));
            }
            fitting.retain(|sheet| !chosen.contains(sheet));
            chosen.extend(fitting);
        }
        let mut unread = chosen.into_iter();
        let mut filled = Vec::new();
        while let Some(sheet) = self.next_filled(&mut unread)? {
            filled.push(sheet);
        }
        Ok(filled)
    }

    fn sheet_named(&self, typed: &str) -> Option<String> {
        let key = names::key(typed);
        let mut sheets = self.sheets.sheet_names().into_iter();
        sheets.find(|sheet| names::key(sheet) == key)
    }

    fn no_such_sheet(&self, typed: &str) -> Error {
        let cause = format!("there is no sheet named \"{typed}\"");
        let sheets = names::listed(&self.sheets.sheet_names(), "and");
        Error::of(ErrorKind::NoSuchSheet, cause).hint(format!("it has {sheets}"))
    }

    /// Warns if a later sheet holds something too.
    fn first_filled_sheet(&mut self) -> Result<SheetText> {
        let mut unread = self.visible_sheets().into_iter();
        let Some(mut first) = self.next_filled(&mut unread)? else {
            return Ok(SheetText::default());
        };
        if let Some(second) = self.next_filled(&mut unread)? {
            let warning = format!(
                "only the sheet \"{}\" was read; --sheet names another, such as \"{}\"",
                first.name, second.name
            );
            first.warnings.push((Concern::UnreadSheets, warning));
        }
        Ok(first)
    }

    fn visible_sheets(&self) -> Vec<String> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// The next of these sheets that holds anything.
    fn next_filled(
        &mut self,
        names: &mut impl Iterator<Item = String>,
    ) -> Result<Option<SheetText>> {
        for name in names {
            let sheet = self.sheet_text(&name)?;
            if !sheet.text.is_empty() {
                return Ok(Some(sheet));
            }
        }
        Ok(None)
    }

    fn sheet_text(&mut self, name: &str) -> Result<SheetText> {
        let mut sheet = SheetText {
            name: name.to_owned(),
            merged: self.merged_cells(name)?,
            ..SheetText::default()
        };
        sheet.merged.sort_by_key(|merged| merged.lines.start);

        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            sheet.text = xlsx_text(xlsx, name)?;
            if let Some(warning) = unworked_formulas(xlsx, name)? {
                sheet.warnings.push((Concern::UnworkedFormulas, warning));
            }
            return Ok(sheet);
        }
        let cells = self
            .sheets
            .worksheet_range(name)
            .map_err(|_| unreadable())?;
        let percents = self.ods_sheet(name).map(|ods| &ods.percents);
        sheet.text = range_text(&cells, percents)?;
        if percents.is_none() && has_column_of_fractions(&cells) {
            let warning = "in an xls workbook 85% can only be read as 0.85; \
                           if it has percents, save it as xlsx";
            sheet
                .warnings
                .push((Concern::UnseenPercents, warning.to_owned()));
        }
        Ok(sheet)
    }

    fn merged_cells(&mut self, name: &str) -> Result<Vec<MergedCells>> {
        if let Some(ods) = self.ods_sheet(name) {
            return Ok(ods.merged.clone());
        }
        let regions = match &mut self.sheets {
            Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(name).ok(),
            Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(name).ok(),
            _ => Some(Vec::new()),
        };
        let regions = regions.ok_or_else(unreadable)?;
        Ok(regions.into_iter().map(MergedCells::from).collect())
    }

    fn ods_sheet(&self, name: &str) -> Option<&OdsSheet> {
        let sheets = self.sheets.sheet_names();
        let index = sheets.iter().position(|sheet| sheet == name)?;
        self.ods.get(index)
    }
}

/// A warning of formulas with no stored result, which a script that writes workbooks leaves.
fn unworked_formulas(xlsx: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Option<String>> {
    const MOST_NAMED: usize = 6;
    let mut cells = xlsx
        .worksheet_cells_reader(sheet)
        .map_err(|_| unreadable())?;
    let mut named = Vec::new();
    let mut count = 0;
    while let Some(cell) = cells.next_cell_with_formula().map_err(|_| unreadable())? {
        if cell.formula.is_none() || cell.value != DataRef::Empty {
            continue;
        }
        count += 1;
        if count <= MOST_NAMED {
            let (row, column) = cell.pos;
            named.push(format!("{}{}", column_letters(column as usize), row + 1));
        }
    }
    if count > MOST_NAMED {
        named.push(format!("{} more", names::grouped(count - MOST_NAMED)));
    }
    if count == 0 {
        return Ok(None);
    }
    Ok(Some(format!(
        "a formula with no stored result was read as a blank, in {}; \
         open the file in a spreadsheet and save it, and it will have one",
        names::listed(&named, "and")
    )))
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
fn range_text(cells: &Range<Data>, percents: Option<&HashSet<Position>>) -> Result<String> {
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
