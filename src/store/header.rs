//! The two numbers in SQLite's header that say whose file this is, and in which format.

use rusqlite::Connection;

use super::faults;
use crate::base::error::Result;

/// "HmRm".
const APPLICATION_ID: i32 = 0x486d_526d;

pub(super) fn is_ours(db: &Connection) -> Result<bool> {
    let id: i32 = db.query_row("PRAGMA application_id", [], |row| row.get(0))?;
    Ok(id == APPLICATION_ID)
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
