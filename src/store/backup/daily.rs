//! Putting the day's backup on the shelf, and moving the shelf.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::shelf::{DailyBackup, Shelf};
use super::thinning;
use crate::base::clock;
use crate::base::error::Result;
use crate::base::paths::is_same_file;
use crate::store::Store;
use crate::store::connection::connect;
use crate::store::copy::{DraftCopy, ExistingFile};

/// No backup takes this long, so a draft of this age was left by one that was killed.
const AGE_OF_ABANDONED_DRAFT: Duration = Duration::from_hours(1);

impl Store {
    /// Whether it holds some work, and none of today's.
    pub fn awaits_todays_first_change(&self) -> bool {
        let latest = self.watch.latest_change();
        latest.is_some_and(|change| !change.was_made_on(clock::today()))
    }

    /// Does nothing if there is one for today, or nothing to back up.
    pub fn back_up_for_today(&mut self, shelf: &Shelf) -> Result<()> {
        let today = clock::today();
        let file = shelf.file_for(today);
        if file.exists() || self.is_unused() {
            return Ok(());
        }
        shelf.make_folder()?;
        let saved = self.checked_copy(&file)?.save(ExistingFile::Keep);
        // Another window may have got there first, and then its copy is the earlier.
        if !file.exists() {
            return saved;
        }
        self.note_backup(&file);
        // The choice may have been made on another computer.
        let _ = shelf.leave_address();

        // What cannot be deleted today is tried again tomorrow.
        for old in thinning::surplus(&shelf.backups(), today) {
            let _ = old.delete();
        }
        for draft in shelf.drafts() {
            if age_of(&draft).is_some_and(|age| age > AGE_OF_ABANDONED_DRAFT) {
                let _ = fs::remove_file(draft);
            }
        }
        Ok(())
    }

    /// Copies every backup to another shelf. The old ones are the caller's to delete.
    pub fn copy_backups(&mut self, from: &Shelf, to: &Shelf) -> Result<()> {
        to.make_folder()?;
        for backup in from.backups() {
            let target = to.file_for(backup.day);
            if !is_same_file(&backup.file, &target) {
                copy_backup(&backup, &target)?;
                self.note_backup(&target);
            }
        }
        Ok(())
    }
}

fn copy_backup(backup: &DailyBackup, target: &Path) -> Result<()> {
    let original = connect(&backup.file)?;
    DraftCopy::new(&original, target)?.save(ExistingFile::Replace)?;
    if backup.is_pinned {
        let copy = DailyBackup {
            file: target.to_owned(),
            ..backup.clone()
        };
        copy.pin()?;
    }
    Ok(())
}

fn age_of(file: &Path) -> Option<Duration> {
    file.metadata().ok()?.modified().ok()?.elapsed().ok()
}
