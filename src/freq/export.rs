//! Reports as one table that imports again: a row for each item, with its report's particulars.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;

use super::store::Origin;
use super::{Accents, Counts, Tally, Unit};
use crate::error::{Error, Result};
use crate::intake::{Row, Separator, Source};
use crate::{clock, names};

pub const COLUMNS: [&str; 9] =
    ["report", "version", "source", "bytes", "counted_at", "folded", "unit", "item", "frequency"];
/// Leaves room to add them all up.
const LARGEST_NUMBER: u64 = 1 << 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exported {
    pub name: String,
    pub version: u32,
    pub origin: Origin,
    pub counts: Counts,
}

impl Exported {
    /// Each row's unit, item and frequency. The other columns are the same in all of them.
    pub fn rows(&self) -> impl Iterator<Item = (Unit, &str, u64)> {
        let tallies = self.counts.tallies.iter();
        tallies.flat_map(|tally| tally.in_usual_order().into_iter().map(|(item, count)| (tally.unit(), item, count)))
    }
}

/// A report's rows so far.
type Gathered = BTreeMap<Unit, Vec<(String, u64)>>;

fn is_heading(row: &Row) -> bool {
    row.filled_width() == COLUMNS.len()
        && row.cells().zip(COLUMNS).all(|(cell, column)| names::key(cell).replace(' ', "_") == column)
}

/// What divides the cells, if the file is an export.
pub fn separator(source: &Source) -> Result<Option<Separator>> {
    let names_the_columns = |line: &str| line.to_lowercase().contains("frequency");
    let Some(separator) =
        source.separator()?.filter(|_| source.head().is_ok_and(|head| head.lines().take(5).any(names_the_columns)))
    else {
        return Ok(None);
    };
    Ok(source.first_rows(separator, 5)?.iter().any(is_heading).then_some(separator))
}

pub fn read(source: &Source, separator: Separator) -> Result<Vec<Exported>> {
    let mut reports: Vec<(Exported, Gathered)> = Vec::new();
    let mut places = BTreeMap::new();
    let mut rows = source.rows(separator)?;
    while rows.next_row()?.is_some_and(|row| !is_heading(row)) {}
    while let Some(row) = rows.next_row()? {
        if row.filled_width() == 0 {
            continue;
        }
        let mut take = || -> Result<()> {
            let place = *places.entry((names::key(row.get(0)), number(row, 1)?)).or_insert(reports.len());
            if place == reports.len() {
                reports.push((particulars(row)?, BTreeMap::new()));
            }
            let unit =
                Unit::named(row.get(6)).ok_or_else(|| Error::new(format!("\"{}\" is not a unit", row.get(6))))?;
            let item = if unit == Unit::Words { row.get(7).to_lowercase() } else { row.get(7).to_owned() };
            reports[place].1.entry(unit).or_default().push((item, number(row, 8)?));
            Ok(())
        };
        take().map_err(|error| error.in_file(source.name()).at_line(row.line))?;
    }
    let finish = |(mut report, mut units): (Exported, Gathered)| {
        units.entry(Unit::Letters).or_default();
        report.counts.tallies = units.into_iter().map(|(unit, counts)| Tally::new(unit, counts)).collect();
        report
    };
    let mut reports: Vec<Exported> = reports.into_iter().map(finish).collect();
    reports.sort_by_key(|report| report.version);
    Ok(reports)
}

fn number(row: &Row, column: usize) -> Result<u64> {
    let (text, what) = (row.get(column), COLUMNS[column]);
    let number = text.parse().ok().filter(|&number| number <= LARGEST_NUMBER);
    number.ok_or_else(|| Error::new(format!("\"{text}\" is not a whole number, as {what} must be")))
}

fn particulars(row: &Row) -> Result<Exported> {
    let stamp = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M"]
        .iter()
        .find_map(|form| NaiveDateTime::parse_from_str(row.get(4), form).ok());
    let counted_at = match stamp {
        Some(stamp) => stamp.to_string(),
        None if row.get(4).is_empty() => clock::stamp(),
        None => return Err(Error::new(format!("\"{}\" is not a time such as 2026-09-30 14:05:00", row.get(4)))),
    };
    let accents = match row.get(5).to_lowercase().as_str() {
        "true" | "yes" | "1" => Accents::Folded,
        "false" | "no" | "0" | "" => Accents::Kept,
        other => return Err(Error::new(format!("\"{other}\" is not true or false, as folded must be"))),
    };
    Ok(Exported {
        name: names::given("report", row.get(0))?,
        version: u32::try_from(number(row, 1)?).unwrap_or(u32::MAX),
        origin: Origin { source: row.get(2).to_owned(), bytes: number(row, 3)?, counted_at },
        counts: Counts { accents, tallies: Vec::new() },
    })
}
