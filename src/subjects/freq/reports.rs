//! Finding stored reports by name, and reading their counts.

use rusqlite::Connection;

use super::model::{CountedText, Counts, ExportedReport, StoredReport, Tally, Unit};
use super::sql;
use crate::base::error::{Error, Result};
use crate::base::names;

/// What to type for each stored version.
pub fn labels(db: &Connection) -> Result<Vec<String>> {
    Ok(sql::all(db)?.iter().map(StoredReport::label).collect())
}

/// Every version that a name stands for, oldest first: all for `name`, and one for `name@1`. There
/// may be none.
pub fn versions(db: &Connection, typed: &str) -> Result<Vec<StoredReport>> {
    let key = names::key(typed);
    let (named, mut others): (Vec<_>, Vec<_>) = sql::all(db)?
        .into_iter()
        .partition(|report| names::key(&report.name) == key);
    if !named.is_empty() {
        return Ok(named);
    }
    others.retain(|report| names::key(&report.versioned_name()) == key);
    Ok(others)
}

/// The newest version that a name stands for, if there is one.
pub fn named(db: &Connection, typed: &str) -> Result<Option<StoredReport>> {
    Ok(versions(db, typed)?.pop())
}

/// Refuses a name that is not there.
pub fn find(db: &Connection, typed: &str) -> Result<StoredReport> {
    match named(db, typed)? {
        Some(report) => Ok(report),
        None => Err(names::unknown("report", typed, labels(db)?).hint("see `freq list`")),
    }
}

/// Refuses a unit in which the text was not counted.
pub fn tally(db: &Connection, report: &StoredReport, unit: Unit) -> Result<Tally> {
    if !report.has(unit) {
        return Err(not_counted(report, unit));
    }
    sql::tally(db, report.id, unit)
}

fn not_counted(report: &StoredReport, unit: Unit) -> Error {
    let label = report.label();
    let unit = unit.plural();
    let cause = format!("{label} is a long text, and its {unit} were not counted");

    let files: Vec<String> = report.origin.source.lines().map(names::quoted).collect();
    let files = files.join(" ");
    let name = names::quoted(&report.name);
    Error::new(cause).hint(format!(
        "`freq count {files} --by {unit} --name {name} --quiet`"
    ))
}

/// The tally in one unit, with those that tell the text's language.
pub fn counts_to_compare(db: &Connection, report: &StoredReport, asked: Unit) -> Result<Counts> {
    let mut tallies = Vec::new();
    for unit in Unit::ALL {
        let tells_language = matches!(unit, Unit::Letters | Unit::Bigrams);
        if unit == asked || (tells_language && report.has(unit)) {
            tallies.push(tally(db, report, unit)?);
        }
    }
    Ok(Counts {
        accents: report.accents,
        tallies,
    })
}

/// The named report, or else every version of every report, with all their counts.
pub fn to_export(db: &Connection, name: Option<&str>) -> Result<Vec<ExportedReport>> {
    let reports = match name {
        Some(name) => vec![find(db, name)?],
        None => sql::all(db)?,
    };
    let reports = reports.into_iter();
    reports.map(|report| with_counts(db, report)).collect()
}

fn with_counts(db: &Connection, report: StoredReport) -> Result<ExportedReport> {
    let mut tallies = Vec::new();
    for &unit in report.totals.keys() {
        tallies.push(sql::tally(db, report.id, unit)?);
    }
    let counts = Counts {
        accents: report.accents,
        tallies,
    };
    Ok(ExportedReport {
        name: report.name,
        version: report.version,
        text: CountedText {
            origin: report.origin,
            counts,
        },
    })
}

/// Whether they agree in their accents, and in every unit that both have.
pub fn has_same_counts(db: &Connection, report: &StoredReport, counts: &Counts) -> Result<bool> {
    if report.accents != counts.accents {
        return Ok(false);
    }
    for tally in &counts.tallies {
        let unit = tally.unit();
        if report.has(unit) && sql::tally(db, report.id, unit)? != *tally {
            return Ok(false);
        }
    }
    Ok(true)
}
