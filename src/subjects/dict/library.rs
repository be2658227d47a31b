//! The dictionaries as wholes: their names, which are in use, and what they hold.
//!
//! The built-in dictionary is not in the database. A stored one with its name hides it. Changing
//! it makes such a one, which holds only the changes.

use rusqlite::Connection;

use super::model::{Dictionary, DictionaryId, DictionarySummary, Direction, Languages, Pair};
use super::rules::order;
use super::sql;
use super::starter::{self, Amendments, StarterTable};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;

/// The user's own dictionaries.
pub fn stored(db: &Connection) -> Result<Vec<Dictionary>> {
    sql::dictionaries::all(db)
}

pub fn stored_named(db: &Connection, name: &str) -> Result<Option<Dictionary>> {
    let key = names::key(name);
    let mut dictionaries = stored(db)?.into_iter();
    Ok(dictionaries.find(|dictionary| names::key(&dictionary.name) == key))
}

fn is_built_in_name(name: &str) -> bool {
    names::key(name) == starter::NAME
}

/// Every name that [`named`] takes.
pub fn every_name(db: &Connection) -> Result<Vec<String>> {
    let dictionaries = stored(db)?.into_iter();
    let mut names: Vec<String> = dictionaries.map(|dictionary| dictionary.name).collect();
    if !names.iter().any(|name| is_built_in_name(name)) {
        names.push(starter::NAME.into());
    }
    Ok(names)
}

pub fn named(db: &Connection, name: &str) -> Result<Dictionary> {
    if let Some(dictionary) = stored_named(db, name)? {
        return Ok(dictionary);
    }
    if is_built_in_name(name) {
        return Ok(starter::dictionary());
    }
    let unknown = names::unknown("dictionary", name, every_name(db)?);
    Err(unknown.hint("`dict list` shows them"))
}

/// With the user's changes, if there are any.
pub fn built_in(db: &Connection) -> Result<Dictionary> {
    let amended = stored(db)?.into_iter().find(|each| each.has_built_in_words);
    Ok(amended.unwrap_or_else(starter::dictionary))
}

/// In order of precedence. The built-in one serves while there is no other.
pub fn in_use(db: &Connection) -> Result<Vec<Dictionary>> {
    let stored = stored(db)?;
    if stored.is_empty() {
        return Ok(vec![starter::dictionary()]);
    }
    let mut in_use = Vec::new();
    for id in sql::dictionaries::in_use(db)? {
        let dictionary = stored.iter().find(|dictionary| dictionary.id == id);
        in_use.push(dictionary.cloned().unwrap_or_else(starter::dictionary));
    }
    Ok(in_use)
}

/// Those that are named, each once, or else those in use. There is at least one.
pub fn named_or_in_use(db: &Connection, names: &[String]) -> Result<Vec<Dictionary>> {
    if names.is_empty() {
        return at_least_one_in_use(db);
    }
    let mut dictionaries = Vec::new();
    for name in names {
        let dictionary = named(db, name)?;
        if !dictionaries.contains(&dictionary) {
            dictionaries.push(dictionary);
        }
    }
    Ok(dictionaries)
}

pub fn named_or_first_in_use(db: &Connection, name: Option<&str>) -> Result<Dictionary> {
    match name {
        Some(name) => named(db, name),
        None => Ok(at_least_one_in_use(db)?.remove(0)),
    }
}

fn at_least_one_in_use(db: &Connection) -> Result<Vec<Dictionary>> {
    let dictionaries = in_use(db)?;
    if dictionaries.is_empty() {
        let choices = names::listed(&every_name(db)?, "or");
        let hint = format!("`dict use NAME` chooses among {choices}");
        return Err(Error::new("no dictionary is in use").hint(hint));
    }
    Ok(dictionaries)
}

pub fn use_only(tx: &Tx<'_>, dictionaries: &[Dictionary]) -> Result<()> {
    let ids: Vec<_> = dictionaries
        .iter()
        .map(|dictionary| dictionary.id)
        .collect();
    sql::dictionaries::set_in_use(tx, &ids)
}

pub fn summary(db: &Connection, dictionary: &Dictionary) -> Result<DictionarySummary> {
    let mut summary = match dictionary.id {
        Some(id) => sql::dictionaries::summary(db, id)?,
        None => DictionarySummary {
            pair_count: 0,
            added_at: None,
            about: starter::ABOUT.into(),
        },
    };
    if dictionary.has_built_in_words {
        summary.pair_count = 0;
        each_pair(db, dictionary, |_| {
            summary.pair_count += 1;
            Ok(())
        })?;
    }
    Ok(summary)
}

/// Those that are stored or, if neither is, those that its words show.
pub fn languages(db: &Connection, dictionary: &Dictionary) -> Result<Languages> {
    match dictionary.id {
        Some(id) if dictionary.languages == Languages::default() => languages_of_words(db, id),
        _ => Ok(dictionary.languages),
    }
}

pub fn languages_of_words(db: &Connection, id: DictionaryId) -> Result<Languages> {
    const PAIRS_LOOKED_AT: i64 = 24;
    let sample = sql::pairs::sample(db, id, PAIRS_LOOKED_AT)?;
    Ok(starter::guess_languages(&sample))
}

