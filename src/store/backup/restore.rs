//! Putting a backup in the database's place, and keeping what was there.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::loaded::Backup;
use super::setting::BackupSetting;
use crate::base::error::Result;
use crate::base::interrupt::{self, Shield};
use crate::store::condition::{self, Condition};
use crate::store::connection::{connect, create_private_file, is_in_memory};
use crate::store::log::{self, FileRole, LogAction};
use crate::store::{Store, copy, faults, migrate, transact, undo};

/// In this locking mode, the lock that a transaction takes lasts until the connection is closed.
const TAKE_AND_HOLD_LOCK: &str = "
    PRAGMA synchronous = EXTRA;
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    COMMIT;";

pub struct Restored {
    pub store: Store,
    /// The file that keeps what was replaced, if there was anything to keep.
    pub safety_copy: Option<PathBuf>,
}

/// Replaces the database at `path`, whole or not at all. The log will quote `command`. The database
/// keeps `setting`, so that going back to an old backup never sends new ones somewhere else.
pub fn restore(
    path: &Path,
    mut backup: Backup,
    setting: Option<&BackupSetting>,
    command: &str,
) -> Result<Restored> {
    let _shield = Shield::raise();
    log_the_restore(&mut backup, setting, command)?;
    if is_in_memory(path) {
        return Ok(Restored {
            store: Store::around(backup.connection, path)?,
            safety_copy: None,
        });
    }

    let safety_copy = replace_file(path, &backup).map_err(|error| error.in_file(path.display()))?;
    // The restore has happened, so a late Ctrl-C must not report otherwise.
    interrupt::clear();
    Ok(Restored {
        store: Store::open(path)?,
        safety_copy,
    })
}

fn log_the_restore(
    backup: &mut Backup,
    setting: Option<&BackupSetting>,
    command: &str,
) -> Result<()> {
    let description = format!("restore {}", backup.file().display());
    let db = transact::begin(&mut backup.connection)?;
    log::open_change(&db, LogAction::Restore, &description, command)?;
    undo::forget_all(&db)?;
    if let Some(setting) = setting {
        setting.save(&db)?;
    }
    transact::commit(db)?;
    Ok(())
}

/// Returns the safety copy.
fn replace_file(path: &Path, backup: &Backup) -> Result<Option<PathBuf>> {
    let found = condition::of(path)?;
    let mut safety_copy = match found {
        Condition::Foreign => return Err(faults::not_ours()),
        Condition::Ruined | Condition::Unknown => Some(move_aside(path)?),
        Condition::Missing | Condition::Empty | Condition::Ours => None,
    };
    if !path.exists() {
        create_private_file(path)?;
    }

    let mut present = connect(path)?;
    if found == Condition::Ours {
        migrate::refuse_newer(&present)?;
    }
    // No other process's write may fall between the safety copy and the restore.
    present.execute_batch(TAKE_AND_HOLD_LOCK)?;
    if found == Condition::Ours {
        safety_copy = Some(copy::copy_beside(&present, path, "before-restore")?);
        carry_file_notes(&present, backup.db())?;
    }
    if let Some(file) = &safety_copy {
        log::note_file(backup.db(), file, FileRole::Backup)?;
    }
    copy::copy_pages(backup.db(), &mut present)?;
    Ok(safety_copy)
}

/// Files noted since the backup still hold our data. A damaged database may be unable to say.
fn carry_file_notes(present: &Connection, backup: &Connection) -> Result<()> {
    for note in log::file_notes(present).unwrap_or_default() {
        log::save_file_note(backup, &note)?;
    }
    Ok(())
}

/// Renames a file that SQLite cannot copy, and returns its new name. A link to it stays as it is.
fn move_aside(path: &Path) -> Result<PathBuf> {
    let file = if path.is_symlink() {
        dunce::canonicalize(path)?
    } else {
        path.to_owned()
    };
    let new_name = copy::unused_name_beside(&file, "damaged");
    fs::rename(file, &new_name)?;
    Ok(new_name)
}
