//! Noticing that an open database has been restored, or replaced by a sync tool or a copy. The ids
//! that a window holds may then be other people's, so every transaction begins by asking.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

use rusqlite::Connection;

use super::connection::is_in_memory;
use super::lineage::LogMark;
use super::{header, migrate};
use crate::base::error::{Error, ErrorKind, Result};

pub(super) struct Watch {
    /// None for a database in memory.
    file: Option<FileStamp>,
    /// The last entry of the log, when this window last looked.
    latest_change: Option<LogMark>,
}

#[derive(PartialEq)]
struct FileStamp {
    identity: (u64, u64),
    written: (Option<SystemTime>, u64),
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        if is_in_memory(path) {
            return None;
        }
        let found = path.metadata().ok()?;
        Some(Self {
            identity: identity(&found),
            written: (found.modified().ok(), found.len()),
        })
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets no file take the place of one that SQLite has open.
#[cfg(not(unix))]
fn identity(_file: &Metadata) -> (u64, u64) {
    (0, 0)
}

impl Watch {
    pub fn start(db: &Connection, path: &Path) -> Result<Self> {
        Ok(Self {
            file: FileStamp::of(path),
            latest_change: LogMark::latest(db)?,
        })
    }

    pub fn latest_change(&self) -> Option<&LogMark> {
        self.latest_change.as_ref()
    }

    /// Call it before a transaction begins.
    pub fn check_file(&mut self, db: &Connection, path: &Path) -> Result<()> {
        let Some(before) = &self.file else {
            return Ok(());
        };
        let now = FileStamp::of(path).ok_or_else(replaced)?;
        if now.identity != before.identity {
            return Err(replaced());
        }
        // SQLite trusts its cache while the file's count of changes is the same, as it may be in a
        // copy from another computer.
        if now.written != before.written {
            db.execute_batch("PRAGMA shrink_memory")?;
        }
        self.file = Some(now);
        Ok(())
    }

    /// Call it within the transaction, before any work. Once it has failed it always will.
    pub fn check_log(&mut self, db: &Connection) -> Result<()> {
        if header::format(db)? != migrate::CURRENT_FORMAT {
            return Err(replaced());
        }
        let onwards = LogMark::onwards_in(self.latest_change(), db)?;
        let later = match (self.latest_change(), &onwards[..]) {
            (None, all) => all,
            (Some(seen), [same, later @ ..]) if same.is_same_as(seen) => later,
            (Some(_), _) => return Err(replaced()),
        };
        if later.iter().any(LogMark::is_a_restore) {
            return Err(replaced());
        }
        self.saw(onwards.last().cloned());
        Ok(())
    }

    pub fn saw(&mut self, latest_change: Option<LogMark>) {
        self.latest_change = latest_change;
    }
}

fn replaced() -> Error {
    Error::of(
        ErrorKind::Replaced,
        "the database has just been restored, replaced or removed, so this went no further",
    )
    .hint("look at what it holds now, and start again")
}
