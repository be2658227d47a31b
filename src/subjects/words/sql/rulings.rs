//! The words that a user has allowed or banned.

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::store::{Tx, column, rows};
use crate::subjects::words::model::{Lexicon, Ruling};

fn ruling_from(allowed: bool) -> Ruling {
    if allowed {
        Ruling::Allowed
    } else {
        Ruling::Banned
    }
}

/// In alphabetical order.
pub fn all(db: &Connection, lexicon: &Lexicon) -> Result<Vec<(String, Ruling)>> {
    let sql = "SELECT word, allowed FROM lexicon_ruling WHERE lexicon_key = ? ORDER BY word";
    rows(db, sql, [lexicon.key()], |row| {
        Ok((row.get(0)?, ruling_from(row.get(1)?)))
    })
}

pub fn find(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<Option<Ruling>> {
    let sql = "SELECT allowed FROM lexicon_ruling WHERE lexicon_key = ? AND word = ?";
    let allowed = column(db, sql, params![lexicon.key(), word])?.pop();
    Ok(allowed.map(ruling_from))
}

pub fn insert(tx: &Tx, lexicon: &Lexicon, word: &str, ruling: Ruling) -> Result<()> {
    let sql = "INSERT INTO lexicon_ruling (lexicon_key, word, allowed) VALUES (?, ?, ?)";
    tx.execute(sql, params![lexicon.key(), word, ruling == Ruling::Allowed])?;
    Ok(())
}

pub fn delete(tx: &Tx, lexicon: &Lexicon, word: &str) -> Result<()> {
    let sql = "DELETE FROM lexicon_ruling WHERE lexicon_key = ? AND word = ?";
    tx.execute(sql, params![lexicon.key(), word])?;
    Ok(())
}
