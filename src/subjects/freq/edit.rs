//! Storing and removing reports.

use super::model::{CountedText, Counts, ReportChange, StoredReport};
use super::{reports, sql};
use crate::base::error::Result;
use crate::base::names;
use crate::store::Tx;

/// Stores a count under a name, and loses nothing that is there.
pub fn store(tx: &Tx<'_>, name: &str, text: &CountedText) -> Result<ReportChange> {
    let newest = match reports::named(tx, name)? {
        // Here `speech@1` is a name of its own, and not a version of `speech`.
        Some(report) if names::key(&report.name) == names::key(name) => report,
        _ => {
            sql::insert_report(tx, name, 1, text)?;
            return Ok(ReportChange::Added);
        }
    };
    if reports::has_same_counts(tx, &newest, &text.counts)? {
        return add_missing_units(tx, &newest, &text.counts);
    }
    sql::insert_report(tx, &newest.name, newest.version + 1, text)?;
    Ok(ReportChange::NewVersion { earlier: newest })
}

fn add_missing_units(tx: &Tx<'_>, report: &StoredReport, counts: &Counts) -> Result<ReportChange> {
    let mut change = ReportChange::Unchanged;
    for tally in &counts.tallies {
        if !report.has(tally.unit()) {
            sql::insert_tally(tx, report.id, tally)?;
            change = ReportChange::Extended;
        }
    }
    Ok(change)
}

pub struct RemovedReport {
    /// The last of the versions that went.
    pub newest: StoredReport,
    pub version_count: usize,
}

/// Removes every version that the name stands for.
pub fn remove(tx: &Tx<'_>, typed: &str) -> Result<RemovedReport> {
    let newest = reports::find(tx, typed)?;
    let versions = reports::versions(tx, typed)?;
    for report in &versions {
        sql::delete_report(tx, report.id)?;
    }
    Ok(RemovedReport {
        newest,
        version_count: versions.len(),
    })
}
