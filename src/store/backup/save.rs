//! Saving a backup, which is checked before it takes any file's place.

use std::path::Path;

use rusqlite::Connection;

use crate::base::error::{Error, ErrorKind, Result};
use crate::store::condition::{self, Condition};
use crate::store::connection::connect;
use crate::store::copy::{DraftCopy, ExistingFile};
use crate::store::lineage::LogMark;
use crate::store::log::{self, FileRole};
use crate::store::{Store, check};

impl Store {
    pub fn backup(&mut self, target: &Path, existing: ExistingFile) -> Result<()> {
        if self.is_unused() && may_hold_work(target) {
            return Err(Error::new(format!(
                "nothing has been done in this database, so {} was not replaced with it",
                target.display()
            ))
            .in_file(self.path.display())
            .hint("check the database's name, and that its disk is plugged in"));
        }
        self.checked_copy(target)?.save(existing)?;
        self.note_backup(target);
        Ok(())
    }

    /// The copy is what gets checked, so that a fault in making it is caught too.
    pub(super) fn checked_copy(&self, target: &Path) -> Result<DraftCopy> {
        let draft = DraftCopy::new(&self.connection, target)?;
        let checked = refuse_unsound(&draft.open()?);
        checked.map_err(|error| error.in_file(self.path.display()))?;
        Ok(draft)
    }

    pub(super) fn note_backup(&mut self, file: &Path) {
        // A read-only database can still be backed up, though it cannot note that it was.
        let _ = self.annotate(|db| log::note_file(db, file, FileRole::Backup));
    }
}

fn may_hold_work(file: &Path) -> bool {
    match condition::of(file) {
        Ok(Condition::Ours) => {
            let latest_change = connect(file).and_then(|db| LogMark::latest(&db));
            !matches!(latest_change, Ok(None))
        }
        Ok(Condition::Ruined) => true,
        _ => false,
    }
}

/// Refuses whatever `restore` would refuse.
fn refuse_unsound(copy: &Connection) -> Result<()> {
    if check::first_integrity_fault(copy)?.is_some() {
        return Err(Error::of(
            ErrorKind::Damaged,
            "the database is damaged, so no backup was made of it",
        ));
    }
    if let Some(fault) = check::dangling_references(copy)?.first() {
        return Err(Error::new(format!("{fault}, so no backup was made"))
            .hint("another program has edited the database; `check` lists the faults"));
    }
    Ok(())
}
