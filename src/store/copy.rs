//! Copying a database, always through SQLite's backup API: a plain copy made beside a killed
//! write's journal is silently corrupt.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};
use tempfile::TempPath;

use super::connection::connect;
use super::faults;
use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield};
use crate::base::progress::Progress;

const PAGES_AT_A_TIME: u16 = 1024;
pub(super) const DRAFT_PREFIX: &str = ".homeroom-";

/// What to do about a file that is already where the copy should go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExistingFile {
    Keep,
    Replace,
}

/// Replaces all that `to` holds.
pub(super) fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    // One snapshot throughout, or each write by another process would start the copy again.
    let snapshot = from.unchecked_transaction()?;
    let pages: u32 = snapshot.query_row("PRAGMA page_count", [], |row| row.get(0))?;
    let progress = Progress::new("copying the database", Some(pages.into()));

    let backup = Backup::new(&snapshot, to)?;
    loop {
        interrupt::check()?;
        match backup.step(PAGES_AT_A_TIME.into())? {
            StepResult::Done => return Ok(()),
            StepResult::More => progress.advance(PAGES_AT_A_TIME.into()),
            _ => return Err(Error::new(faults::BUSY)),
        }
    }
}

/// A whole copy under a temporary name. Dropped without [`DraftCopy::save`], it leaves nothing.
pub(super) struct DraftCopy {
    draft: TempPath,
    target: PathBuf,
    _shield: Shield,
}

impl DraftCopy {
    pub fn new(from: &Connection, target: &Path) -> Result<Self> {
        let shield = Shield::raise();
        let draft = copy_into_folder_of(from, target);
        Ok(Self {
            draft: draft.map_err(|error| error.in_file(target.display()))?,
            target: target.to_owned(),
            _shield: shield,
        })
    }

    pub fn open(&self) -> Result<Connection> {
        connect(&self.draft)
    }

    pub fn save(self, existing: ExistingFile) -> Result<()> {
        let target = &self.target;
        if existing == ExistingFile::Keep && target.exists() {
            return Err(Error::new("it already exists").in_file(target.display()));
        }
        // A journal left by the file that was there would be played into the copy.
        let _ = fs::remove_file(with_suffix(target, "-journal"));
        let saved = match existing {
            ExistingFile::Keep => self.draft.persist_noclobber(target),
            ExistingFile::Replace => self.draft.persist(target),
        };
        saved.map_err(|failure| Error::from(failure.error).in_file(target.display()))
    }
}

fn copy_into_folder_of(from: &Connection, target: &Path) -> Result<TempPath> {
    let absolute = std::path::absolute(target)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    // A temporary file is readable by its owner alone, which is what grades need.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .tempfile_in(folder)?
        .into_temp_path();
    copy_pages(from, &mut connect(&draft)?)?;
    Ok(draft)
}

/// Saves a copy of the database at `path` in the same folder, damaged or not, and returns the
/// copy's name.
pub(super) fn copy_beside(db: &Connection, path: &Path, label: &str) -> Result<PathBuf> {
    let target = unused_name_beside(path, label);
    DraftCopy::new(db, &target)?.save(ExistingFile::Keep)?;
    Ok(target)
}

/// `PATH.LABEL-20261015-093000.db`, with a number added if that is taken.
pub(super) fn unused_name_beside(path: &Path, label: &str) -> PathBuf {
    let time = clock::now().format("%Y%m%d-%H%M%S");
    let mut name = with_suffix(path, &format!(".{label}-{time}.db"));
    let mut attempt = 1;
    while name.exists() {
        attempt += 1;
        name = with_suffix(path, &format!(".{label}-{time}-{attempt}.db"));
    }
    name
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}
