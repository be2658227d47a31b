//! Joined texts, kept so that they outlive their files.

use rusqlite::{Connection, params};

use super::Part;
use crate::base::error::Result;
use crate::base::{clock, names};
use crate::store::Tx;

#[derive(Debug, Clone)]
pub struct Joined {
    id: i64,
    pub name: String,
    /// The manifest's full path.
    pub source: String,
    pub joined_at: String,
    pub parts: i64,
    pub lines: i64,
}

pub fn all(db: &Connection) -> Result<Vec<Joined>> {
    let mut texts = db.prepare_cached(
        "SELECT id, name, source, joined_at, count(part), coalesce(sum(lines), 0)
         FROM joined LEFT JOIN joined_part ON joined_id = id GROUP BY id ORDER BY id",
    )?;
    let texts = texts.query_map([], |row| {
        let (id, name, source, joined_at, parts, lines) = row.try_into()?;
        Ok(Joined {
            id,
            name,
            source,
            joined_at,
            parts,
            lines,
        })
    })?;
    Ok(texts.collect::<rusqlite::Result<_>>()?)
}

pub fn named(db: &Connection, typed: &str) -> Result<Option<Joined>> {
    Ok(all(db)?
        .into_iter()
        .find(|joined| names::key(&joined.name) == names::key(typed)))
}

pub fn find(db: &Connection, typed: &str) -> Result<Joined> {
    match named(db, typed)? {
        Some(joined) => Ok(joined),
        None => Err(names::unknown(
            "joined text",
            typed,
            all(db)?.iter().map(|joined| &joined.name),
        )),
    }
}

pub fn parts(db: &Connection, joined: &Joined) -> Result<Vec<Part>> {
    let mut parts =
        db.prepare_cached("SELECT file, text FROM joined_part WHERE joined_id = ? ORDER BY part")?;
    let parts = parts.query_map([joined.id], |row| {
        Ok(Part {
            file: row.get(0)?,
            text: row.get(1)?,
        })
    })?;
    Ok(parts.collect::<rusqlite::Result<_>>()?)
}

/// Whether what is stored has the same texts, whatever their files were called.
pub fn holds(db: &Connection, joined: &Joined, new: &[Part]) -> Result<bool> {
    Ok(parts(db, joined)?
        .iter()
        .map(|part| &part.text)
        .eq(new.iter().map(|part| &part.text)))
}

/// Stores the parts under a name, in place of any that are there.
pub fn put(tx: &Tx<'_>, name: &str, source: &str, parts: &[Part]) -> Result<()> {
    let id = match named(tx, name)? {
        Some(Joined { id, .. }) => {
            tx.execute(
                "UPDATE joined SET source = ?, joined_at = ? WHERE id = ?",
                params![source, clock::stamp(), id],
            )?;
            tx.execute("DELETE FROM joined_part WHERE joined_id = ?", [id])?;
            id
        }
        None => {
            let values = params![name, source, clock::stamp()];
            tx.execute(
                "INSERT INTO joined (name, source, joined_at) VALUES (?, ?, ?)",
                values,
            )?;
            tx.last_insert_rowid()
        }
    };
    let mut insert = tx.prepare(
        "INSERT INTO joined_part (joined_id, part, file, lines, text) VALUES (?, ?, ?, ?, ?)",
    )?;
    for (number, part) in (1_i64..).zip(parts) {
        insert.execute(params![
            id,
            number,
            part.file,
            part.lines() as i64,
            part.text
        ])?;
    }
    Ok(())
}

/// Returns its name as it was stored.
pub fn remove(tx: &Tx<'_>, typed: &str) -> Result<String> {
    let joined = find(tx, typed)?;
    tx.execute("DELETE FROM joined WHERE id = ?", [joined.id])?;
    Ok(joined.name)
}
