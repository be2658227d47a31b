//! What a stored dictionary has for a text: the form itself, or else its base forms, or else words
//! that differ from it in their accents.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rusqlite::Connection;

use super::found::{Fit, FoundPair};
use super::keys::PairsByKey;
use crate::base::error::Result;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{DictionaryId, Direction};
use crate::subjects::dict::rules::casing::{self, Case};
use crate::subjects::dict::rules::spelling::{self, Closeness};
use crate::subjects::dict::rules::{english, forms, textbook};

pub struct ListedIndex {
    pairs: PairsByKey,
    language: Option<Language>,
    /// The articles and the like that some of its words start with.
    lead_ins: OnceCell<Vec<&'static str>>,
}

impl ListedIndex {
    pub fn new(id: DictionaryId, direction: Direction, language: Option<Language>) -> Self {
        Self {
            pairs: PairsByKey::new(id, direction),
            language,
            lead_ins: OnceCell::new(),
        }
    }

    pub fn load_if_small(&mut self, db: &Connection) -> Result<()> {
        self.pairs.load_if_small(db)
    }

    pub fn each_key(
        &self,
        db: &Connection,
        lengths: RangeInclusive<usize>,
        each: impl FnMut(&str),
    ) -> Result<()> {
        self.pairs.each_key(db, lengths, each)
    }

    pub fn look_up(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let mut with_key = self.listed_as(db, text)?;
        if with_key.iter().any(has_the_same_accents) {
            with_key.retain(has_the_same_accents);
            return self.unless_a_german_noun(db, text, with_key);
        }
        let of_base_forms = self.pairs_of_base_forms(db, text)?;
        if !of_base_forms.is_empty() {
            return Ok(of_base_forms);
        }
        for found in &mut with_key {
            found.fit = Fit::WithoutAccents;
        }
        Ok(with_key)
    }

    /// `ich liebe` is from `lieben`, and is not `Liebe`.
    fn unless_a_german_noun(
        &self,
        db: &Connection,
        text: &str,
        found: Vec<FoundPair>,
    ) -> Result<Vec<FoundPair>> {
        let is_in_doubt = self.language == Some(Language::GERMAN)
            && Case::of(text) == Case::Lower
            && found.iter().all(|each| each.closeness != Closeness::Exact);
        if !is_in_doubt {
            return Ok(found);
        }
        let mut of_base_forms = self.pairs_of_base_forms(db, text)?;
        of_base_forms.retain(|each| each.closeness == Closeness::Exact);
        Ok(if of_base_forms.is_empty() {
            found
        } else {
            of_base_forms
        })
    }

    /// The pairs with the text's key, as it is or else after an article.
    fn listed_as(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let mut all = self.pairs_with_key_of(db, text)?;
        if all.iter().any(has_the_same_accents) {
            return Ok(all);
        }
        for lead_in in self.lead_ins(db)? {
            for mut found in self.pairs_with_key_of(db, &format!("{lead_in}{text}"))? {
                found.has_lead_in = true;
                all.push(found);
            }
        }
        Ok(all)
    }

    /// The best first. `to jump` finds only verbs, but `jump` finds `to jump` too.
    fn pairs_with_key_of(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let wants_a_verb = english::is_infinitive(text);
        let mut all = Vec::new();
        for pair in self.pairs.with_key(db, &spelling::key(text))? {
            if !wants_a_verb || english::is_infinitive(&pair.word.text) {
                let closeness = spelling::closeness(text, &pair.word.text);
                all.push(FoundPair::new(pair, closeness));
            }
        }
        all.sort_by_key(|found| {
            let priority = Reverse(found.pair.translation.priority);
            (found.closeness, priority, is_infinitive(found))
        });
        Ok(all)
    }

