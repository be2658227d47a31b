//! Changing one word's entry.

use super::{Dictionary, Direction, Pair, Side, Standing, library, notes, spelling, sql};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;

/// A word and its translations in one dictionary, open for changes.
pub struct Entry<'a> {
    tx: &'a Tx<'a>,
    id: i64,
    dictionary: &'a str,
    direction: Direction,
    word: Side,
    /// Each with its position.
    pairs: Vec<(i64, Pair)>,
}

fn typed(what: &str, text: &str) -> Result<Side> {
    Some(notes::typed(text))
        .filter(|side| !side.text.is_empty())
        .ok_or_else(|| Error::new(format!("the {what} is empty")))
}

/// The pairs whose side is spelt exactly so or, if there are none, so but for case.
fn spelt(text: &str, pairs: &[(i64, Pair)], side: fn(&Pair) -> &str) -> Vec<(i64, Pair)> {
    let has_exact = pairs.iter().any(|(_, pair)| side(pair) == text);
    let fits = |other: &str| {
        if has_exact {
            other == text
        } else {
            spelling::is_same(text, other)
        }
    };
    pairs
        .iter()
        .filter(|(_, pair)| fits(side(pair)))
        .cloned()
        .collect()
}

impl<'a> Entry<'a> {
    pub fn open(
        tx: &'a Tx<'a>,
        dictionary: &'a Dictionary,
        direction: Direction,
        word: &str,
    ) -> Result<Self> {
        let (word, id) = (typed("word", word)?, library::editable(tx, dictionary)?);
        let pairs = sql::pairs_under(tx, id, direction, &spelling::key(&word.text))?;
        Ok(Self {
            tx,
            id,
            dictionary: &dictionary.name,
            direction,
            word,
            pairs,
        })
    }

    fn own_pairs(&self) -> Result<Vec<(i64, Pair)>> {
        let own = spelt(&self.word.text, &self.pairs, |pair| &pair.word.text);
        if own.is_empty() {
            let missing = Error::new(format!("{} has no \"{}\"", self.dictionary, self.word.text));
            return Err(names::suggest(
                missing,
                &self.word.text,
                self.pairs.iter().map(|(_, pair)| &pair.word.text),
            ));
        }
        Ok(own)
    }

    fn with_translation(
        &self,
        translation: &str,
        pairs: &[(i64, Pair)],
    ) -> Result<Vec<(i64, Pair)>> {
        let found = spelt(&names::tidy(translation), pairs, |pair| {
            &pair.translation.text
        });
        if found.is_empty() {
            let missing = format!(
                "in {}, \"{translation}\" is not a translation of \"{}\"",
                self.dictionary, self.word.text
            );
            return Err(names::suggest(
                Error::new(missing),
                translation,
                pairs.iter().map(|(_, pair)| &pair.translation.text),
            ));
        }
        Ok(found)
    }

    /// Adds a translation after any others. Returns whether it is new.
    pub fn add(self, translation: &str) -> Result<bool> {
        let pair = Pair {
            word: self.word,
            translation: typed("translation", translation)?,
        };
        let is_it = |old: &Pair| {
            old.word.text == pair.word.text && old.translation.text == pair.translation.text
        };
        let is_new = !self.pairs.iter().any(|(_, old)| is_it(old));
        if is_new {
            sql::append(
                self.tx,
                self.id,
                [pair.borrowed().facing(self.direction)].into_iter(),
            )?;
        }
        Ok(is_new)
    }

    /// Makes this the word's only translation.
    pub fn set(self, translation: &str) -> Result<()> {
        let mut new = typed("translation", translation)?;
        let Ok(mut own) = self.own_pairs() else {
            return self.add(translation).map(|_| ());
        };
        let (position, old) = own.remove(
            own.iter()
                .position(|(_, pair)| pair.translation.text == new.text)
                .unwrap_or(0),
        );
        if old.translation.text == new.text && new.note.is_empty() {
            new.note = old.translation.note;
        }
        new.standing = old.translation.standing;
        sql::set_answer(self.tx, self.id, position, self.direction, &new)?;
        own.iter()
            .try_for_each(|&(position, _)| sql::remove_pair(self.tx, self.id, position))
    }

    /// Removes one translation, or all of them. Returns how many went.
    pub fn remove(self, translation: Option<&str>) -> Result<usize> {
        let own = self.own_pairs()?;
        let doomed = translation.map_or(Ok(own.clone()), |translation| {
            self.with_translation(translation, &own)
        })?;
        doomed
            .iter()
            .try_for_each(|&(position, _)| sql::remove_pair(self.tx, self.id, position))?;
        Ok(doomed.len())
    }

    /// Pins one translation, or none. It holds for every form that a text's word would find, such as `to jump` for `jump`.
    pub fn prefer(self, translation: Option<&str>) -> Result<()> {
        let closeness = |pair: &Pair| spelling::closeness(&self.word.text, &pair.word.text);
        let Some(closest) = self.pairs.iter().map(|(_, pair)| closeness(pair)).min() else {
            return self.own_pairs().map(|_| ());
        };
        let rivals: Vec<_> = self
            .pairs
            .iter()
            .filter(|(_, pair)| closeness(pair) == closest)
            .cloned()
            .collect();
        let chosen = translation
            .map(|translation| self.with_translation(translation, &rivals))
            .transpose()?;
        let chosen = chosen.map(|pairs| pairs[0].0);
        for (position, Pair { translation, .. }) in rivals {
            let standing = Standing {
                pinned: Some(position) == chosen,
                ..translation.standing
            };
            sql::set_answer(
                self.tx,
                self.id,
                position,
                self.direction,
                &Side {
                    standing,
                    ..translation
                },
            )?;
        }
        Ok(())
    }
}
