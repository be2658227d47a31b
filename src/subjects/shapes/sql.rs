//! The library's rows.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Row, named_params};

use super::formats::gallery;
use super::model::{Shape, ShapeKind, StoredShape};
use super::rules::library::Library;
use crate::base::clock;
use crate::base::error::Result;
use crate::store;

impl FromSql for ShapeKind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().or(Err(FromSqlError::InvalidType))
    }
}

pub fn all(db: &Connection) -> Result<Vec<StoredShape>> {
    let sql = "SELECT name, kind, source, file, saved_at FROM shapes ORDER BY id";
    store::rows(db, sql, [], stored_shape)
}

fn stored_shape(row: &Row<'_>) -> rusqlite::Result<StoredShape> {
    Ok(StoredShape {
        shape: Shape {
            name: row.get(0)?,
            kind: row.get(1)?,
            source: row.get(2)?,
        },
        file: row.get(3)?,
        saved_at: row.get(4)?,
    })
}

/// The user's shapes, with the gallery behind them.
pub fn library(db: &Connection) -> Result<Library> {
    let own = all(db)?.into_iter().map(|stored| stored.shape);
    Ok(gallery::library().with(own))
}

pub fn count(db: &Connection) -> Result<i64> {
    Ok(db.query_row("SELECT count(*) FROM shapes", [], |row| row.get(0))?)
}

pub fn is_from(db: &Connection, shape: &Shape, file: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM shapes WHERE name_key = ?1 AND file = ?2";
    Ok(db.prepare_cached(sql)?.exists([&shape.key(), file])?)
}

/// Adds a shape, or replaces the one of its name in its place.
pub fn save(db: &Connection, shape: &Shape, file: Option<&str>) -> Result<()> {
    let sql = "INSERT INTO shapes (name, name_key, kind, source, file, saved_at)
               VALUES (:name, :key, :kind, :source, :file, :now)
               ON CONFLICT (name_key) DO UPDATE
               SET name = :name, kind = :kind, source = :source, file = :file, saved_at = :now";
    db.prepare_cached(sql)?.execute(named_params! {
        ":name": shape.name,
        ":key": shape.key(),
        ":kind": shape.kind.word(),
        ":source": shape.source,
        ":file": file,
        ":now": clock::stamp(),
    })?;
    Ok(())
}

pub fn remove(db: &Connection, shape: &Shape) -> Result<()> {
    let sql = "DELETE FROM shapes WHERE name_key = ?1";
    db.prepare_cached(sql)?.execute([shape.key()])?;
    Ok(())
}
