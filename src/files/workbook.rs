//! A sheet of an xlsx, xls or ods workbook as tab-separated text, a line a row, so that every importer reads workbooks.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use calamine::{CellErrorType, Data, Reader, SheetType, SheetVisible, Sheets};
use chrono::NaiveTime;

use super::{Ledger, decode, ods};
use crate::base::decimal::to_fifteen_digits;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::{formula, interrupt, limits, names};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) fn is_one(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

/// The named sheet, or else the first visible one that holds anything.
pub(super) fn as_text(
    file: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    ledger: &Ledger,
) -> Result<String> {
    let percents = if bytes.starts_with(ZIP) {
        survey_archive(bytes)?
    } else {
        Vec::new()
    };
    let sheets =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let mut workbook = Book {
        file,
        ledger,
        sheets,
        percents,
    };
    if let Some(wanted) = wanted {
        let sheets = workbook.sheets.sheet_names();
        let sheet = sheets
            .iter()
            .find(|sheet| names::key(sheet) == names::key(wanted))
            .ok_or_else(|| {
                Error::of(
                    ErrorKind::NoSuchSheet,
                    format!("there is no sheet named \"{wanted}\""),
                )
                .hint(format!("it has {}", names::listed(&sheets, "and")))
            })?;
        return workbook.sheet_text(sheet);
    }
    let shown = workbook.sheets.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let mut filled = Vec::new();
    for sheet in shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let text = workbook.sheet_text(&sheet)?;
        if !text.is_empty() {
            filled.push((sheet, text));
        }
        if let [(first, _), (second, _)] = &filled[..] {
            ledger.warn(
                file,
                &format!(
                    "only the sheet \"{first}\" was read; --sheet names another, such as \"{second}\""
                ),
            );
            break;
        }
    }
    Ok(filled
        .into_iter()
        .next()
        .map(|(_, text)| text)
        .unwrap_or_default())
}

fn unreadable() -> Error {
    decode::other_format(
        "it is not a workbook that can be read: it may be another kind of document, damaged or locked",
    )
}

/// Checks the size by unpacking, since the sizes that an archive declares may be false.
fn survey_archive(bytes: &[u8]) -> Result<Vec<ods::Percents>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let mut room = limits::UNPACKED_WORKBOOK.most as u64;
    for index in 0..archive.len() {
        interrupt::check()?;
        let part = archive.by_index(index).map_err(|_| unreadable())?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|_| unreadable())?;
        room = room
            .checked_sub(size)
            .ok_or_else(|| limits::UNPACKED_WORKBOOK.exceeded())?;
    }
    let mut content = String::new();
    if let Ok(mut part) = archive.by_name("content.xml") {
        part.read_to_string(&mut content)
            .map_err(|_| unreadable())?;
    }
    ods::survey(&content)
}

/// How a cell's format changes what its number means to the person who typed it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    AsItIs,
    Percent,
    /// With leading zeros up to this width, as ids often are.
    Padded(usize),
}

impl Shown {
    fn by(format: &str) -> Self {
        // Quoted or escaped, a percent sign is only a label.
        let is_percent = format
            .split('"')
            .step_by(2)
            .any(|part| part.replace(r"\%", "").contains('%'));
        match format.len() {
            _ if is_percent => Self::Percent,
            width @ 2..=20 if format.bytes().all(|byte| byte == b'0') => Self::Padded(width),
            _ => Self::AsItIs,
        }
    }
}

struct Book<'a> {
    file: &'a str,
    ledger: &'a Ledger,
    sheets: Sheets<Cursor<&'a [u8]>>,
    /// For each sheet, if it is an ods workbook.
    percents: Vec<ods::Percents>,
}

