//! The dictionaries as wholes: their names, which are in use, and what they hold.

use std::cmp::Reverse;

use foldhash::HashMap;
use rusqlite::Connection;

use super::{Pair, sql, starter};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dictionary {
    /// None for the built-in one.
    pub(super) id: Option<i64>,
    pub name: String,
}

pub struct Summary {
    pub pairs: i64,
    pub added_at: Option<String>,
    pub about: String,
}

impl Dictionary {
    pub fn built_in() -> Self {
        Self {
            id: None,
            name: starter::NAME.into(),
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.id.is_none()
    }

    pub fn summary(&self, db: &Connection) -> Result<Summary> {
        let Some(id) = self.id else {
            return Ok(Summary {
                pairs: starter::pairs().count() as i64,
                added_at: None,
                about: starter::ABOUT.into(),
            });
        };
        let origin = sql::origin(db, id)?;
        Ok(Summary {
            pairs: sql::count_pairs(db, id)?,
            added_at: Some(origin.added_at),
            about: origin.about,
        })
    }

    /// In the order in which they were added.
    pub fn each_pair(
        &self,
        db: &Connection,
        each: impl FnMut(Pair<&str>) -> Result<()>,
    ) -> Result<()> {
        match self.id {
            Some(id) => sql::each_pair(db, id, each),
            None => starter::pairs().try_for_each(each),
        }
    }

    /// The pairs that are `wanted`, in the order in which they were added.
    pub fn pairs(
        &self,
        db: &Connection,
        wanted: impl Fn(&Pair<&str>) -> bool,
    ) -> Result<Vec<Pair>> {
        let mut pairs = Vec::new();
        self.each_pair(db, |pair| {
            pairs.extend(wanted(&pair).then(|| pair.owned()));
            Ok(())
        })?;
        Ok(pairs)
    }

    fn own_id(&self) -> Result<i64> {
        self.id
            .ok_or_else(|| Error::new(format!("{} is built in", self.name)))
    }
}

/// Brings each word's translations together where the word first stands, the preferred one first.
pub fn by_word(pairs: Vec<Pair>) -> Vec<Pair> {
    let mut places = HashMap::default();
    let firsts: Vec<usize> = pairs
        .iter()
        .enumerate()
        .map(|(at, pair)| *places.entry(&*pair.word.text).or_insert(at))
        .collect();
    drop(places);
    let (mut pairs, mut firsts) = (pairs, firsts.into_iter());
    pairs.sort_by_cached_key(|pair| (firsts.next(), Reverse(pair.translation.standing)));
    pairs
}

/// The user's own.
pub fn all(db: &Connection) -> Result<Vec<Dictionary>> {
    Ok(sql::dictionaries(db)?
        .into_iter()
        .map(|(id, name)| Dictionary { id: Some(id), name })
        .collect())
}

pub(super) fn own_named(db: &Connection, name: &str) -> Result<Option<Dictionary>> {
    Ok(all(db)?
        .into_iter()
        .find(|dictionary| names::key(&dictionary.name) == names::key(name)))
}

/// Every name that [`named`] takes.
pub fn every_name(db: &Connection) -> Result<Vec<String>> {
    let built_in = own_named(db, starter::NAME)?
        .is_none()
        .then(Dictionary::built_in);
    Ok(all(db)?
        .into_iter()
        .chain(built_in)
        .map(|dictionary| dictionary.name)
        .collect())
}

pub fn named(db: &Connection, name: &str) -> Result<Dictionary> {
    match own_named(db, name)? {
        Some(dictionary) => Ok(dictionary),
        None if names::key(name) == starter::NAME => Ok(Dictionary::built_in()),
        None => {
            Err(names::unknown("dictionary", name, every_name(db)?).hint("`dict list` shows them"))
        }
    }
}

/// In order of precedence. The built-in one serves while there is no other.
pub fn in_use(db: &Connection) -> Result<Vec<Dictionary>> {
    let own = all(db)?;
    if own.is_empty() {
        return Ok(vec![Dictionary::built_in()]);
    }
    let with_id = |id| {
        own.iter()
            .find(|dictionary| dictionary.id == id)
            .cloned()
            .unwrap_or_else(Dictionary::built_in)
    };
    Ok(sql::in_use(db)?.into_iter().map(with_id).collect())
}

/// Those that are named, or else those in use. There is at least one.
pub fn chosen(db: &Connection, names: &[String]) -> Result<Vec<Dictionary>> {
    let mut chosen = if names.is_empty() {
        in_use(db)?
    } else {
        Vec::new()
    };
    for name in names {
        let dictionary = named(db, name)?;
        if !chosen.contains(&dictionary) {
            chosen.push(dictionary);
        }
    }
    if chosen.is_empty() {
        let choices = names::listed(&every_name(db)?, "or");
        return Err(Error::new("no dictionary is in use")
            .hint(format!("`dict use NAME` chooses among {choices}")));
    }
    Ok(chosen)
}

pub fn use_only(tx: &Tx<'_>, dictionaries: &[Dictionary]) -> Result<()> {
    sql::set_in_use(
        tx,
        &dictionaries
            .iter()
            .map(|dictionary| dictionary.id)
            .collect::<Vec<_>>(),
    )
}

fn refuse_if_taken(db: &Connection, name: &str, owner: Option<&Dictionary>) -> Result<()> {
    match own_named(db, name)?.filter(|other| Some(other) != owner) {
        Some(other) => Err(Error::new(format!(
            "there is already a dictionary named \"{}\"",
            other.name
        ))),
        None => Ok(()),
    }
}

/// Makes an empty dictionary and returns its id. The first is put in use, and one that hides the built-in dictionary
/// takes its place.
pub fn create(tx: &Tx<'_>, name: &str) -> Result<i64> {
    refuse_if_taken(tx, name, None)?;
    let mut ids = if all(tx)?.is_empty() {
        Vec::new()
    } else {
        sql::in_use(tx)?
    };
    let id = sql::create(tx, name)?;
    if ids.is_empty() {
        ids.push(Some(id));
    } else if names::key(name) == starter::NAME {
        ids.iter_mut().for_each(|used| *used = used.or(Some(id)));
    }
    sql::set_in_use(tx, &ids)?;
    Ok(id)
}

/// The id under which a dictionary can be changed. The built-in one is copied first.
pub(super) fn editable(tx: &Tx<'_>, dictionary: &Dictionary) -> Result<i64> {
    if let Some(id) = dictionary.id {
        return Ok(id);
    }
    let id = create(tx, starter::NAME)?;
    sql::append(tx, id, starter::pairs().collect::<Vec<_>>().into_iter())?;
    sql::set_origin(tx, id, starter::ABOUT, 0)?;
    Ok(id)
}

pub fn rename(tx: &Tx<'_>, dictionary: &Dictionary, name: &str) -> Result<()> {
    refuse_if_taken(tx, name, Some(dictionary))?;
    sql::rename(tx, dictionary.own_id()?, name)
}

pub fn remove(tx: &Tx<'_>, dictionary: &Dictionary) -> Result<()> {
    sql::remove(tx, dictionary.own_id()?)
}

pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for (id, name) in sql::dictionaries(db)? {
        if let [first, others @ ..] = &sql::words_with_stale_keys(db, id)?[..] {
            let pairs = names::counted(others.len() + 1, "pair");
            faults.push(format!(
                "in the dictionary {name}, {pairs} cannot be looked up, starting with \"{first}\""
            ));
        }
    }
    Ok(faults)
}
