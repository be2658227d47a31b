//! The SQL for word lists and lexicons.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, params};

use super::graph::{WordGraph, spell};
use super::lexicon::{BUILT_IN, Base, Lexicon, Ruling, amended, classroom_rulings};
use super::lexicon_file::Words;
use crate::base::error::{Error, Result};
use crate::base::{clock, names};
use crate::store::{Tx, column, rows};

pub struct List {
    id: i64,
    pub name: String,
    pub added_at: String,
    pub entries: Vec<String>,
}

pub fn list_names(db: &Connection) -> Result<Vec<String>> {
    column(db, "SELECT name FROM word_list ORDER BY id", [])
}

pub fn find_list(db: &Connection, name: &str) -> Result<Option<List>> {
    let sql = "SELECT id, name, added_at FROM word_list WHERE name_key = ?";
    let found = db
        .query_row(sql, [names::key(name)], |row| row.try_into())
        .optional()?;
    let Some((id, name, added_at)) = found else {
        return Ok(None);
    };
    let entries = column(
        db,
        "SELECT entry FROM word_list_entry WHERE list_id = ? ORDER BY number",
        [id],
    )?;
    Ok(Some(List {
        id,
        name,
        added_at,
        entries,
    }))
}

pub fn list(db: &Connection, name: &str) -> Result<List> {
    find_list(db, name)?.map_or_else(
        || Err(names::unknown("word list", name, list_names(db)?)),
        Ok,
    )
}

/// Makes the list if it is new.
pub fn set_list(tx: &Tx, name: &str, entries: &[String]) -> Result<()> {
    let id = match find_list(tx, name)? {
        Some(list) if list.entries == entries => return Ok(()),
        Some(list) => list.id,
        None => {
            let row = params![
                names::given("word list", name)?,
                names::key(name),
                clock::stamp()
            ];
            tx.prepare("INSERT INTO word_list (name, name_key, added_at) VALUES (?, ?, ?)")?
                .insert(row)?
        }
    };
    tx.execute("DELETE FROM word_list_entry WHERE list_id = ?", [id])?;
    tx.bulk_insert("word_list_entry", |rows| {
        let mut numbered = entries.iter().zip(1..);
        numbered.try_for_each(|(entry, n)| {
            rows.push(&[
                ValueRef::Integer(id),
                ValueRef::Integer(n),
                entry.as_str().into(),
            ])
        })
    })
}

pub fn rename_list(tx: &Tx, list: &List, name: &str) -> Result<()> {
    if find_list(tx, name)?.is_some_and(|other| other.id != list.id) {
        return Err(Error::new(format!(
            "there is already a word list named \"{name}\""
        )));
    }
    tx.execute(
        "UPDATE word_list SET name = ?, name_key = ? WHERE id = ?",
        params![name, names::key(name), list.id],
    )?;
    Ok(())
}

pub fn remove_list(tx: &Tx, list: &List) -> Result<()> {
    tx.execute("DELETE FROM word_list WHERE id = ?", [list.id])?;
    Ok(())
}

/// The built-in lexicons, then the imported ones.
pub fn lexicons(db: &Connection) -> Result<Vec<Lexicon>> {
    let sql = "SELECT name, id FROM lexicon ORDER BY id";
    let imported = rows(db, sql, [], |row| {
        Ok(Lexicon {
            name: row.get(0)?,
            base: Base::Imported(row.get(1)?),
        })
    })?;
    Ok(BUILT_IN
        .into_iter()
        .map(|(name, base)| Lexicon {
            name: name.into(),
            base,
        })
        .chain(imported)
        .collect())
}

pub fn find_lexicon(db: &Connection, name: &str) -> Result<Option<Lexicon>> {
    Ok(lexicons(db)?
        .into_iter()
        .find(|lexicon| names::key(&lexicon.name) == names::key(name)))
}

/// The lexicon with this name or, with none, the one in use.
pub fn lexicon(db: &Connection, name: Option<&str>) -> Result<Lexicon> {
    let in_use: Vec<String> = column(db, "SELECT lexicon_key FROM lexicon_in_use", [])?;
    let name = name
        .or(in_use.first().map(String::as_str))
        .unwrap_or(BUILT_IN[0].0);
    let unknown = || {
        Err(
            names::unknown("lexicon", name, lexicons(db)?.iter().map(|each| &each.name))
                .hint("see `lexicon list`"),
        )
    };
    find_lexicon(db, name)?.map_or_else(unknown, Ok)
}

pub fn use_lexicon(tx: &Tx, lexicon: &Lexicon) -> Result<()> {
    let sql = "INSERT INTO lexicon_in_use VALUES (1, ?1) ON CONFLICT DO UPDATE SET lexicon_key = ?1 WHERE lexicon_key <> ?1";
    tx.execute(sql, [names::key(&lexicon.name)])?;
    Ok(())
}

pub fn rulings(db: &Connection, lexicon: &Lexicon) -> Result<Vec<(String, Ruling)>> {
    rows(
        db,
        "SELECT word, allowed FROM lexicon_ruling WHERE lexicon_key = ? ORDER BY word",
        [names::key(&lexicon.name)],
        |row| {
            Ok((
                row.get(0)?,
                if row.get(1)? {
                    Ruling::Allowed
                } else {
                    Ruling::Banned
                },
            ))
        },
    )
}

