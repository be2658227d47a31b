//! Backing up and restoring, always through SQLite's backup API: a plain copy made beside a killed write's journal is
//! silently corrupt.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::log::{self, Action, FileRole};
use super::{IN_MEMORY, Store, check, migrate, open, rows, transact, undo};
use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield};
use crate::base::progress::Progress;

const PAGES_AT_A_TIME: i32 = 1024;

/// What to do about a file that is already there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Store {
    pub fn backup(&mut self, target: &Path, existing: Existing) -> Result<()> {
        write_copy(&self.connection, target, existing)
            .map_err(|error| error.in_file(target.display()))?;
        // A read-only database can still be backed up; it just cannot remember it.
        let _ = self.annotate(|db| log::note_file(db, target, FileRole::Backup));
        Ok(())
    }
}

fn copy(from: &Connection, to: &mut Connection) -> Result<()> {
    // One snapshot throughout, or a rival's every write would start the copy again.
    let snapshot = from.unchecked_transaction()?;
    let pages: u32 = snapshot.query_row("PRAGMA page_count", [], |row| row.get(0))?;
    let progress = Progress::new("copying the database", Some(pages.into()));
    let backup = Backup::new(&snapshot, to)?;
    loop {
        interrupt::check()?;
        match backup.step(PAGES_AT_A_TIME)? {
            StepResult::Done => return Ok(()),
            StepResult::More => progress.advance(PAGES_AT_A_TIME.unsigned_abs().into()),
            _ => {
                return Err(Error::new(
                    "another program is keeping the database busy; nothing was changed",
                ));
            }
        }
    }
}

fn write_copy(from: &Connection, target: &Path, existing: Existing) -> Result<()> {
    let _shield = Shield::raise();
    let absolute = std::path::absolute(target)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    // A temporary file is readable by its owner alone, which is what grades need.
    let draft = tempfile::Builder::new()
        .prefix(".homeroom-")
        .tempfile_in(folder)?
        .into_temp_path();
    copy(from, &mut open::connect(&draft)?)?;
    if existing == Existing::Keep && target.exists() {
        return Err(Error::new("it already exists"));
    }
    // A journal left by the file that was there would be played into the copy.
    let _ = fs::remove_file(with_suffix(target, "-journal"));
    let saved = match existing {
        Existing::Keep => draft.persist_noclobber(target),
        Existing::Replace => draft.persist(target),
    };
    Ok(saved.map_err(|failed| failed.error)?)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}

/// A name beside the database that nothing has yet.
fn free_name(path: &Path, label: &str) -> PathBuf {
    let stem = format!(".{label}-{}", clock::now().format("%Y%m%d-%H%M%S"));
    let mut name = with_suffix(path, &format!("{stem}.db"));
    let mut attempt = 1;
    while name.exists() {
        attempt += 1;
        name = with_suffix(path, &format!("{stem}-{attempt}.db"));
    }
    name
}

pub(super) fn keep_beside(db: &Connection, path: &Path, label: &str) -> Result<PathBuf> {
    let kept = free_name(path, label);
    write_copy(db, &kept, Existing::Keep).map_err(|error| error.in_file(kept.display()))?;
    Ok(kept)
}

fn open_sound_backup(source: &Path) -> Result<Connection> {
    fs::metadata(source)?;
    let backup = open::connect(source)?;
    if !open::is_marked(&backup)? {
        return Err(open::not_ours());
    }
    migrate::refuse_newer(&backup)?;
    let damaged = |fault: &str| {
        Error::new(format!("this backup is damaged ({fault})")).hint("try an earlier one")
    };
    let faults = check::integrity(&backup)
        .and_then(|faults| Ok([faults, check::dangling_references(&backup)?].concat()));
    interrupt::check()?;
    match faults.map_err(|error| damaged(error.cause()))?.first() {
        Some(fault) => Err(damaged(fault)),
        None => Ok(backup),
    }
}

/// Replaces the database at `path` with a backup. Returns it, and the file that keeps what was replaced.
pub fn restore(path: &Path, source: &Path, command: &str) -> Result<(Store, Option<PathBuf>)> {
    let _shield = Shield::raise();
    if crate::base::paths::is_same_file(path, source) {
        return Err(Error::new("this is the database itself")
            .in_file(source.display())
            .hint("name a backup"));
    }
    let backup = open_sound_backup(source).map_err(|error| error.in_file(source.display()))?;
    let mut kept = set_aside_if_unreadable(path)?;
    let is_worth_keeping = path != Path::new(IN_MEMORY) && path.exists();
    let mut store = Store::open(path)?;
    // The lock is held from the safety copy to the end, so that no rival's write falls between the two.
    store.connection.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT",
    )?;
    if is_worth_keeping {
        kept = Some(keep_beside(&store.connection, path, "before-restore")?);
    }
    let known_files: Vec<[String; 3]> =
        rows(&store.connection, "SELECT * FROM file_history", [], |row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?])
        })
        .unwrap_or_default();
    copy(&backup, &mut store.connection)?;

    // The restore has happened, so a late Ctrl-C must not report otherwise.
    interrupt::clear();
    migrate::to_current(&mut store.connection, path)?;
    let db = transact::begin(&mut store.connection)?;
    log::open_change(
        &db,
        Action::Restore,
        &format!("restore {}", source.display()),
        command,
    )?;
    undo::forget_all(&db)?;
    for file in known_files {
        db.execute("INSERT OR REPLACE INTO file_history VALUES (?, ?, ?)", file)?;
    }
    if let Some(kept) = &kept {
        log::note_file(&db, kept, FileRole::Backup)?;
    }
    db.execute_batch("PRAGMA locking_mode = NORMAL")?;
    transact::commit(db)?;
    Ok((store, kept))
}

/// Our own file, too damaged for SQLite to copy, is moved out of the way whole.
fn set_aside_if_unreadable(path: &Path) -> Result<Option<PathBuf>> {
    let is_corrupt = |db: &Connection| {
        let first_read = db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()));
        first_read.is_err_and(|error| {
            error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseCorrupt)
        })
    };
    if !path.is_file() || !is_corrupt(&open::connect(path)?) {
        return Ok(None);
    }
    let kept = free_name(path, "damaged");
    fs::rename(path, &kept)?;
    Ok(Some(kept))
}
