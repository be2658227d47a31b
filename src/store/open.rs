//! Opening a database, making a new one, and leaving other people's files alone.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior};

use super::capture::Capture;
use super::connection::{connect, create_private_file, is_in_memory};
use super::watch::Watch;
use super::{condition, faults, header, migrate};
use crate::base::error::Result;

const SCHEMA: &[&str] = &[
    include_str!("../../schema/store.sql"),
    include_str!("../../schema/grades.sql"),
    include_str!("../../schema/layouts.sql"),
    include_str!("../../schema/dictionaries.sql"),
    include_str!("../../schema/words.sql"),
    include_str!("../../schema/games.sql"),
    include_str!("../../schema/shapes.sql"),
    include_str!("../../schema/texts.sql"),
];

pub struct Store {
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
    pub(super) watch: Watch,
    /// Installed by the first write, so that a command that only reads does not pay for it.
    pub(super) capture: Option<Capture>,
}

impl Store {
    /// Opens the database, making or upgrading it if need be.
    pub fn open(path: &Path) -> Result<Self> {
        let store = connect_at_current_format(path).and_then(|db| Self::around(db, path));
        store.map_err(|error| error.in_file(path.display()))
    }

    pub(super) fn around(connection: Connection, path: &Path) -> Result<Self> {
        Ok(Self {
            watch: Watch::start(&connection, path)?,
            connection,
            path: path.to_owned(),
            capture: None,
        })
    }

    /// Whether no change has ever been made in it.
    pub fn is_unused(&self) -> bool {
        self.watch.latest_change().is_none()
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
        self.watch.check_file(&self.connection, &self.path)?;
        let snapshot = self.connection.transaction()?;
        self.watch.check_log(&snapshot)?;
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
    if !found.is_file() || condition::is_too_short(found.len()) {
        return Err(faults::not_ours());
    }
    Ok(())
}

fn create_schema_if_blank(connection: &mut Connection) -> Result<()> {
    // Asked before locking too, so that another program's database is never locked.
    if !header::is_blank(connection)? {
        return Ok(());
    }
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have got here first.
    if header::is_blank(&db)? {
        for part in SCHEMA {
            db.execute_batch(part)?;
        }
        header::mark_as_ours(&db)?;
        header::set_format(&db, migrate::CURRENT_FORMAT)?;
    }
    Ok(db.commit()?)
}
