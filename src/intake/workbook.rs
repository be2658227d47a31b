//! A sheet of an xlsx, xls or ods workbook as tab-separated text, a line a row, so that every importer reads workbooks.

use std::io::{self, Cursor, Read};

use calamine::{CellErrorType, Data, Reader, SheetType, SheetVisible, Sheets};
use chrono::NaiveTime;

use super::{decode, formula, ledger};
use crate::error::{Error, Result};
use crate::{interrupt, limits, names};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) fn is_one(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

/// The named sheet, or else the first visible one that holds anything.
pub(super) fn as_text(file: &str, bytes: &[u8], wanted: Option<&str>) -> Result<String> {
    if bytes.starts_with(ZIP) {
        check_unpacked_size(bytes)?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())?;
    if let Some(wanted) = wanted {
        let sheets = workbook.sheet_names();
        let sheet = sheets.iter().find(|sheet| names::key(sheet) == names::key(wanted)).ok_or_else(|| {
            Error::new(format!("there is no sheet named \"{wanted}\""))
                .hint(format!("it has {}", names::listed(&sheets, "and")))
        })?;
        return sheet_text(&mut workbook, sheet);
    }
    let shown = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let mut filled = Vec::new();
    for sheet in shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let text = sheet_text(&mut workbook, &sheet)?;
        if !text.is_empty() {
            filled.push((sheet, text));
        }
        if let [(first, _), (second, _)] = &filled[..] {
            ledger::warn(
                file,
                &format!("only the sheet \"{first}\" was read; --sheet names another, such as \"{second}\""),
            );
            break;
        }
    }
    Ok(filled.into_iter().next().map(|(_, text)| text).unwrap_or_default())
}

fn unreadable() -> Error {
    decode::not_text("it is not a workbook that can be read: it may be another kind of document, damaged or locked")
}

/// By unpacking, since the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let mut room = limits::UNPACKED_WORKBOOK.most as u64;
    for index in 0..archive.len() {
        interrupt::check()?;
        let part = archive.by_index(index).map_err(|_| unreadable())?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|_| unreadable())?;
        room = room.checked_sub(size).ok_or_else(|| limits::UNPACKED_WORKBOOK.exceeded())?;
    }
    let mut content = String::new();
    if archive.by_name("content.xml").is_ok_and(|mut part| part.read_to_string(&mut content).is_ok()) {
        check_repeats(&content)?;
    }
    Ok(())
}

/// An ods file may say that a cell or a row repeats, and the reader makes every copy.
fn check_repeats(content: &str) -> Result<()> {
    let repeats = |element: &str, attribute: &str| {
        let count = element.split('>').next()?.split_once(attribute)?.1.get(1..)?;
        count.split(['"', '\'']).next()?.parse::<usize>().ok()
    };
    let mut bytes = 0_usize;
    for sheet in content.split("<table:table ").skip(1) {
        let (mut rows, mut width) = (0_usize, 0);
        for row in sheet.split("<table:table-row").skip(1) {
            let (copies, mut columns) = (repeats(row, "number-rows-repeated=").unwrap_or(1), 0_usize);
            rows = rows.saturating_add(copies);
            for cell in row.split("<table:table-cell").skip(1) {
                let across = repeats(cell, "number-columns-repeated=").unwrap_or(1);
                columns = columns.saturating_add(across);
                if cell.contains("value-type") || cell.contains("<text:p") {
                    width = columns.max(width);
                    bytes = bytes.saturating_add(cell.len().saturating_mul(across).saturating_mul(copies));
                    limits::WORKBOOK_CELLS.check(rows.saturating_mul(width))?;
                    limits::UNPACKED_WORKBOOK.check(bytes)?;
                }
            }
        }
    }
    Ok(())
}

fn sheet_text(workbook: &mut Workbook<'_>, sheet: &str) -> Result<String> {
    let mut grid = Grid::default();
    if let Sheets::Xlsx(xlsx) = workbook {
        // Cell by cell: a range would set aside room for every empty cell up to a stray one far away.
        let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(|_| unreadable())?;
        while let Some(cell) = cells.next_cell().map_err(|_| unreadable())? {
            let (row, column) = cell.get_position();
            grid.put(row as usize, column as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(sheet).map_err(|_| unreadable())?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            grid.put(top as usize + row, left as usize + column, value)?;
        }
    }
    Ok(grid.finish())
}

#[derive(Default)]
struct Grid {
    lines: Vec<(String, usize)>,
    width: usize,
    bytes: usize,
}

impl Grid {
    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<()> {
        let text = cell_text(value);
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
        let gap = column.checked_sub(*at).filter(|&gap| gap > 0 || line.is_empty()).ok_or_else(unreadable)?;
        line.extend(std::iter::repeat_n('\t', gap));
        line.push_str(&text);
        *at = column;
        Ok(())
    }

    /// Rows are padded to one width, as a spreadsheet saves them.
    fn finish(self) -> String {
        let padded = |(line, at): (String, usize)| {
            let padding = if line.is_empty() { 0 } else { self.width - 1 - at };
            line + &"\t".repeat(padding) + "\n"
        };
        self.lines.into_iter().map(padded).collect()
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        Data::Empty => String::new(),
        Data::String(text) => {
            let text = formula::guard(text.trim()).replace("\r\n", " ").replace(['\n', '\r', '\t'], " ");
            if text.starts_with('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
        }
        // Fifteen digits, as a spreadsheet shows them: 0.1 + 0.2 is 0.3.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as i64;
            format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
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
