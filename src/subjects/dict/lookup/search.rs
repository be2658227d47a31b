//! Asking several dictionaries as one.

use rusqlite::Connection;

use super::found::FoundPair;
use super::index::DictionaryIndex;
use super::near;
use crate::base::error::Result;
use crate::subjects::dict::library;
use crate::subjects::dict::model::{Dictionary, Direction, Languages};
use crate::subjects::dict::rules::spelling;

/// Several dictionaries in order of precedence, all going from one language to the other.
pub struct DictionarySearch {
    indexes: Vec<DictionaryIndex>,
    languages: Languages,
}

impl DictionarySearch {
    /// The direction is that of the first dictionary. A later one whose languages are the other
    /// way round is turned to match.
    pub fn new(db: &Connection, dictionaries: &[Dictionary], direction: Direction) -> Result<Self> {
        Self::matching(db, dictionaries, direction, Languages::default())
    }

    /// The same, for dictionaries that are all to be turned to match these languages.
    pub fn matching(
        db: &Connection,
        dictionaries: &[Dictionary],
        direction: Direction,
        mut languages: Languages,
    ) -> Result<Self> {
        let mut indexes = Vec::new();
        for dictionary in dictionaries {
            let mut dictionary = dictionary.clone();
            dictionary.languages = library::languages(db, &dictionary)?;
            let direction = dictionary
                .languages
                .direction_to_match(languages, direction);
            let index = DictionaryIndex::open(db, dictionary, direction)?;
            if languages == Languages::default() {
                languages = index.languages;
            }
            indexes.push(index);
        }
        Ok(Self { indexes, languages })
    }

    /// The text's language is on the words' side.
    pub fn languages(&self) -> Languages {
        self.languages
    }

    /// Prepares for a long text.
    pub fn load_small_dictionaries(&mut self, db: &Connection) -> Result<()> {
        for index in &mut self.indexes {
            index.load_if_small(db)?;
        }
        Ok(())
    }

    pub fn dictionary_of(&self, found: &FoundPair) -> &Dictionary {
        &self.indexes[found.precedence].dictionary
    }

    /// Which way the dictionary that has this pair was read.
    pub fn direction_of(&self, found: &FoundPair) -> Direction {
        self.indexes[found.precedence].direction
    }

    /// The translations of a word or phrase, the preferred one first: those of the form itself,
    /// whatever its case, or else those of its base forms, or else those of words that differ from
    /// it in their accents.
    pub fn look_up(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let mut all = Vec::new();
        for (precedence, index) in self.indexes.iter().enumerate() {
            for mut found in index.look_up(db, text)? {
                found.precedence = precedence;
                found.languages = index.languages;
                all.push(found);
            }
        }
        let best_fit = all.iter().map(|found| found.fit).min();
        all.retain(|found| Some(found.fit) == best_fit);
        Ok(all)
    }

    /// Whether the text may be the start of a longer phrase.
    pub fn may_begin_a_phrase(&self, db: &Connection, text: &str) -> Result<bool> {
        for index in &self.indexes {
            if index.may_begin_a_phrase(db, text)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A few words that are spelt nearly so, the likeliest first.
    pub fn near_words(&self, db: &Connection, text: &str) -> Result<Vec<String>> {
        let mut words = Vec::new();
        for key in near::nearest_keys(db, &self.indexes, &spelling::key(text))? {
            if let Some(found) = self.look_up(db, &key)?.first() {
                words.push(spelling::bare(&found.pair.word.text));
            }
        }
        words.dedup();
        Ok(words)
    }
}