pub fn set_languages(tx: &Tx<'_>, dictionary: &Dictionary, languages: Languages) -> Result<()> {
    if dictionary.has_built_in_words {
        let name = &dictionary.name;
        return Err(Error::new(format!("{name} is always English and Spanish")));
    }
    sql::dictionaries::set_languages(tx, stored_id(dictionary)?, languages)
}

/// The built-in words, with the changes that this dictionary holds.
pub fn starter_table(
    db: &Connection,
    dictionary: &Dictionary,
    direction: Direction,
) -> Result<StarterTable> {
    let mut amendments = Amendments::default();
    if let Some(id) = dictionary.id {
        amendments.removed = sql::removed::all(db, id)?;
        sql::pairs::each_pair(db, id, |pair| {
            amendments.added.push(pair.owned());
            Ok(())
        })?;
    }
    Ok(StarterTable::new(direction, amendments))
}

/// In the order in which they were added. The built-in words are in alphabetical order.
pub fn each_pair(
    db: &Connection,
    dictionary: &Dictionary,
    mut each: impl FnMut(Pair<&str>) -> Result<()>,
) -> Result<()> {
    if let Some(id) = dictionary.id
        && !dictionary.has_built_in_words
    {
        return sql::pairs::each_pair(db, id, each);
    }
    let table = starter_table(db, dictionary, Direction::Forward)?;
    for key in table.keys() {
        for pair in table.pairs_with_key(key) {
            each(pair)?;
        }
    }
    Ok(())
}

/// Hands over each word's pairs together, the preferred one first.
pub fn each_word(
    db: &Connection,
    dictionary: &Dictionary,
    mut each: impl FnMut(&[Pair]) -> Result<()>,
) -> Result<()> {
    if let Some(id) = dictionary.id
        && !dictionary.has_built_in_words
    {
        return sql::pairs::each_word(db, id, |pairs| each(&order::grouped_by_word(pairs)));
    }
    let pairs = order::grouped_by_word(all_pairs(db, dictionary)?);
    for of_word in pairs.chunk_by(|one, other| one.word.text == other.word.text) {
        each(of_word)?;
    }
    Ok(())
}

pub fn all_pairs(db: &Connection, dictionary: &Dictionary) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    each_pair(db, dictionary, |pair| {
        pairs.push(pair.owned());
        Ok(())
    })?;
    Ok(pairs)
}

/// Makes an empty dictionary. It is put in use if no other is, and one that hides the built-in
/// dictionary takes its place.
pub fn create(tx: &Tx<'_>, name: &str) -> Result<DictionaryId> {
    if let Some(other) = stored_named(tx, name)? {
        return Err(name_is_taken(&other));
    }
    let is_the_first = stored(tx)?.is_empty();
    let id = sql::dictionaries::create(tx, name)?;

    let mut in_use = sql::dictionaries::in_use(tx)?;
    if is_the_first || in_use.is_empty() {
        in_use = vec![Some(id)];
    } else if is_built_in_name(name) {
        for used in &mut in_use {
            if used.is_none() {
                *used = Some(id);
            }
        }
    }
    sql::dictionaries::set_in_use(tx, &in_use)?;
    Ok(id)
}

/// The id under which a dictionary can be changed. The built-in one gets a stored one to hold the
/// changes.
pub fn editable_id(tx: &Tx<'_>, dictionary: &Dictionary) -> Result<DictionaryId> {
    // The checksum of no pairs at all, since the changes come from no file.
    const NO_CHECKSUM: i64 = 0;

    if let Some(id) = dictionary.id {
        return Ok(id);
    }
    let id = create(tx, starter::NAME)?;
    sql::dictionaries::set_has_built_in_words(tx, id, true)?;
    sql::dictionaries::set_languages(tx, id, starter::LANGUAGES)?;
    sql::dictionaries::set_origin(tx, id, starter::ABOUT, NO_CHECKSUM)?;
    Ok(id)
}

pub fn rename(tx: &Tx<'_>, dictionary: &Dictionary, name: &str) -> Result<()> {
    if let Some(other) = stored_named(tx, name)?
        && other != *dictionary
    {
        return Err(name_is_taken(&other));
    }
    sql::dictionaries::rename(tx, stored_id(dictionary)?, name)
}

pub fn remove(tx: &Tx<'_>, dictionary: &Dictionary) -> Result<()> {
    sql::dictionaries::remove(tx, stored_id(dictionary)?)
}

fn stored_id(dictionary: &Dictionary) -> Result<DictionaryId> {
    dictionary
        .id
        .ok_or_else(|| Error::new(format!("{} is built in", dictionary.name)))
}

fn name_is_taken(holder: &Dictionary) -> Error {
    let name = &holder.name;
    Error::new(format!("there is already a dictionary named \"{name}\""))
}

/// What `check` reports.
pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for dictionary in stored(db)? {
        let words = sql::pairs::words_with_stale_keys(db, stored_id(&dictionary)?)?;
        if let Some(first) = words.first() {
            let name = dictionary.name;
            let pairs = names::counted(words.len(), "pair");
            faults.push(format!(
                "in the dictionary {name}, {pairs} cannot be looked up, starting with \"{first}\""
            ));
        }
    }
    Ok(faults)
}
