//! Reading the table that `export freq` writes. It has a row for each item, which repeats the
//! details of the item's report.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::model::{Accents, CountedText, Counts, ExportedReport, Tally, TextOrigin, Unit};
use super::rules::alphabet;
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Row, Separator, Source};

pub const EXPORT_COLUMNS: [&str; 9] = [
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
/// Someone may have put a title above the heading, which is looked for in this many rows.
const TOP_ROWS: usize = 5;

/// Where a file has each of the [`EXPORT_COLUMNS`].
type ColumnPositions = [usize; EXPORT_COLUMNS.len()];

/// What divides the cells, if the file is an export.
pub fn export_separator(source: &Source) -> Result<Option<Separator>> {
    let Some(separator) = source.separator()? else {
        return Ok(None);
    };
    // Every imported file comes here, so a quick look goes before reading any rows.
    let mut top_lines = source.head().unwrap_or_default().lines().take(TOP_ROWS);
    if !top_lines.any(|line| line.to_lowercase().contains("frequency")) {
        return Ok(None);
    }
    for row in source.first_rows(separator, TOP_ROWS)? {
        if column_positions(&row).is_some() {
            return Ok(Some(separator));
        }
    }
    Ok(None)
}

/// Gives nothing unless the row is the heading.
fn column_positions(row: &Row) -> Option<ColumnPositions> {
    let headings: Vec<String> = row
        .cells()
        .map(|cell| names::key(cell).replace(' ', "_"))
        .collect();
    let mut positions = ColumnPositions::default();
    for (position, column) in positions.iter_mut().zip(EXPORT_COLUMNS) {
        *position = headings.iter().position(|heading| heading == column)?;
    }
    Some(positions)
}

/// The reports, with the earliest versions first.
pub fn read_export(source: &Source, separator: Separator) -> Result<Vec<ExportedReport>> {
    let mut rows = source.rows(separator)?;
    let mut heading = None;
    let mut reader = ExportReader::default();
    while let Some(row) = rows.next_row()? {
        match &heading {
            None => heading = column_positions(row),
            Some(positions) => reader
                .add(&ExportRow::new(row, positions))
                .map_err(|error| error.in_file(source.name()).at_line(row.line))?,
        }
    }

    let reports = reader.reports.into_iter().map(PartialReport::finish);
    let mut reports: Vec<ExportedReport> = reports.collect();
    reports.sort_by_key(|report| report.version);
    Ok(reports)
}

struct ExportRow<'a> {
    report: &'a str,
    version: &'a str,
    source: &'a str,
    bytes: &'a str,
    counted_at: &'a str,
    folded: &'a str,
    unit: &'a str,
    item: &'a str,
    frequency: &'a str,
}

impl<'a> ExportRow<'a> {
    fn new(row: &'a Row, positions: &ColumnPositions) -> Self {
        Self {
            report: row.get(positions[0]),
            version: row.get(positions[1]),
            source: row.get(positions[2]),
            bytes: row.get(positions[3]),
            counted_at: row.get(positions[4]),
            folded: row.get(positions[5]),
            unit: row.get(positions[6]),
            item: row.get(positions[7]),
            frequency: row.get(positions[8]),
        }
    }
}

#[derive(Default)]
struct ExportReader {
    /// In the order of their first rows.
    reports: Vec<PartialReport>,
    /// Where each name and version is in `reports`.
    indexes: BTreeMap<(String, u64), usize>,
}

impl ExportReader {
    fn add(&mut self, row: &ExportRow<'_>) -> Result<()> {
        // An empty row, or a total that someone has added.
        if row.unit.is_empty() && row.item.is_empty() {
            return Ok(());
        }
        let version = parse_count(row.version)?;
        let index = match self.indexes.entry((names::key(row.report), version)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                self.reports.push(PartialReport::start(row, version)?);
                *unknown.insert(self.reports.len() - 1)
            }
        };
        self.reports[index].add_count(row)
    }
}

/// A report whose rows are still being read. Its details are those of its first row.
struct PartialReport {
    name: String,
    version: u32,
    origin: TextOrigin,
    accents: Accents,
    counts: BTreeMap<Unit, Vec<(String, u64)>>,
}

impl PartialReport {
    fn start(row: &ExportRow<'_>, version: u64) -> Result<Self> {
        let counted_at = parse_stamp(row.counted_at)?;
        let accents = parse_folded(row.folded)?;
        Ok(Self {
            name: names::given("report", row.report)?,
            version: u32::try_from(version).unwrap_or(u32::MAX),
            origin: TextOrigin {
                source: row.source.to_owned(),
                bytes: parse_count(row.bytes)?,
                counted_at,
            },
            accents,
            // Every report has a tally of letters.
            counts: BTreeMap::from([(Unit::Letters, Vec::new())]),
        })
    }

    fn add_count(&mut self, row: &ExportRow<'_>) -> Result<()> {
        let Some(unit) = Unit::named(row.unit) else {
            return Err(Error::new(format!("\"{}\" is not a unit", row.unit)));
        };
        let item = if unit == Unit::Words {
            row.item.to_lowercase()
        } else {
            alphabet::capitals(row.item)
        };
        let frequency = parse_count(row.frequency)?;
        self.counts.entry(unit).or_default().push((item, frequency));
        Ok(())
    }

    fn finish(self) -> ExportedReport {
        let units = self.counts.into_iter();
        let tallies = units.map(|(unit, counts)| Tally::new(unit, counts));
        let counts = Counts {
            accents: self.accents,
            tallies: tallies.collect(),
        };
        ExportedReport {
            name: self.name,
            version: self.version,
            text: CountedText {
                origin: self.origin,
                counts,
            },
        }
    }
}

/// A spreadsheet may have turned `1200` into `1,200` or `1200.0`.
fn parse_count(text: &str) -> Result<u64> {
    const MILLION: u64 = 1_000_000;
    let (number, _) = Decimal::parse(text, Mark::Dot).map_err(|fault| fault.about(text))?;
    match u64::try_from(number.millionths()) {
        Ok(millionths) if millionths.is_multiple_of(MILLION) => Ok(millionths / MILLION),
        _ => Err(Error::new(format!("\"{text}\" is not a count"))),
    }
}

/// A date and time in the form in which they are stored.
fn parse_stamp(text: &str) -> Result<String> {
    let moment = dates::moment(text, DayOrder::Unknown)?;
    let date_and_time = moment.date.and_time(moment.time.unwrap_or_default());
    Ok(date_and_time.format("%F %T").to_string())
}

fn parse_folded(text: &str) -> Result<Accents> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(Accents::Folded),
        "false" | "no" | "0" | "" => Ok(Accents::Kept),
        other => Err(Error::new(format!(
            "\"{other}\" is not true or false, as folded must be"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Scraps of an export's rows, among other characters.
    const JUMBLED_ROWS: &str = "\
        (a,1,s,9,2026-10-15,false,|letters,|words,|E,|7|99999999999999999999|[,\"\n]|\\PC){0,20}";

    proptest! {
        #![proptest_config(crate::base::seeded::cases(100))]

        #[test]
        fn any_export_gives_reports_with_letters_or_an_error(rows in JUMBLED_ROWS) {
            let heading = EXPORT_COLUMNS.join(",");
            let source = Source::from_bytes("x.csv", format!("{heading}\n{rows}"));
            if let Ok(Some(separator)) = export_separator(&source) {
                for report in read_export(&source, separator).unwrap_or_default() {
                    prop_assert!(report.text.counts.of(Unit::Letters).is_some());
                }
            }
        }
    }
}
