//! A connection to any SQLite file, set up to wait for other writers and to stop at Ctrl-C.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use crate::base::error::Result;
use crate::base::interrupt;

/// The name that stands for a database that keeps nothing.
pub const IN_MEMORY: &str = ":memory:";

/// How many of its instructions SQLite runs before it looks for Ctrl-C again.
pub(super) const INSTRUCTIONS_BETWEEN_POLLS: i32 = 20_000;

const CACHED_STATEMENTS: usize = 128;
const BUSY_PAUSE: Duration = Duration::from_millis(5);
/// Half a minute of pauses.
const BUSY_TRIES: i32 = 6000;

pub(super) fn is_in_memory(path: &Path) -> bool {
    path == Path::new(IN_MEMORY)
}

/// Opens for writing wherever that is allowed, so that a killed write's journal is rolled back.
pub(super) fn connect(path: &Path) -> Result<Connection> {
    let name = if is_in_memory(path) {
        path.to_owned()
    } else {
        // SQLite would take a relative name that begins with `file:` for a URI.
        std::path::absolute(path)?
    };
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(name, flags)?;

    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    connection.busy_handler(Some(wait_for_lock))?;
    // Without it, macOS calls a write done while it is still in the drive's own cache.
    connection.execute_batch("PRAGMA fullfsync = ON")?;
    watch_for_ctrl_c(&mut connection)?;
    Ok(connection)
}

/// SQLite would create the file readable by everyone.
pub(super) fn create_private_file(path: &Path) -> Result<()> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    Ok(())
}

/// Pauses, and says whether SQLite should try for the lock again.
fn wait_for_lock(tries_so_far: i32) -> bool {
    std::thread::sleep(BUSY_PAUSE);
    tries_so_far < BUSY_TRIES && !interrupt::requested()
}

pub(super) fn watch_for_ctrl_c(connection: &mut Connection) -> Result<()> {
    connection.progress_handler(INSTRUCTIONS_BETWEEN_POLLS, Some(interrupt::requested))?;
    Ok(())
}

/// Runs `work` with no cascades and no checks of references. `work` must begin its own
/// transaction, because SQLite ignores this setting within one.
pub(super) fn without_foreign_keys(
    connection: &mut Connection,
    work: impl FnOnce(&mut Connection) -> Result<()>,
) -> Result<()> {
    connection.pragma_update(None, "foreign_keys", false)?;
    let outcome = work(connection);
    connection.pragma_update(None, "foreign_keys", true)?;
    outcome
}
