//! The table `dictionary_removed_pair`: the built-in pairs that a user has taken out.

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::dict::model::{BySide, DictionaryId};

pub fn all(db: &Connection, id: DictionaryId) -> Result<Vec<BySide<String>>> {
    let sql = "SELECT word, translation FROM dictionary_removed_pair WHERE dictionary_id = ?";
    store::rows(db, sql, [id], |row| {
        Ok(BySide {
            word: row.get("word")?,
            translation: row.get("translation")?,
        })
    })
}

pub fn add(tx: &Tx<'_>, id: DictionaryId, pair: BySide<&str>) -> Result<()> {
    let sql = "INSERT INTO dictionary_removed_pair (dictionary_id, word, translation)
               VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    tx.execute(sql, params![id, pair.word, pair.translation])?;
    Ok(())
}

pub fn clear(tx: &Tx<'_>, id: DictionaryId) -> Result<()> {
    let sql = "DELETE FROM dictionary_removed_pair WHERE dictionary_id = ?";
    tx.execute(sql, [id])?;
    Ok(())
}
