//! Reports as one table that imports again: a row for each item, with its report's particulars.

use std::collections::BTreeMap;

use super::sql::Origin;
use super::{Accents, Counts, Tally, Unit, alphabet};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Row, Separator, Source};

pub const COLUMNS: [&str; 9] = [
    "report",
    "version",
    "source",
    "bytes",
    "counted_at",
    "folded",
    "unit",
    "item",
    "frequency",
];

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
        tallies.flat_map(|tally| {
            tally
                .in_usual_order()
                .into_iter()
                .map(|(item, count)| (tally.unit(), item, count))
        })
    }
}

/// A row, in the order of [`COLUMNS`].
type Cells<'a> = [&'a str; COLUMNS.len()];
/// A report's rows so far.
type Gathered = BTreeMap<Unit, Vec<(String, u64)>>;

/// Where each of the columns is, if this row is their heading.
fn places_in(heading: &Row) -> Option<Vec<usize>> {
    let place = |column: &&str| {
        heading
            .cells()
            .position(|cell| names::key(cell).replace(' ', "_") == *column)
    };
    COLUMNS.iter().map(place).collect()
}

/// What divides the cells, if the file is an export.
pub fn separator(source: &Source) -> Result<Option<Separator>> {
    let names_the_columns = |line: &str| line.to_lowercase().contains("frequency");
    let Some(separator) = source.separator()?.filter(|_| {
        source
            .head()
            .is_ok_and(|head| head.lines().take(5).any(names_the_columns))
    }) else {
        return Ok(None);
    };
    Ok(source
        .first_rows(separator, 5)?
        .iter()
        .any(|row| places_in(row).is_some())
        .then_some(separator))
}

pub fn read(source: &Source, separator: Separator) -> Result<Vec<Exported>> {
    let mut reports: Vec<(Exported, Gathered)> = Vec::new();
    let (mut rows, mut places, mut known) = (source.rows(separator)?, None, BTreeMap::new());
    while let Some(row) = rows.next_row()? {
        let Some(columns) = &places else {
            places = places_in(row);
            continue;
        };
        let cells: Cells<'_> = std::array::from_fn(|column| row.get(columns[column]));
        let [name, version, .., unit, item, frequency] = cells;
        // An empty row, or a total that someone has added.
        if unit.is_empty() && item.is_empty() {
            continue;
        }
        let mut take = || -> Result<()> {
            let at = *known
                .entry((names::key(name), number(version)?))
                .or_insert(reports.len());
            if at == reports.len() {
                reports.push((particulars(cells)?, Gathered::new()));
            }
            let unit =
                Unit::named(unit).ok_or_else(|| Error::new(format!("\"{unit}\" is not a unit")))?;
            let item = if unit == Unit::Words {
                item.to_lowercase()
            } else {
                alphabet::capitals(item)
            };
            reports[at]
                .1
                .entry(unit)
                .or_default()
                .push((item, number(frequency)?));
            Ok(())
        };
        take().map_err(|error| error.in_file(source.name()).at_line(row.line))?;
    }
    let finish = |(mut report, mut units): (Exported, Gathered)| {
        units.entry(Unit::Letters).or_default();
        report.counts.tallies = units
            .into_iter()
            .map(|(unit, counts)| Tally::new(unit, counts))
            .collect();
        report
    };
    let mut reports: Vec<Exported> = reports.into_iter().map(finish).collect();
    reports.sort_by_key(|report| report.version);
    Ok(reports)
}

fn number(text: &str) -> Result<u64> {
    const MILLION: u64 = 1_000_000;
    let (number, _) = Decimal::parse(text, Mark::Dot).map_err(|fault| fault.about(text))?;
    let whole = u64::try_from(number.millionths())
        .ok()
        .filter(|millionths| millionths.is_multiple_of(MILLION));
    Ok(whole.ok_or_else(|| Error::new(format!("\"{text}\" is not a count")))? / MILLION)
}

fn particulars(
    [name, version, source, bytes, counted_at, folded, ..]: Cells<'_>,
) -> Result<Exported> {
    let moment = dates::moment(counted_at, DayOrder::Unknown)?;
    let counted_at = moment
        .date
        .and_time(moment.time.unwrap_or_default())
        .format("%F %T")
        .to_string();
    let accents = match folded.to_lowercase().as_str() {
        "true" | "yes" | "1" => Accents::Folded,
        "false" | "no" | "0" | "" => Accents::Kept,
        other => {
            return Err(Error::new(format!(
                "\"{other}\" is not true or false, as folded must be"
            )));
        }
    };
    Ok(Exported {
        name: names::given("report", name)?,
        version: u32::try_from(number(version)?).unwrap_or(u32::MAX),
        origin: Origin {
            source: source.to_owned(),
            bytes: number(bytes)?,
            counted_at,
        },
        counts: Counts {
            accents,
            tallies: Vec::new(),
        },
    })
}
