//! Collecting what a query finds.

use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, Row};

use crate::base::error::Result;

/// Collects the first column of a query.
pub fn column<T: FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<T>> {
    rows(db, sql, params, |row| row.get(0))
}

/// Collects the rows of a query.
pub fn rows<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read_row: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    let mut statement = db.prepare_cached(sql)?;
    let found = statement.query_map(params, read_row)?;
    Ok(found.collect::<rusqlite::Result<_>>()?)
}
