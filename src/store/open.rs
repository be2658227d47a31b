//! Opening a database, making a new one, and leaving other people's files alone.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior};

use super::capture::Capture;
use super::connection::{connect, is_in_memory};
use super::{faults, header, migrate};
use crate::base::error::Result;

const SCHEMA: &[&str] = &[
    include_str!("../../schema/store.sql"),
    include_str!("../../schema/grades.sql"),
    include_str!("../../schema/dictionaries.sql"),
    include_str!("../../schema/words.sql"),
    include_str!("../../schema/games.sql"),
    include_str!("../../schema/shapes.sql"),
    include_str!("../../schema/texts.sql"),
];
const SQLITE_HEADER_BYTES: u64 = 100;

pub struct Store {
    pub(super) connection: Connection,
    path: PathBuf,
    /// Installed by the first write, so that a command that only reads does not pay for it.
    pub(super) capture: Option<Capture>,
}

impl Store {
    /// Opens the database, making or upgrading it if need be.
    pub fn open(path: &Path) -> Result<Self> {
        let connection = connect_at_current_format(path);
        Ok(Self {
            connection: connection.map_err(|error| error.in_file(path.display()))?,
            path: path.to_owned(),
            capture: None,
        })
    }

    /// The file, unless the database is in memory.
    pub fn file(&self) -> Option<&Path> {
        if is_in_memory(&self.path) {
            return None;
        }
        Some(&self.path)
    }

    /// Runs queries against one state of the database, whatever other processes are doing.
    pub fn read<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let snapshot = self.connection.transaction()?;
        work(&snapshot)
    }
}

fn connect_at_current_format(path: &Path) -> Result<Connection> {
    if !is_in_memory(path) {
        ensure_file(path)?;
    }
    let mut connection = connect(path)?;
    if !header::is_ours(&connection)? {
        create_schema_if_blank(&mut connection)?;
        header::refuse_foreign(&connection)?;
    }
    migrate::to_current(&mut connection, path)?;
    Ok(connection)
}

fn ensure_file(path: &Path) -> Result<()> {
    let Ok(found) = fs::metadata(path) else {
        return create_private_file(path);
    };
    // SQLite would take a one-byte file for an empty one, and overwrite it.
    let is_too_short = (1..SQLITE_HEADER_BYTES).contains(&found.len());
    if !found.is_file() || is_too_short {
        return Err(faults::not_ours());
    }
    Ok(())
}

/// SQLite would create the file readable by everyone.
fn create_private_file(path: &Path) -> Result<()> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    Ok(())
}

fn create_schema_if_blank(connection: &mut Connection) -> Result<()> {
    // Asked before locking too, so that another program's database is never locked.
    if !is_blank(connection)? {
        return Ok(());
    }
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have got here first.
    if is_blank(&db)? {
        for part in SCHEMA {
            db.execute_batch(part)?;
        }
        header::mark_as_ours(&db)?;
        header::set_format(&db, migrate::CURRENT_FORMAT)?;
    }
    Ok(db.commit()?)
}

fn is_blank(db: &Connection) -> Result<bool> {
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM sqlite_schema)
                      AND application_id = 0 AND user_version = 0
               FROM pragma_application_id, pragma_user_version";
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}
