//! The tables `joined` and `joined_part`.

use std::path::Path;

use rusqlite::{Connection, named_params};

use super::model::{JoinedId, JoinedText, NewText, Part};
use crate::base::error::Result;
use crate::base::{clock, names};
use crate::store::{self, Tx};

/// Oldest first.
pub fn all(db: &Connection) -> Result<Vec<JoinedText>> {
    let sql = "SELECT id, name, source, joined_at,
                      count(part) AS part_count, coalesce(sum(lines), 0) AS line_count
               FROM joined LEFT JOIN joined_part ON joined_id = id
               GROUP BY id ORDER BY id";
    store::rows(db, sql, [], |row| {
        Ok(JoinedText {
            id: row.get("id")?,
            name: row.get("name")?,
            source: row.get("source")?,
            joined_at: row.get("joined_at")?,
            part_count: row.get("part_count")?,
            line_count: row.get("line_count")?,
        })
    })
}

pub fn all_names(db: &Connection) -> Result<Vec<String>> {
    store::column(db, "SELECT name FROM joined ORDER BY id", [])
}

pub fn named(db: &Connection, typed: &str) -> Result<Option<JoinedText>> {
    let key = names::key(typed);
    let mut texts = all(db)?.into_iter();
    Ok(texts.find(|text| names::key(&text.name) == key))
}

/// Refuses a name that is not there.
pub fn find(db: &Connection, typed: &str) -> Result<JoinedText> {
    match named(db, typed)? {
        Some(text) => Ok(text),
        None => Err(names::unknown("joined text", typed, all_names(db)?)),
    }
}

/// The newest text that came from the manifest with this full path.
pub fn joined_from(db: &Connection, manifest: &Path) -> Result<Option<JoinedText>> {
    let mut texts = all(db)?.into_iter();
    Ok(texts.rfind(|text| Path::new(&text.source) == manifest))
}

pub fn parts(db: &Connection, id: JoinedId) -> Result<Vec<Part>> {
    let sql = "SELECT file, text FROM joined_part WHERE joined_id = ? ORDER BY part";
    store::rows(db, sql, [id], |row| {
        Ok(Part {
            file: row.get("file")?,
            text: row.get("text")?,
        })
    })
}

pub fn insert(tx: &Tx<'_>, name: &str, text: &NewText<'_>) -> Result<()> {
    tx.execute(
        "INSERT INTO joined (name, source, joined_at) VALUES (:name, :source, :now)",
        named_params! { ":name": name, ":source": text.source, ":now": clock::stamp() },
    )?;
    insert_parts(tx, JoinedId(tx.last_insert_rowid()), text.parts)
}

/// Replaces everything but the name.
pub fn update(tx: &Tx<'_>, id: JoinedId, text: &NewText<'_>) -> Result<()> {
    tx.execute(
        "UPDATE joined SET source = :source, joined_at = :now WHERE id = :id",
        named_params! { ":source": text.source, ":now": clock::stamp(), ":id": id },
    )?;
    tx.execute("DELETE FROM joined_part WHERE joined_id = ?", [id])?;
    insert_parts(tx, id, text.parts)
}

fn insert_parts(tx: &Tx<'_>, id: JoinedId, parts: &[Part]) -> Result<()> {
    let mut insert = tx.prepare(
        "INSERT INTO joined_part (joined_id, part, file, lines, text)
         VALUES (:id, :part, :file, :lines, :text)",
    )?;
    for (number, part) in (1_i64..).zip(parts) {
        insert.execute(named_params! {
            ":id": id,
            ":part": number,
            ":file": part.file,
            ":lines": part.line_count() as i64,
            ":text": part.text,
        })?;
    }
    Ok(())
}

pub fn delete(tx: &Tx<'_>, id: JoinedId) -> Result<()> {
    tx.execute("DELETE FROM joined WHERE id = ?", [id])?;
    Ok(())
}
