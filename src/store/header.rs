//! The two numbers in SQLite's header that say whose file this is, and in which format.

use rusqlite::Connection;

use super::faults;
use crate::base::error::Result;

/// "HmRm".
const APPLICATION_ID: i32 = 0x486d_526d;
const APPLICATION_ID_OFFSET: usize = 68;

pub(super) fn is_ours(db: &Connection) -> Result<bool> {
    let id: i32 = db.query_row("PRAGMA application_id", [], |row| row.get(0))?;
    Ok(id == APPLICATION_ID)
}

/// The same, from the start of a file that SQLite need not be able to open.
pub(super) fn is_ours_by_its_bytes(start: &[u8]) -> bool {
    let from_id = start.get(APPLICATION_ID_OFFSET..).unwrap_or_default();
    start.starts_with(b"SQLite") && from_id.starts_with(&APPLICATION_ID.to_be_bytes())
}

pub(super) fn refuse_foreign(db: &Connection) -> Result<()> {
    if !is_ours(db)? {
        return Err(faults::not_ours());
    }
    Ok(())
}

pub(super) fn mark_as_ours(db: &Connection) -> Result<()> {
    Ok(db.pragma_update(None, "application_id", APPLICATION_ID)?)
}

pub(super) fn format(db: &Connection) -> Result<i64> {
    Ok(db.query_row("PRAGMA user_version", [], |row| row.get(0))?)
}

pub(super) fn set_format(db: &Connection, format: i64) -> Result<()> {
    Ok(db.pragma_update(None, "user_version", format)?)
}

/// Whether no program has put anything in it.
pub(super) fn is_blank(db: &Connection) -> Result<bool> {
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM sqlite_schema)
                      AND application_id = 0 AND user_version = 0
               FROM pragma_application_id, pragma_user_version";
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}
