//! Imported lexicons and their words, and which lexicon is in use.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, params};

use crate::base::error::{Error, Result};
use crate::base::{clock, names};
use crate::store::{Tx, column, rows};
use crate::subjects::words::model::{Lexicon, LexiconBase, LexiconId, LexiconWords};
use crate::subjects::words::tiles::TileSet;

impl ToSql for TileSet {
    fn to_sql(&self, slot: Assign<'_>) -> rusqlite::Result<()> {
        self.name().to_sql(slot)
    }
}

impl FromSql for TileSet {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let parsed = value.as_str()?.parse();
        parsed.map_err(|error: Error| FromSqlError::Other(error.into()))
    }
}

/// The oldest first.
pub fn imported(db: &Connection) -> Result<Vec<Lexicon>> {
    let sql = "SELECT name, id, tile_set FROM lexicon ORDER BY id";
    rows(db, sql, [], |row| {
        Ok(Lexicon {
            name: row.get(0)?,
            base: LexiconBase::Imported(row.get(1)?),
            tile_set: row.get(2)?,
        })
    })
}

/// Adds a lexicon with no words.
pub fn insert(tx: &Tx, name: &str) -> Result<LexiconId> {
    let sql = "INSERT INTO lexicon (name, name_key, added_at) VALUES (?, ?, ?)";
    let values = params![name, names::key(name), clock::stamp()];
    Ok(LexiconId(tx.prepare(sql)?.insert(values)?))
}

pub fn set_tile_set(tx: &Tx, lexicon: LexiconId, tile_set: TileSet) -> Result<()> {
    let sql = "UPDATE lexicon SET tile_set = ?1 WHERE id = ?2 AND tile_set <> ?1";
    tx.execute(sql, params![tile_set, lexicon])?;
    Ok(())
}

/// Its rulings go too, and it is no longer the one in use.
pub fn delete(tx: &Tx, lexicon: &Lexicon) -> Result<()> {
    let key = lexicon.key();
    tx.execute("DELETE FROM lexicon WHERE name_key = ?", [&key])?;
    tx.execute("DELETE FROM lexicon_ruling WHERE lexicon_key = ?", [&key])?;
    tx.execute("DELETE FROM lexicon_in_use WHERE lexicon_key = ?", [&key])?;
    Ok(())
}

/// None until a lexicon has been chosen.
pub fn key_in_use(db: &Connection) -> Result<Option<String>> {
    Ok(column(db, "SELECT lexicon_key FROM lexicon_in_use", [])?.pop())
}

pub fn set_in_use(tx: &Tx, lexicon: &Lexicon) -> Result<()> {
    let sql = "INSERT INTO lexicon_in_use (id, lexicon_key) VALUES (1, ?1)
               ON CONFLICT DO UPDATE SET lexicon_key = ?1 WHERE lexicon_key <> ?1";
    tx.execute(sql, [lexicon.key()])?;
    Ok(())
}

pub fn has_word(db: &Connection, lexicon: LexiconId, word: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM lexicon_word WHERE lexicon_id = ? AND word = ?";
    Ok(db.prepare_cached(sql)?.exists(params![lexicon, word])?)
}

pub fn definition(db: &Connection, lexicon: LexiconId, word: &str) -> Result<Option<String>> {
    let sql = "SELECT definition FROM lexicon_word
               WHERE lexicon_id = ? AND word = ? AND definition IS NOT NULL";
    Ok(column(db, sql, params![lexicon, word])?.pop())
}

pub fn bare_words(db: &Connection, lexicon: LexiconId) -> Result<Vec<String>> {
    let sql = "SELECT word FROM lexicon_word WHERE lexicon_id = ?";
    column(db, sql, [lexicon])
}

pub fn words(db: &Connection, lexicon: LexiconId) -> Result<LexiconWords> {
    let sql = "SELECT word, definition FROM lexicon_word WHERE lexicon_id = ?";
    let words = rows(db, sql, [lexicon], |row| row.try_into())?;
    Ok(words.into_iter().collect())
}

pub fn replace_words(tx: &Tx, lexicon: LexiconId, words: &LexiconWords) -> Result<()> {
    tx.execute("DELETE FROM lexicon_word WHERE lexicon_id = ?", [lexicon])?;
    tx.bulk_insert("lexicon_word", |rows| {
        for (word, definition) in words {
            rows.push(&[
                ValueRef::Integer(lexicon.0),
                ValueRef::from(word.as_str()),
                definition.as_deref().map_or(ValueRef::Null, ValueRef::from),
            ])?;
        }
        Ok(())
    })
}