    fn pairs_of_base_forms(&self, db: &Connection, text: &str) -> Result<Vec<FoundPair>> {
        let mut all = Vec::new();
        for base in self.uninflected(text) {
            all.extend(self.listed_as(db, &base)?);
        }
        all.retain(has_the_same_accents);
        for found in &mut all {
            found.fit = Fit::BaseForm;
        }

        if self.language == Some(Language::GERMAN) {
            // `Tage` is from `Tag`, and `tage` from `tagen`.
            all.sort_by_key(|found| found.closeness);
        } else if english::has_a_verb_ending(text) {
            // `booked` is `to book` before it is `book`.
            all.sort_by_key(|found| !is_infinitive(found));
        }
        Ok(all)
    }

    /// What a word or phrase may be an inflection of, the likeliest first.
    fn uninflected(&self, phrase: &str) -> Vec<String> {
        let last_word_start = phrase.rfind([' ', '-']).map_or(0, |gap| gap + 1);
        let (earlier_words, last_word) = phrase.split_at(last_word_start);

        let mut bases = Vec::new();
        for base in self.base_forms(last_word) {
            bases.push(format!("{earlier_words}{base}"));
        }
        if !earlier_words.is_empty() {
            bases.extend(self.with_first_word_uninflected(phrase));
        }
        bases
    }

    /// A phrase with its first word in each base form: `looked up` is `look up`.
    fn with_first_word_uninflected(&self, phrase: &str) -> Vec<String> {
        let first_word_end = phrase.find([' ', '-']).unwrap_or(phrase.len());
        let (first_word, rest) = phrase.split_at(first_word_end);
        if first_word.contains(['\'', '’']) {
            return Vec::new();
        }
        let mut bases = self.base_forms(first_word);
        // These start too many idioms that are seldom meant, and `la cura` is not `el cura`.
        bases.retain(|base| {
            !["be", "ser", "el", "le", "der", "das", "die"].contains(&base.as_str())
        });
        bases.into_iter().map(|base| base + rest).collect()
    }

    /// A dictionary whose language is not known is taken to be in English.
    fn base_forms(&self, word: &str) -> Vec<String> {
        match self.language {
            None | Some(Language::ENGLISH) => english::base_forms(word),
            Some(Language::GERMAN) if Case::of(word) != Case::Lower => {
                let bases = forms::base_forms(Language::GERMAN, word);
                bases.iter().map(|base| casing::capitalised(base)).collect()
            }
            Some(language) => forms::base_forms(language, word),
        }
    }

    fn lead_ins(&self, db: &Connection) -> Result<&[&'static str]> {
        if let Some(known) = self.lead_ins.get() {
            return Ok(known);
        }
        let mut in_use = Vec::new();
        for lead_in in textbook::lead_ins(self.language) {
            if self.pairs.has_phrase_after(db, &spelling::key(lead_in))? {
                in_use.push(lead_in);
            }
        }
        Ok(self.lead_ins.get_or_init(|| in_use))
    }

    /// Whether the text may be the start of a longer phrase.
    pub fn may_begin_a_phrase(&self, db: &Connection, text: &str) -> Result<bool> {
        if !self.pairs.may_have_phrases() {
            return Ok(false);
        }
        if self.has_phrase_after(db, text)? {
            return Ok(true);
        }
        for base in self.with_first_word_uninflected(text) {
            if self.has_phrase_after(db, &base)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_phrase_after(&self, db: &Connection, text: &str) -> Result<bool> {
        let key = spelling::key(text);
        // An infinitive's key lacks its "to", so no index shows that it begins so.
        if key == "to" || self.pairs.has_phrase_after(db, &key)? {
            return Ok(true);
        }
        for lead_in in self.lead_ins(db)? {
            if self
                .pairs
                .has_phrase_after(db, &format!("{lead_in}{key}"))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn has_the_same_accents(found: &FoundPair) -> bool {
    found.closeness < Closeness::WithoutAccents
}

fn is_infinitive(found: &FoundPair) -> bool {
    english::is_infinitive(&found.pair.word.text)
}
