//! What is at a path where a database may be, found out without making or changing anything.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::connection::connect;
use super::header;
use crate::base::error::{ErrorKind, Result};

/// SQLite would take a shorter file for an empty one, and overwrite it.
const SQLITE_HEADER_BYTES: u64 = 100;

/// The schema is stored as text near the start of the file, and outlives the header.
const TEXT_OF_OUR_SCHEMA: &[u8] = b"CREATE TABLE open_change_log";
const BYTES_SEARCHED: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Missing,
    /// A file with nothing in it.
    Empty,
    /// It opens, though a page further in may be damaged.
    Ours,
    /// It was ours, or at least SQLite's, and no longer opens.
    Ruined,
    /// Another program's database, or a folder.
    Foreign,
    /// No database at all: another file, or ours overwritten from end to end.
    Unknown,
}

/// This process must hold no lock on the file, since closing it would drop that.
pub fn of(path: &Path) -> Result<Condition> {
    let Ok(found) = fs::metadata(path) else {
        return Ok(Condition::Missing);
    };
    if !found.is_file() {
        return Ok(Condition::Foreign);
    }
    if found.len() == 0 {
        return Ok(Condition::Empty);
    }
    if is_too_short(found.len()) {
        return Ok(Condition::Unknown);
    }

    let otherwise = match as_sqlite_sees_it(path) {
        Ok(Condition::Foreign) => Condition::Foreign,
        Ok(condition) => return Ok(condition),
        Err(error) if error.kind() == ErrorKind::Damaged => return Ok(Condition::Ruined),
        Err(error) if error.kind() == ErrorKind::NotOurDatabase => Condition::Unknown,
        Err(error) => return Err(error),
    };
    if bears_our_marks(path)? {
        return Ok(Condition::Ruined);
    }
    Ok(otherwise)
}

pub(super) fn is_too_short(bytes: u64) -> bool {
    (1..SQLITE_HEADER_BYTES).contains(&bytes)
}

fn as_sqlite_sees_it(path: &Path) -> Result<Condition> {
    let db = connect(path)?;
    if header::is_blank(&db)? {
        return Ok(Condition::Empty);
    }
    if header::is_ours(&db)? {
        return Ok(Condition::Ours);
    }
    Ok(Condition::Foreign)
}

fn bears_our_marks(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let file = File::open(path)?;
    file.take(BYTES_SEARCHED).read_to_end(&mut start)?;
    if header::is_ours_by_its_bytes(&start) {
        return Ok(true);
    }
    // A script or a dump may quote the schema, but has no zero bytes.
    Ok(start.contains(&0) && memchr::memmem::find(&start, TEXT_OF_OUR_SCHEMA).is_some())
}

/// Whether a file is a homeroom database, sound or not. Unlike [`of`], it never waits for a lock.
pub fn is_a_database(path: &Path) -> bool {
    path.is_file() && bears_our_marks(path).unwrap_or(false)
}
