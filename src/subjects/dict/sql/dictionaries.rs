//! The tables `dictionary` and `dictionary_in_use`.

use rusqlite::{Connection, Row, params};

use crate::base::clock;
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{Dictionary, DictionaryId, DictionarySummary, Languages};

/// In the order in which they were added.
pub fn all(db: &Connection) -> Result<Vec<Dictionary>> {
    let sql = "SELECT id, name, word_language, translation_language, has_built_in_words
               FROM dictionary ORDER BY id";
    store::rows(db, sql, [], |row| {
        Ok(Dictionary {
            id: row.get("id")?,
            name: row.get("name")?,
            languages: Languages {
                word: language_in(row, "word_language")?,
                translation: language_in(row, "translation_language")?,
            },
            has_built_in_words: row.get("has_built_in_words")?,
        })
    })
}

fn language_in(row: &Row<'_>, column: &str) -> rusqlite::Result<Option<Language>> {
    let code: Option<String> = row.get(column)?;
    Ok(code.and_then(|code| Language::named(&code)))
}

pub fn set_languages(tx: &Tx<'_>, id: DictionaryId, languages: Languages) -> Result<()> {
    let sql = "UPDATE dictionary SET word_language = ?1, translation_language = ?2
               WHERE id = ?3 AND (word_language IS NOT ?1 OR translation_language IS NOT ?2)";
    let word = languages.word.map(Language::code);
    let translation = languages.translation.map(Language::code);
    tx.execute(sql, params![word, translation, id])?;
    Ok(())
}

pub fn set_has_built_in_words(tx: &Tx<'_>, id: DictionaryId, has_them: bool) -> Result<()> {
    let sql = "UPDATE dictionary SET has_built_in_words = ? WHERE id = ?";
    tx.execute(sql, params![has_them, id])?;
    Ok(())
}

pub fn summary(db: &Connection, id: DictionaryId) -> Result<DictionarySummary> {
    let sql = "SELECT added_at, about,
                      (SELECT count(*) FROM dictionary_pair WHERE dictionary_id = ?1) AS pair_count
               FROM dictionary WHERE id = ?1";
    let summary = db.query_row(sql, [id], |row| {
        Ok(DictionarySummary {
            pair_count: row.get("pair_count")?,
            added_at: row.get("added_at")?,
            about: row.get("about")?,
        })
    })?;
    Ok(summary)
}

/// The checksum of the pairs as they were imported, before any edits.
pub fn import_checksum(db: &Connection, id: DictionaryId) -> Result<Option<i64>> {
    let sql = "SELECT checksum FROM dictionary WHERE id = ?";
    Ok(db.query_row(sql, [id], |row| row.get(0))?)
}

pub fn set_origin(tx: &Tx<'_>, id: DictionaryId, about: &str, checksum: i64) -> Result<()> {
    let sql = "UPDATE dictionary SET about = ?, checksum = ? WHERE id = ?";
    tx.execute(sql, params![about, checksum, id])?;
    Ok(())
}

pub fn create(tx: &Tx<'_>, name: &str) -> Result<DictionaryId> {
    let sql = "INSERT INTO dictionary (name, added_at, about) VALUES (?, ?, '')";
    tx.execute(sql, params![name, clock::stamp()])?;
    Ok(DictionaryId(tx.last_insert_rowid()))
}

pub fn rename(tx: &Tx<'_>, id: DictionaryId, name: &str) -> Result<()> {
    let sql = "UPDATE dictionary SET name = ? WHERE id = ?";
    tx.execute(sql, params![name, id])?;
    Ok(())
}

pub fn remove(tx: &Tx<'_>, id: DictionaryId) -> Result<()> {
    tx.execute("DELETE FROM dictionary WHERE id = ?", [id])?;
    Ok(())
}

/// In order of precedence. None stands for the built-in dictionary.
pub fn in_use(db: &Connection) -> Result<Vec<Option<DictionaryId>>> {
    let sql = "SELECT dictionary_id FROM dictionary_in_use ORDER BY precedence";
    store::column(db, sql, [])
}

pub fn set_in_use(tx: &Tx<'_>, ids: &[Option<DictionaryId>]) -> Result<()> {
    // Writing the same rows again would leave a step for `undo` that changes nothing.
    if in_use(tx)? == ids {
        return Ok(());
    }
    tx.execute("DELETE FROM dictionary_in_use", [])?;
    let sql = "INSERT INTO dictionary_in_use (precedence, dictionary_id) VALUES (?, ?)";
    for (precedence, id) in (1_i64..).zip(ids) {
        tx.execute(sql, params![precedence, id])?;
    }
    Ok(())
}
