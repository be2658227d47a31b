//! Choosing and ordering the pairs that fit a text.

use std::cmp::Reverse;

use rusqlite::Connection;

use super::index::DictionaryIndex;
use super::near;
use crate::base::error::Result;
use crate::subjects::dict::model::{Dictionary, Direction, Pair};
use crate::subjects::dict::rules::english;
use crate::subjects::dict::rules::spelling::{self, Closeness};

/// Several dictionaries in order of precedence, all facing one way.
pub struct DictionarySearch {
    indexes: Vec<DictionaryIndex>,
}

#[derive(Debug, Clone)]
pub struct FoundPair {
    pub pair: Pair,
    /// Which of the search's dictionaries has it, counted from 0.
    pub precedence: usize,
    closeness: Closeness,
}

impl FoundPair {
    fn has_the_same_accents(&self) -> bool {
        self.closeness < Closeness::WithoutAccents
    }

    fn is_infinitive(&self) -> bool {
        english::is_infinitive(&self.pair.word.text)
    }
}

impl DictionarySearch {
    pub fn new(db: &Connection, dictionaries: &[Dictionary], direction: Direction) -> Result<Self> {
        let mut indexes = Vec::new();
        for dictionary in dictionaries {
            indexes.push(DictionaryIndex::open(db, dictionary.clone(), direction)?);
        }
        Ok(Self { indexes })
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

    /// The translations of a word or phrase, the preferred one first: those of the form itself,
    /// whatever its case, or else those of its English base forms, or else those of words that
    /// differ from it in their accents.
    pub fn look_up(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let mut with_key = self.pairs_with_key_of(db, text)?;
        if with_key.iter().any(FoundPair::has_the_same_accents) {
            with_key.retain(FoundPair::has_the_same_accents);
            return Ok(with_key);
        }
        let of_base_forms = self.pairs_of_base_forms(db, text)?;
        if !of_base_forms.is_empty() {
            return Ok(of_base_forms);
        }
        Ok(with_key)
    }

    /// The best first. `to jump` finds only verbs, but `jump` finds `to jump` too.
    fn pairs_with_key_of(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let key = spelling::key(text);
        let wants_a_verb = english::is_infinitive(text);

        let mut all = Vec::new();
        for (precedence, index) in self.indexes.iter().enumerate() {
            for pair in index.pairs_with_key(db, &key)? {
                if wants_a_verb && !english::is_infinitive(&pair.word.text) {
                    continue;
                }
                let closeness = spelling::closeness(text, &pair.word.text);
                all.push(FoundPair {
                    pair,
                    precedence,
                    closeness,
                });
            }
        }
        all.sort_by_key(|found| {
            (
                found.precedence,
                found.closeness,
                Reverse(found.pair.translation.priority),
                found.is_infinitive(),
            )
        });
        Ok(all)
    }

    fn pairs_of_base_forms(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let mut all = Vec::new();
        for base in english::uninflected(text) {
            all.extend(self.pairs_with_key_of(db, &base)?);
        }
        all.retain(FoundPair::has_the_same_accents);

        // `booked` is `to book` before it is `book`.
        let wants_a_verb = english::has_a_verb_ending(text);
        all.sort_by_key(|found| (found.precedence, wants_a_verb && !found.is_infinitive()));
        Ok(all)
    }

    /// Whether the text may be the start of a longer phrase.
    pub fn may_begin_a_phrase(&self, db: &Connection, text: &str) -> Result<bool> {
        if !self.indexes.iter().any(DictionaryIndex::may_have_phrases) {
            return Ok(false);
        }
        if self.has_phrase_after(db, text)? {
            return Ok(true);
        }
        for base in english::with_first_word_uninflected(text) {
            if self.has_phrase_after(db, &base)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_phrase_after(&self, db: &Connection, text: &str) -> Result<bool> {
        let key = spelling::key(text);
        // An infinitive's key lacks its "to", so no index shows that it begins so.
        if key == "to" {
            return Ok(true);
        }
        for index in &self.indexes {
            if index.has_phrase_after(db, &key)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A few words that are spelt nearly so, the likeliest first.
    pub fn near_words(&self, db: &Connection, text: &str) -> Result<Vec<String>> {
        let mut words = Vec::new();
        for key in near::nearest_keys(db, &self.indexes, &spelling::key(text))? {
            if let Some(found) = self.pairs_with_key_of(db, &key)?.first() {
                words.push(spelling::bare(&found.pair.word.text));
            }
        }
        Ok(words)
    }
}
