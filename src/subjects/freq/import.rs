//! Storing what `import` has read. Unlike `freq count`, it does not take over a name that another
//! text has.
//!
//! Both functions give `may_replace` the name of a report that is in the way. If that returns an
//! error, the report stays.

use super::model::{CountedText, ExportedReport, ReportChange, StoredReport};
use super::{edit, reports};
use crate::base::error::Result;
use crate::store::Tx;

/// What becomes of a file's report when the file has changed since it was counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EarlierVersions {
    Kept,
    Replaced,
}

pub fn store_text(
    tx: &Tx<'_>,
    name: &str,
    text: &CountedText,
    earlier_versions: EarlierVersions,
    may_replace: impl FnOnce(&str) -> Result<()>,
) -> Result<ReportChange> {
    if let Some(stored) = reports::named(tx, name)? {
        let is_same_file = stored.origin.source == text.origin.source;
        let may_stay = is_same_file && earlier_versions == EarlierVersions::Kept;
        if !may_stay && !reports::has_same_counts(tx, &stored, &text.counts)? {
            may_replace(&stored.name)?;
            edit::remove(tx, name)?;
        }
    }
    edit::store(tx, name, text)
}

#[derive(Default)]
pub struct ImportedReports {
    /// Each name once, in the order in which they were stored.
    pub names: Vec<String>,
    pub added: usize,
    pub unchanged: usize,
}

/// Takes the reports with their earliest versions first.
pub fn store_exported(
    tx: &Tx<'_>,
    exported: &[ExportedReport],
    may_replace: impl Fn(&str) -> Result<()>,
) -> Result<ImportedReports> {
    let mut imported = ImportedReports::default();
    for ExportedReport { name, text, .. } in exported {
        let is_first_of_its_name = !imported.names.contains(name);
        if is_first_of_its_name {
            imported.names.push(name.clone());
        }

        let stored = reports::versions(tx, name)?;
        if is_among(tx, text, &stored)? {
            imported.unchanged += 1;
            continue;
        }
        // A later version goes on top of those that this export has already accounted for.
        if is_first_of_its_name && !stored.is_empty() {
            may_replace(name)?;
            edit::remove(tx, name)?;
        }
        edit::store(tx, name, text)?;
        imported.added += 1;
    }
    Ok(imported)
}

fn is_among(tx: &Tx<'_>, text: &CountedText, stored: &[StoredReport]) -> Result<bool> {
    for report in stored {
        if reports::has_same_counts(tx, report, &text.counts)? {
            return Ok(true);
        }
    }
    Ok(false)
}
