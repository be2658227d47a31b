//! Running one statement that writes.

use rusqlite::{Connection, Params};

use crate::base::error::Result;
use crate::base::id::RowId;

pub(super) fn run(db: &Connection, sql: &str, params: impl Params) -> Result<()> {
    count_changed(db, sql, params)?;
    Ok(())
}

/// Runs a statement, and says how many rows it touched.
pub(super) fn count_changed(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

/// Adds one row, and gives its id.
pub(super) fn insert<Id: RowId>(db: &Connection, sql: &str, params: impl Params) -> Result<Id> {
    let number = db.prepare_cached(sql)?.insert(params)?;
    Ok(Id::from_number(number))
}
