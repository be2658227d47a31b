//! Changing one word's translations.

use super::model::{BySide, Dictionary, DictionaryId, Direction, Pair, PairPosition, Side};
use super::rules::notes;
use super::rules::spelling::{self, Closeness};
use super::{library, sql};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;

/// A word in one dictionary, open for one change.
pub struct EntryEditor<'a> {
    tx: &'a Tx<'a>,
    dictionary_id: DictionaryId,
    dictionary_name: &'a str,
    direction: Direction,
    word: Side,
    /// Every pair with the word's key. For `rose` that includes `Rose` and `rosé`.
    pairs_with_key: Vec<EditedPair>,
    has_built_in_words: bool,
}

struct EditedPair {
    /// None for a built-in pair, which has no row.
    position: Option<PairPosition>,
    pair: Pair,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Addition {
    Added,
    AlreadyThere,
}

impl<'a> EntryEditor<'a> {
    /// Opening the built-in dictionary makes a stored one, to hold the changes.
    pub fn open(
        tx: &'a Tx<'a>,
        dictionary: &'a Dictionary,
        direction: Direction,
        word: &str,
    ) -> Result<Self> {
        let word = parse_argument("word", word)?;
        let dictionary_id = library::editable_id(tx, dictionary)?;
        let key = spelling::key(&word.text);
        let mut pairs_with_key = Vec::new();
        for stored in sql::pairs::with_key(tx, dictionary_id, direction, &key)? {
            pairs_with_key.push(EditedPair {
                position: Some(stored.position),
                pair: stored.pair,
            });
        }
        if dictionary.has_built_in_words {
            let table = library::starter_table(tx, dictionary, direction)?;
            add_built_in_pairs(&mut pairs_with_key, table.pairs_with_key(&key));
        }
        Ok(Self {
            tx,
            dictionary_id,
            dictionary_name: &dictionary.name,
            direction,
            word,
            pairs_with_key,
            has_built_in_words: dictionary.has_built_in_words,
        })
    }

    /// Adds a translation after any others.
    pub fn add(self, translation: &str) -> Result<Addition> {
        let translation = parse_argument("translation", translation)?;
        for EditedPair { pair, .. } in &self.pairs_with_key {
            if pair.word.text == self.word.text && pair.translation.text == translation.text {
                return Ok(Addition::AlreadyThere);
            }
        }
        self.append(&translation)?;
        Ok(Addition::Added)
    }

    /// Makes this the word's only translation.
    pub fn set(self, translation: &str) -> Result<()> {
        let mut new = parse_argument("translation", translation)?;
        let old_pairs = self.pairs_of_word();
        let Some(&first) = old_pairs.first() else {
            return self.append(&new);
        };

        // One of the old pairs is rewritten, so that the word keeps its place in the dictionary.
        let same = old_pairs
            .iter()
            .find(|old| old.pair.translation.text == new.text);
        let kept = same.copied().unwrap_or(first);
        if same.is_some() && new.note.is_empty() {
            new.note = kept.pair.translation.note.clone();
        }
        new.priority = kept.pair.translation.priority;
        self.set_translation(kept, &new)?;

        for old in old_pairs {
            if !std::ptr::eq(old, kept) {
                self.take_out(old)?;
            }
        }
        Ok(())
    }

    /// Removes one translation, or all of them. Returns how many went.
    pub fn remove(self, translation: Option<&str>) -> Result<usize> {
        let mut to_remove = self.pairs_of_word();
        if to_remove.is_empty() {
            return Err(self.no_such_word());
        }
        if let Some(translation) = translation {
            to_remove = self.pairs_with_translation(translation, &to_remove)?;
        }
        for stored in &to_remove {
            self.take_out(stored)?;
        }
        Ok(to_remove.len())
    }

    /// Pins one translation, or none. The choice is among all that the word would find in a text,
    /// so for `jump` it includes those of `to jump`.
    pub fn prefer(self, translation: Option<&str>) -> Result<()> {
        let candidates = self.closest_pairs();
        if candidates.is_empty() {
            return Err(self.no_such_word());
        }
        let mut pinned = None;
        if let Some(translation) = translation {
            let chosen = self.pairs_with_translation(translation, &candidates)?;
            pinned = Some(chosen[0]);
        }

        for stored in candidates {
            let mut translation = stored.pair.translation.clone();
            translation.priority.pinned = pinned.is_some_and(|pinned| std::ptr::eq(pinned, stored));
            self.set_translation(stored, &translation)?;
        }
        Ok(())
    }

