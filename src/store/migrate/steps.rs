//! The steps from each format to the next.
//!
//! To change the format, edit the `schema` folder, add a step to its folder that makes the same change to
//! an existing file, and add a folder to `tests/format`. A step spells out its own SQL and calls no
//! subject, since it must do the same in every later release.

use rusqlite::Connection;

use crate::base::error::Result;

/// The steps from one format to the next, in the order in which they run.
pub(super) type Upgrade<'a> = &'a [MigrationStep];

/// A table that is in neither list must come through with the same columns, rows, indexes and
/// triggers, or the whole upgrade is rolled back. That includes the history tables, to which the
/// schema's triggers write during a step as at any other time.
pub(super) struct MigrationStep {
    /// The tables that it may create, rebuild, add to or edit. None may end with fewer rows.
    pub changes: &'static [&'static str],
    /// The tables that may also lose rows, or be dropped. A table that is renamed is listed here
    /// by its old name, and in `changes` by its new one.
    pub removes_from: &'static [&'static str],
    /// Runs within the upgrade's transaction. Foreign keys are off, so nothing cascades, and the
    /// references are checked afterwards.
    pub run: fn(&Connection) -> Result<()>,
}
