//! Word lists and their entries.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, params};

use crate::base::error::Result;
use crate::base::{clock, names};
use crate::store::{Tx, column};
use crate::subjects::words::model::{WordList, WordListId};

/// The oldest first.
pub fn names(db: &Connection) -> Result<Vec<String>> {
    column(db, "SELECT name FROM word_list ORDER BY id", [])
}

pub fn find(db: &Connection, name: &str) -> Result<Option<WordList>> {
    let sql = "SELECT id, name, added_at FROM word_list WHERE name_key = ?";
    let found = db.query_row(sql, [names::key(name)], |row| row.try_into());
    let Some((id, name, added_at)) = found.optional()? else {
        return Ok(None);
    };
    Ok(Some(WordList {
        id,
        name,
        added_at,
        entries: entries(db, id)?,
    }))
}

fn entries(db: &Connection, list: WordListId) -> Result<Vec<String>> {
    let sql = "SELECT entry FROM word_list_entry WHERE list_id = ? ORDER BY number";
    column(db, sql, [list])
}

/// Adds an empty list.
pub fn insert(tx: &Tx, name: &str) -> Result<WordListId> {
    let sql = "INSERT INTO word_list (name, name_key, added_at) VALUES (?, ?, ?)";
    let values = params![name, names::key(name), clock::stamp()];
    Ok(WordListId(tx.prepare(sql)?.insert(values)?))
}

pub fn replace_entries(tx: &Tx, list: WordListId, entries: &[String]) -> Result<()> {
    tx.execute("DELETE FROM word_list_entry WHERE list_id = ?", [list])?;
    tx.bulk_insert("word_list_entry", |rows| {
        for (number, entry) in (1..).zip(entries) {
            rows.push(&[
                ValueRef::Integer(list.0),
                ValueRef::Integer(number),
                ValueRef::from(entry.as_str()),
            ])?;
        }
        Ok(())
    })
}

pub fn rename(tx: &Tx, list: WordListId, name: &str) -> Result<()> {
    let sql = "UPDATE word_list SET name = ?, name_key = ? WHERE id = ?";
    tx.execute(sql, params![name, names::key(name), list])?;
    Ok(())
}

pub fn delete(tx: &Tx, list: WordListId) -> Result<()> {
    tx.execute("DELETE FROM word_list WHERE id = ?", [list])?;
    Ok(())
}
