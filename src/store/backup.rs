//! Backing up and restoring.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode};

use super::connection::{connect, is_in_memory};
use super::copy::{self, ExistingFile};
use super::log::{self, FileNote, FileRole, LogAction};
use super::{Store, check, header, migrate, transact, undo};
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield};
use crate::base::paths::is_same_file;

/// In this locking mode, the lock that a transaction takes outlasts it.
const TAKE_AND_HOLD_LOCK: &str = "
    PRAGMA synchronous = EXTRA;
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    COMMIT;";
const RELEASE_LOCK_AT_COMMIT: &str = "PRAGMA locking_mode = NORMAL";

impl Store {
    pub fn backup(&mut self, target: &Path, existing: ExistingFile) -> Result<()> {
        copy::copy_to_file(&self.connection, target, existing)?;
        // A read-only database can still be backed up, though it cannot note that it was.
        let _ = self.annotate(|db| log::note_file(db, target, FileRole::Backup));
        Ok(())
    }
}

pub struct Restored {
    pub store: Store,
    /// The file that keeps what was replaced, if there was anything to keep.
    pub safety_copy: Option<PathBuf>,
}

/// Replaces the database at `path` with the backup at `source`. The log will quote `command`.
pub fn restore(path: &Path, source: &Path, command: &str) -> Result<Restored> {
    let _shield = Shield::raise();
    if is_same_file(path, source) {
        return Err(Error::new("this is the database itself")
            .in_file(source.display())
            .hint("name a backup"));
    }
    let backup = open_sound_backup(source).map_err(|error| error.in_file(source.display()))?;

    let mut safety_copy = move_aside_if_unreadable(path)?;
    let needs_safety_copy = !is_in_memory(path) && path.exists();
    let mut store = Store::open(path)?;
    let connection = &mut store.connection;
    // No other process's write may fall between the safety copy and the restore.
    connection.execute_batch(TAKE_AND_HOLD_LOCK)?;
    if needs_safety_copy {
        safety_copy = Some(copy::copy_beside(connection, path, "before-restore")?);
    }

    // Files noted since the backup still hold our data. A damaged database may be unable to say.
    let file_notes = log::file_notes(connection).unwrap_or_default();
    copy::copy_pages(&backup, connection)?;
    // The restore has happened, so a late Ctrl-C must not report otherwise.
    interrupt::clear();
    migrate::to_current(connection, path)?;

    let db = transact::begin(connection)?;
    let description = format!("restore {}", source.display());
    log::open_change(&db, LogAction::Restore, &description, command)?;
    undo::forget_all(&db)?;
    note_files(&db, &file_notes, safety_copy.as_deref())?;
    db.execute_batch(RELEASE_LOCK_AT_COMMIT)?;
    transact::commit(db)?;

    Ok(Restored { store, safety_copy })
}

fn note_files(db: &Connection, earlier: &[FileNote], safety_copy: Option<&Path>) -> Result<()> {
    for note in earlier {
        log::save_file_note(db, note)?;
    }
    if let Some(path) = safety_copy {
        log::note_file(db, path, FileRole::Backup)?;
    }
    Ok(())
}

fn open_sound_backup(source: &Path) -> Result<Connection> {
    // The system says why a file cannot be reached, where SQLite would not.
    fs::metadata(source)?;
    let backup = connect(source)?;
    header::refuse_foreign(&backup)?;
    migrate::refuse_newer(&backup)?;

    let fault = first_fault(&backup);
    // A check that Ctrl-C cut short says nothing about the backup.
    interrupt::check()?;
    match fault {
        Ok(None) => Ok(backup),
        Ok(Some(fault)) => Err(damaged_backup(&fault)),
        Err(error) => Err(damaged_backup(error.cause())),
    }
}

fn first_fault(db: &Connection) -> Result<Option<String>> {
    let mut faults = check::integrity_faults(db)?;
    faults.extend(check::dangling_references(db)?);
    Ok(faults.into_iter().next())
}

fn damaged_backup(fault: &str) -> Error {
    Error::new(format!("this backup is damaged ({fault})")).hint("try an earlier one")
}

/// Renames a database that is too damaged for SQLite to copy, and returns its new name.
fn move_aside_if_unreadable(path: &Path) -> Result<Option<PathBuf>> {
    if !path.is_file() || !has_corrupt_schema(path)? {
        return Ok(None);
    }
    let new_name = copy::unused_name_beside(path, "damaged");
    fs::rename(path, &new_name)?;
    Ok(Some(new_name))
}

fn has_corrupt_schema(path: &Path) -> Result<bool> {
    let db = connect(path)?;
    match db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(())) {
        Ok(()) => Ok(false),
        Err(error) => Ok(error.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt)),
    }
}
