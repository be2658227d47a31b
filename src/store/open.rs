//! Opening a database, making a new one, and leaving other people's files alone.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::{IN_MEMORY, Store, migrate};
use crate::base::error::{Error, Result};
use crate::base::interrupt;

const SCHEMA: &str = include_str!("../../schema.sql");

/// "HmRm".
const APPLICATION_ID: i32 = 0x486d_526d;
const SQLITE_HEADER_BYTES: u64 = 100;
const BUSY_PAUSE: Duration = Duration::from_millis(5);
/// Half a minute of pauses.
const BUSY_TRIES: i32 = 6000;

impl Store {
    /// Opens the database, making or upgrading it if need be.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            if path != Path::new(IN_MEMORY) {
                ensure_file(path)?;
            }
            let mut connection = connect(path)?;
            if !is_marked(&connection)? {
                initialise(&mut connection)?;
            }
            migrate::to_current(&mut connection, path)?;
            Ok(Self {
                connection,
                path: path.to_owned(),
                capture: None,
            })
        };
        open().map_err(|error: Error| error.in_file(path.display()))
    }
}

/// Always for writing where that is allowed, so that a killed write's journal is rolled back.
pub(super) fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be taken for a `file:` URI.
    let name = if path == Path::new(IN_MEMORY) {
        path.to_owned()
    } else {
        std::path::absolute(path)?
    };
    let mut connection = Connection::open_with_flags(name, flags)?;
    connection.set_prepared_statement_cache_capacity(128);
    connection.busy_handler(Some(|tries| {
        std::thread::sleep(BUSY_PAUSE);
        tries < BUSY_TRIES && !interrupt::requested()
    }))?;
    watch_for_ctrl_c(&mut connection)?;
    Ok(connection)
}

pub(super) const STEPS_BETWEEN_POLLS: i32 = 20_000;

pub(super) fn watch_for_ctrl_c(connection: &mut Connection) -> Result<()> {
    Ok(connection.progress_handler(STEPS_BETWEEN_POLLS, Some(interrupt::requested))?)
}

pub(super) fn is_marked(connection: &Connection) -> Result<bool> {
    Ok(
        connection.query_row("PRAGMA application_id", [], |row| row.get::<_, i32>(0))?
            == APPLICATION_ID,
    )
}

pub(super) fn not_ours() -> Error {
    Error::new("this is not a homeroom database, so it was left alone").hint("name another file")
}

/// SQLite would create the file readable by everyone, and would take a one-byte file for an empty one.
pub(super) fn ensure_file(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() || (1..SQLITE_HEADER_BYTES).contains(&found.len()) => {
            Err(not_ours())
        }
        Ok(_) => Ok(()),
        Err(_) => {
            let mut options = fs::OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.append(true).create(true).open(path)?;
            Ok(())
        }
    }
}

fn initialise(connection: &mut Connection) -> Result<()> {
    let is_blank = |db: &Connection| -> Result<bool> {
        let sql = "SELECT NOT EXISTS (SELECT 1 FROM sqlite_schema) AND application_id = 0 AND user_version = 0
                   FROM pragma_application_id, pragma_user_version";
        Ok(db.query_row(sql, [], |row| row.get(0))?)
    };
    if is_blank(connection)? {
        let tx = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have got here first.
        if is_blank(&tx)? {
            tx.execute_batch(SCHEMA)?;
            tx.pragma_update(None, "application_id", APPLICATION_ID)?;
            tx.pragma_update(None, "user_version", migrate::CURRENT_FORMAT)?;
        }
        tx.commit()?;
    }
    if is_marked(connection)? {
        Ok(())
    } else {
        Err(not_ours())
    }
}
