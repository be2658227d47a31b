//! The library's rows.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, params};

use super::{Kind, Library, Shape};
use crate::base::clock;
use crate::base::error::Result;
use crate::store;

pub struct Stored {
    pub shape: Shape,
    pub file: Option<String>,
    pub saved_at: String,
}

impl FromSql for Kind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let word = value.as_str()?;
        Self::ALL
            .into_iter()
            .find(|kind| kind.word() == word)
            .ok_or(FromSqlError::InvalidType)
    }
}

pub fn all(db: &Connection) -> Result<Vec<Stored>> {
    store::rows(
        db,
        "SELECT name, kind, source, file, saved_at FROM shapes ORDER BY id",
        [],
        |row| {
            let shape = Shape {
                name: row.get(0)?,
                kind: row.get(1)?,
                source: row.get(2)?,
            };
            Ok(Stored {
                shape,
                file: row.get(3)?,
                saved_at: row.get(4)?,
            })
        },
    )
}

pub fn library(db: &Connection) -> Result<Library> {
    Ok(Library::new(
        all(db)?.into_iter().map(|stored| stored.shape).collect(),
    ))
}

pub fn count(db: &Connection) -> Result<i64> {
    Ok(db.query_row("SELECT count(*) FROM shapes", [], |row| row.get(0))?)
}

pub fn is_from(db: &Connection, shape: &Shape, file: &str) -> Result<bool> {
    Ok(db
        .prepare_cached("SELECT 1 FROM shapes WHERE name_key = ?1 AND file = ?2")?
        .exists([&shape.key(), file])?)
}

/// Adds a shape, or replaces the one of its name in its place.
pub fn save(db: &Connection, shape: &Shape, file: Option<&str>) -> Result<()> {
    let sql = "INSERT INTO shapes (name, name_key, kind, source, file, saved_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
               ON CONFLICT (name_key) DO UPDATE SET name = ?1, kind = ?3, source = ?4, file = ?5, saved_at = ?6";
    let row = params![
        shape.name,
        shape.key(),
        shape.kind.word(),
        shape.source,
        file,
        clock::stamp()
    ];
    db.prepare_cached(sql)?.execute(row)?;
    Ok(())
}

pub fn remove(db: &Connection, shape: &Shape) -> Result<()> {
    db.prepare_cached("DELETE FROM shapes WHERE name_key = ?1")?
        .execute([shape.key()])?;
    Ok(())
}
