//! The SQLite file: opening, migrating, reading, changing, undoing and backing up. It knows no subject.
//!
//! No transaction outlives the closure given to [`Store::read`] or [`Store::transact`], so a prompt or a slow pager
//! never holds a lock.

mod backup;
mod bulk;
mod capture;
mod check;
mod edits;
mod faults;
mod log;
mod migrate;
mod open;
mod query;
mod transact;
mod undo;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use rusqlite::Connection;

pub use backup::{Existing, restore};
pub use check::soundness;
pub use log::{FileRole, changes, files, note_file, was_imported};
pub use query::{Relation, relations};
pub use transact::{Change, Tx};
pub use undo::{Direction, Step, depth, next_step};

use crate::base::error::Result;

/// The name that stands for a database that keeps nothing.
pub const IN_MEMORY: &str = ":memory:";

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// Set up by the first write, so that reading costs nothing extra.
    capture: Option<capture::Capture>,
}

impl Store {
    /// The file, unless the database is in memory.
    pub fn file(&self) -> Option<&Path> {
        (self.path != Path::new(IN_MEMORY)).then_some(&self.path)
    }

    /// Runs queries against one state of the database, whatever other processes are doing.
    pub fn read<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let snapshot = self.connection.transaction()?;
        work(&snapshot)
    }
}

/// Collects the first column of a query.
pub fn column<T: rusqlite::types::FromSql>(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
) -> Result<Vec<T>> {
    rows(db, sql, params, |row| row.get(0))
}

/// Collects the rows of a query.
pub fn rows<T>(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
    each: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(db
        .prepare_cached(sql)?
        .query_map(params, each)?
        .collect::<rusqlite::Result<_>>()?)
}