impl Book<'_> {
    fn sheet_text(&mut self, sheet: &str) -> Result<String> {
        let mut grid = Grid::default();
        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            // Cell by cell: a range would set aside room for every empty cell up to a stray one far away.
            let mut cells = xlsx
                .worksheet_cells_reader(sheet)
                .map_err(|_| unreadable())?;
            let formats = cells.styles().iter().map(|style| {
                style
                    .number_format
                    .as_ref()
                    .map_or("", |it| &it.format_code)
            });
            let styles: Vec<Shown> = formats.map(Shown::by).collect();
            while let Some((cell, style)) =
                cells.next_cell_with_style_id().map_err(|_| unreadable())?
            {
                let ((row, column), shown) = (
                    cell.get_position(),
                    styles.get(style).copied().unwrap_or(Shown::AsItIs),
                );
                grid.put(
                    row as usize,
                    column as usize,
                    cell_text(&cell.get_value().clone().into(), shown),
                )?;
            }
            return Ok(grid.finish());
        }
        let percents = self
            .sheets
            .sheet_names()
            .iter()
            .position(|name| name == sheet)
            .and_then(|at| self.percents.get(at));
        let range = self
            .sheets
            .worksheet_range(sheet)
            .map_err(|_| unreadable())?;
        let ((top, left), mut fractions) = (
            range.start().unwrap_or_default(),
            HashMap::<usize, (usize, usize)>::new(),
        );
        for (row, column, value) in range.used_cells() {
            let (row, column) = (top as usize + row, left as usize + column);
            let is_percent = percents.is_some_and(|percents| percents.contains(&(row, column)));
            grid.put(
                row,
                column,
                cell_text(
                    value,
                    if is_percent {
                        Shown::Percent
                    } else {
                        Shown::AsItIs
                    },
                ),
            )?;
            if let Some(number) = calamine::DataType::get_float(value) {
                let (below_one, all) = fractions.entry(column).or_default();
                (*below_one, *all) = (
                    *below_one + usize::from(number > 0.0 && number < 1.0),
                    *all + 1,
                );
            }
        }
        if percents.is_none()
            && fractions
                .values()
                .any(|(below_one, all)| below_one * 2 > *all)
        {
            self.ledger.warn(
                self.file,
                "in an xls workbook 85% can only be read as 0.85; if it has percents, save it as xlsx",
            );
        }
        Ok(grid.finish())
    }
}

#[derive(Default)]
struct Grid {
    lines: Vec<(String, usize)>,
    width: usize,
    bytes: usize,
}

impl Grid {
    fn put(&mut self, row: usize, column: usize, text: String) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.width = self.width.max(column + 1);
        self.bytes += text.len();
        limits::ROWS.check(row + 1)?;
        limits::UNPACKED_WORKBOOK.check(self.bytes)?;
        if row >= self.lines.len() {
            interrupt::check()?;
            self.lines.resize(row + 1, Default::default());
        }
        limits::WORKBOOK_CELLS.check(self.lines.len().saturating_mul(self.width))?;
        let (line, at) = &mut self.lines[row];
        let gap = column
            .checked_sub(*at)
            .filter(|&gap| gap > 0 || line.is_empty())
            .ok_or_else(unreadable)?;
        line.extend(std::iter::repeat_n('\t', gap));
        line.push_str(&text);
        *at = column;
        Ok(())
    }

    /// Rows are padded to one width, as a spreadsheet saves them.
    fn finish(self) -> String {
        let padded = |(line, at): (String, usize)| {
            let padding = if line.is_empty() {
                0
            } else {
                self.width - 1 - at
            };
            line + &"\t".repeat(padding) + "\n"
        };
        self.lines.into_iter().map(padded).collect()
    }
}

fn cell_text(value: &Data, shown: Shown) -> String {
    match value {
        Data::Empty => String::new(),
        Data::String(text) => {
            let text = formula::guard(text.trim())
                .replace("\r\n", " ")
                .replace(['\n', '\r', '\t'], " ");
            if text.starts_with('"') {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text
            }
        }
        Data::Int(number) => cell_text(&Data::Float(*number as f64), shown),
        Data::Float(number) => match shown {
            Shown::AsItIs => to_fifteen_digits(*number).to_string(),
            Shown::Percent => format!("{}%", to_fifteen_digits(number * 100.0)),
            Shown::Padded(width) => format!("{:0width$}", to_fifteen_digits(*number)),
        },
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as i64;
            format!(
                "{:02}:{:02}:{:02}",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            )
        }
        Data::DateTime(moment) => match moment.as_datetime() {
            Some(moment) if moment.time() == NaiveTime::MIN => moment.date().to_string(),
            Some(moment) => moment.format("%Y-%m-%d %H:%M:%S").to_string(),
            None => moment.to_string(),
        },
        Data::Error(CellErrorType::GettingData) => "#N/A".into(),
        other => other.to_string(),
    }
}