    fn pairs_of_word(&self) -> Vec<&EditedPair> {
        let all: Vec<&EditedPair> = self.pairs_with_key.iter().collect();
        pairs_spelt(&self.word.text, &all, |pair| &pair.word)
    }

    fn closest_pairs(&self) -> Vec<&EditedPair> {
        let pairs = self.pairs_with_key.iter();
        let closest = pairs.clone().map(|stored| self.closeness(stored)).min();
        pairs
            .filter(|stored| Some(self.closeness(stored)) == closest)
            .collect()
    }

    fn closeness(&self, stored: &EditedPair) -> Closeness {
        spelling::closeness(&self.word.text, &stored.pair.word.text)
    }

    /// At least one of `pairs`, or else an error.
    fn pairs_with_translation<'p>(
        &self,
        translation: &str,
        pairs: &[&'p EditedPair],
    ) -> Result<Vec<&'p EditedPair>> {
        let found = pairs_spelt(&names::tidy(translation), pairs, |pair| &pair.translation);
        if !found.is_empty() {
            return Ok(found);
        }
        let error = Error::new(format!(
            "in {}, \"{translation}\" is not a translation of \"{}\"",
            self.dictionary_name, self.word.text
        ));
        let translations = pairs.iter().map(|stored| &stored.pair.translation.text);
        Err(names::suggest(error, translation, translations))
    }

    fn no_such_word(&self) -> Error {
        let word = &self.word.text;
        let error = Error::new(format!("{} has no \"{word}\"", self.dictionary_name));
        let similar = self.pairs_with_key.iter();
        names::suggest(error, word, similar.map(|stored| &stored.pair.word.text))
    }

    fn append(&self, translation: &Side) -> Result<()> {
        self.append_to(&self.word, translation)
    }

    fn append_to(&self, word: &Side, translation: &Side) -> Result<()> {
        let pair = Pair {
            word: word.borrowed(),
            translation: translation.borrowed(),
        };
        let as_stored = pair.facing(self.direction);
        sql::pairs::append(self.tx, self.dictionary_id, std::iter::once(as_stored))
    }

    fn set_translation(&self, old: &EditedPair, translation: &Side) -> Result<()> {
        if *translation == old.pair.translation {
            return Ok(());
        }
        if translation.text != old.pair.translation.text {
            self.hide_if_built_in(&old.pair)?;
        }
        let Some(position) = old.position else {
            return self.append_to(&old.pair.word, translation);
        };
        let id = self.dictionary_id;
        sql::pairs::set_translation(self.tx, id, position, self.direction, translation)
    }

    fn take_out(&self, old: &EditedPair) -> Result<()> {
        if let Some(position) = old.position {
            sql::pairs::remove(self.tx, self.dictionary_id, position)?;
        }
        self.hide_if_built_in(&old.pair)
    }

    /// A stored pair may be a built-in one too, with a pin.
    fn hide_if_built_in(&self, pair: &Pair) -> Result<()> {
        if !self.has_built_in_words {
            return Ok(());
        }
        let texts = BySide {
            word: pair.word.text.as_str(),
            translation: pair.translation.text.as_str(),
        };
        sql::removed::add(self.tx, self.dictionary_id, texts.facing(self.direction))
    }
}

/// Adds those that have no row already.
fn add_built_in_pairs(edited: &mut Vec<EditedPair>, built_in: Vec<Pair<&str>>) {
    for pair in built_in {
        let has_a_row = edited.iter().any(|other| {
            other.pair.word.text == pair.word.text
                && other.pair.translation.text == pair.translation.text
        });
        if !has_a_row {
            edited.push(EditedPair {
                position: None,
                pair: pair.owned(),
            });
        }
    }
}

/// `what` names the argument, for the error.
fn parse_argument(what: &str, typed: &str) -> Result<Side> {
    let side = notes::parse_typed_side(typed);
    if side.text.is_empty() {
        return Err(Error::new(format!("the {what} is empty")));
    }
    Ok(side)
}

/// The pairs whose side is spelt exactly so or, if there are none, so but for case.
fn pairs_spelt<'p>(
    text: &str,
    pairs: &[&'p EditedPair],
    side_of: fn(&Pair) -> &Side,
) -> Vec<&'p EditedPair> {
    let mut exact = Vec::new();
    let mut but_for_case = Vec::new();
    for &stored in pairs {
        let stored_text = &side_of(&stored.pair).text;
        if stored_text == text {
            exact.push(stored);
        } else if spelling::is_same_but_for_case(text, stored_text) {
            but_for_case.push(stored);
        }
    }
    if exact.is_empty() {
        but_for_case
    } else {
        exact
    }
}