/// Whether a lower-case word is in the lexicon as it came.
fn is_listed(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<bool> {
    let ruled =
        classroom_rulings().find(|&(ruled, _)| lexicon.base == Base::Classroom && ruled == word);
    Ok(match (lexicon.base, ruled) {
        (Base::Imported(id), _) => db
            .prepare_cached("SELECT 1 FROM lexicon_word WHERE lexicon_id = ? AND word = ?")?
            .exists(params![id, word])?,
        (_, Some((_, ruling))) => ruling == Ruling::Allowed,
        (_, None) => WordGraph::enable().contains(word),
    })
}

/// Looks one lower-case word up, without the cost of [`graph`].
pub fn is_valid(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<bool> {
    let sql = "SELECT allowed FROM lexicon_ruling WHERE lexicon_key = ? AND word = ?";
    column(db, sql, [&names::key(&lexicon.name), word])?
        .pop()
        .map_or_else(|| is_listed(db, lexicon, word), Ok)
}

/// Only a ruling that differs from the list is kept. Returns whether anything changed.
pub fn rule(tx: &Tx, lexicon: &Lexicon, word: &str, ruling: Ruling) -> Result<bool> {
    let (key, allowed) = (names::key(&lexicon.name), ruling == Ruling::Allowed);
    if is_valid(tx, lexicon, word)? == allowed {
        return Ok(false);
    }
    tx.execute(
        "DELETE FROM lexicon_ruling WHERE lexicon_key = ? AND word = ?",
        [&key, word],
    )?;
    if is_listed(tx, lexicon, word)? != allowed {
        tx.execute(
            "INSERT INTO lexicon_ruling VALUES (?, ?, ?)",
            params![key, word, allowed],
        )?;
    }
    Ok(true)
}

pub fn graph(db: &Connection, lexicon: &Lexicon) -> Result<WordGraph> {
    let base = match lexicon.base {
        Base::Enable => WordGraph::enable(),
        Base::Classroom => amended(WordGraph::enable(), classroom_rulings()),
        Base::Imported(id) => {
            let words: Vec<String> = column(
                db,
                "SELECT word FROM lexicon_word WHERE lexicon_id = ?",
                [id],
            )?;
            WordGraph::of(words.iter().map(String::as_str))
        }
    };
    Ok(amended(base, rulings(db, lexicon)?))
}

pub fn definition(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<Option<String>> {
    let Base::Imported(id) = lexicon.base else {
        return Ok(None);
    };
    let sql = "SELECT definition FROM lexicon_word WHERE lexicon_id = ? AND word = ? AND definition IS NOT NULL";
    Ok(column(db, sql, params![id, word])?.pop())
}

/// The words as they were imported. A built-in lexicon has none.
pub fn imported_words(db: &Connection, lexicon: &Lexicon) -> Result<Words> {
    let Base::Imported(id) = lexicon.base else {
        return Ok(Words::new());
    };
    let sql = "SELECT word, definition FROM lexicon_word WHERE lexicon_id = ?";
    Ok(rows(db, sql, [id], |row| row.try_into())?
        .into_iter()
        .collect())
}

/// Every word that counts, after the rulings.
pub fn words(db: &Connection, lexicon: &Lexicon) -> Result<Words> {
    let (mut imported, mut words) = (imported_words(db, lexicon)?, Vec::new());
    graph(db, lexicon)?.for_each_word(usize::MAX, |word| {
        words.push((spell(word), imported.remove(&spell(word)).flatten()))
    });
    Ok(words.into_iter().collect())
}

/// Makes the lexicon if it is new. Rulings on it stand.
pub fn set_lexicon(tx: &Tx, name: &str, words: &Words) -> Result<()> {
    let id = match find_lexicon(tx, name)?.map(|lexicon| lexicon.base) {
        Some(Base::Imported(id)) => id,
        Some(_) => {
            return Err(Error::new(format!("\"{name}\" is a built-in lexicon"))
                .hint("add --name to call yours something else"));
        }
        None => {
            let row = params![name, names::key(name), clock::stamp()];
            tx.prepare("INSERT INTO lexicon (name, name_key, added_at) VALUES (?, ?, ?)")?
                .insert(row)?
        }
    };
    tx.execute("DELETE FROM lexicon_word WHERE lexicon_id = ?", [id])?;
    tx.bulk_insert("lexicon_word", |rows| {
        words.iter().try_for_each(|(word, definition)| {
            rows.push(&[
                ValueRef::Integer(id),
                word.as_str().into(),
                definition.as_deref().map_or(ValueRef::Null, Into::into),
            ])
        })
    })
}

pub fn remove_lexicon(tx: &Tx, lexicon: &Lexicon) -> Result<()> {
    if !matches!(lexicon.base, Base::Imported(_)) {
        return Err(Error::new(format!(
            "{} is built in, and cannot be removed",
            lexicon.name
        )));
    }
    for table_and_key in [
        "lexicon WHERE name_key",
        "lexicon_ruling WHERE lexicon_key",
        "lexicon_in_use WHERE lexicon_key",
    ] {
        tx.execute(
            &format!("DELETE FROM {table_and_key} = ?"),
            [names::key(&lexicon.name)],
        )?;
    }
    Ok(())
}
