//! One dictionary, facing one way, and what it has for a text.

use std::ops::RangeInclusive;

use rusqlite::Connection;

use super::found::{Fit, FoundPair};
use super::listed::ListedIndex;
use crate::base::error::Result;
use crate::subjects::dict::library;
use crate::subjects::dict::model::{Dictionary, Direction, Languages, Pair, Side};
use crate::subjects::dict::rules::spelling::Closeness;
use crate::subjects::dict::starter::{Reading, ReadingKind, StarterTable};

pub struct DictionaryIndex {
    pub dictionary: Dictionary,
    pub direction: Direction,
    /// The text's language is on the words' side.
    pub languages: Languages,
    storage: IndexStorage,
}

enum IndexStorage {
    Listed(ListedIndex),
    BuiltIn(StarterTable),
}

impl DictionaryIndex {
    pub fn open(db: &Connection, dictionary: Dictionary, direction: Direction) -> Result<Self> {
        let languages = dictionary.languages.facing(direction);
        let storage = match dictionary.id {
            Some(id) if !dictionary.has_built_in_words => {
                IndexStorage::Listed(ListedIndex::new(id, direction, languages.word))
            }
            _ => IndexStorage::BuiltIn(library::starter_table(db, &dictionary, direction)?),
        };
        Ok(Self {
            dictionary,
            direction,
            languages,
            storage,
        })
    }

    pub fn load_if_small(&mut self, db: &Connection) -> Result<()> {
        match &mut self.storage {
            IndexStorage::Listed(listed) => listed.load_if_small(db),
            IndexStorage::BuiltIn(_) => Ok(()),
        }
    }

    /// The preferred one first. They all fit alike.
    pub fn look_up(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        match &self.storage {
            IndexStorage::Listed(listed) => listed.look_up(db, text),
            IndexStorage::BuiltIn(table) => Ok(pairs_of_readings(table.readings(text))),
        }
    }

    pub fn may_begin_a_phrase(&self, db: &Connection, text: &str) -> Result<bool> {
        match &self.storage {
            IndexStorage::Listed(listed) => listed.may_begin_a_phrase(db, text),
            IndexStorage::BuiltIn(table) => {
                Ok(text.eq_ignore_ascii_case("to") || table.may_begin_a_phrase(text))
            }
        }
    }

    /// The keys that are so many characters long, perhaps more than once each.
    pub fn each_key(
        &self,
        db: &Connection,
        lengths: RangeInclusive<usize>,
        mut each: impl FnMut(&str),
    ) -> Result<()> {
        match &self.storage {
            IndexStorage::Listed(listed) => listed.each_key(db, lengths, each),
            IndexStorage::BuiltIn(table) => {
                for key in table.keys() {
                    if lengths.contains(&key.chars().count()) {
                        each(key);
                    }
                }
                Ok(())
            }
        }
    }
}

fn pairs_of_readings(readings: Vec<Reading>) -> Vec<FoundPair> {
    let fit = match readings.first().map(|reading| reading.kind) {
        Some(ReadingKind::BaseForm) => Fit::BaseForm,
        Some(ReadingKind::WithoutAccents) => Fit::WithoutAccents,
        Some(ReadingKind::Itself) | None => Fit::Itself,
    };
    let mut found = Vec::new();
    for reading in readings {
        for translation in reading.glosses {
            let word = Side::plain(reading.word.clone());
            found.push(FoundPair {
                fit,
                grammar: Some(reading.grammar.clone()),
                ..FoundPair::new(Pair { word, translation }, Closeness::Exact)
            });
        }
    }
    found
}
