//! Finding, changing, renaming and removing word lists.

use std::collections::HashSet;

use rusqlite::Connection;

use super::model::WordList;
use super::sql;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;

pub enum ListEdit {
    Add(Vec<String>),
    /// Only those that the list lacks.
    AddNew(Vec<String>),
    Replace(Vec<String>),
    Remove(Vec<String>),
}

/// The list of that name, which must exist.
pub fn named(db: &Connection, name: &str) -> Result<WordList> {
    match sql::lists::find(db, name)? {
        Some(list) => Ok(list),
        None => Err(names::unknown("word list", name, sql::lists::names(db)?)),
    }
}

/// Gives a list these entries, making it if it is new.
pub fn store(tx: &Tx, name: &str, entries: &[String]) -> Result<()> {
    let id = match sql::lists::find(tx, name)? {
        Some(list) if list.entries == entries => return Ok(()),
        Some(list) => list.id,
        None => sql::lists::insert(tx, &names::given("word list", name)?)?,
    };
    sql::lists::replace_entries(tx, id, entries)
}

/// Changes a list, making it if it is new, and returns it as it then stands.
pub fn edit(tx: &Tx, name: &str, edit: ListEdit) -> Result<WordList> {
    let mut entries = match sql::lists::find(tx, name)? {
        Some(list) => list.entries,
        None => Vec::new(),
    };
    match edit {
        ListEdit::Add(words) => entries.extend(words),
        ListEdit::AddNew(words) => {
            let mut held: HashSet<String> = entries.iter().map(|entry| names::key(entry)).collect();
            entries.extend(
                words
                    .into_iter()
                    .filter(|word| held.insert(names::key(word))),
            );
        }
        ListEdit::Replace(words) => entries = words,
        ListEdit::Remove(words) => {
            for word in words {
                remove_word(&mut entries, &word)?;
            }
        }
    }
    // An entry must stay on one line when the list is exported.
    for entry in &mut entries {
        *entry = entry.trim().replace(['\n', '\r'], " ");
    }
    store(tx, name, &entries)?;
    named(tx, name)
}

/// Removes every entry that is this word, whatever its case.
fn remove_word(entries: &mut Vec<String>, word: &str) -> Result<()> {
    let key = names::key(word);
    let count_before = entries.len();
    entries.retain(|entry| names::key(entry) != key);
    if entries.len() == count_before {
        let error = Error::new(format!("\"{word}\" is not in the list"));
        return Err(names::suggest(error, word, entries.iter()));
    }
    Ok(())
}

pub fn rename(tx: &Tx, name: &str, new_name: &str) -> Result<()> {
    let list = named(tx, name)?;
    if let Some(other) = sql::lists::find(tx, new_name)?
        && other.id != list.id
    {
        let cause = format!("there is already a word list named \"{new_name}\"");
        return Err(Error::new(cause));
    }
    sql::lists::rename(tx, list.id, new_name)
}

pub fn remove(tx: &Tx, name: &str) -> Result<()> {
    let list = named(tx, name)?;
    sql::lists::delete(tx, list.id)
}
