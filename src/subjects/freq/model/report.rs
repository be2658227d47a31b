//! Reports. A name stands for its newest version, and `name@1` for an earlier one.

use std::collections::BTreeMap;

use super::tally::{Accents, Counts};
use super::unit::Unit;
use crate::base::id::row_id;

row_id!(ReportId);

/// What was counted, and when.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextOrigin {
    /// The full path of each file or folder, a line each.
    pub source: String,
    pub bytes: u64,
    pub counted_at: String,
}

/// All that a report holds, but for its name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CountedText {
    pub origin: TextOrigin,
    pub counts: Counts,
}

/// A report as an export holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExportedReport {
    pub name: String,
    pub version: u32,
    pub text: CountedText,
}

/// One version of a report in the database, without its counts.
#[derive(Debug, Clone)]
pub struct StoredReport {
    pub id: ReportId,
    pub name: String,
    pub version: u32,
    pub is_newest: bool,
    pub origin: TextOrigin,
    pub accents: Accents,
    /// Each unit that was counted, with its total.
    pub totals: BTreeMap<Unit, u64>,
}

impl StoredReport {
    /// What to type for this version.
    pub fn label(&self) -> String {
        if self.is_newest {
            self.name.clone()
        } else {
            self.versioned_name()
        }
    }

    pub fn versioned_name(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.totals.contains_key(&unit)
    }

    pub fn total(&self, unit: Unit) -> Option<u64> {
        self.totals.get(&unit).copied()
    }
}

/// What storing a count did.
#[derive(Debug, Clone)]
pub enum ReportChange {
    Added,
    /// The text had changed, and its earlier report stays.
    NewVersion {
        earlier: StoredReport,
    },
    /// The same text, in a unit that its report lacked.
    Extended,
    Unchanged,
}
