//! Bilingual dictionaries, and translating with them word for word.
//!
//! A file becomes a [`Collection`] of pairs, which is stored with a loose key for each side. A [`Shelf`] finds the pairs
//! under a key and judges how closely each fits, and a [`Translator`] walks through a text asking it.

mod casing;
mod collection;
pub mod commands;
mod coverage;
pub mod edit;
mod english;
pub mod formats;
mod gloss;
pub mod import;
pub mod library;
mod memo;
mod notes;
mod rank;
mod shelf;
mod spelling;
mod sql;
mod starter;
mod tokens;
mod translate;

#[cfg(test)]
mod tests;

pub use collection::Collection;
pub use coverage::Coverage;
pub use gloss::Gloss;
pub use library::Dictionary;
pub use shelf::Shelf;
pub use translate::{Piece, Translator};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    /// From translations to words.
    Reverse,
}

impl Direction {
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Forward {
            Self::Reverse
        } else {
            Self::Forward
        }
    }
}

/// How one side of a pair stands among the translations of the other side. The greater is preferred.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Standing {
    pub pinned: bool,
    /// None in a list, where the order decides.
    pub weight: Option<i32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Side<S = String> {
    pub text: S,
    /// Grammar and usage notes, each in the brackets that it came in.
    pub note: S,
    pub standing: Standing,
}

impl Side {
    pub fn borrowed(&self) -> Side<&str> {
        Side {
            text: &self.text,
            note: &self.note,
            standing: self.standing,
        }
    }
}

impl Side<&str> {
    pub fn owned(self) -> Side {
        Side {
            text: self.text.into(),
            note: self.note.into(),
            standing: self.standing,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pair<S = String> {
    pub word: Side<S>,
    pub translation: Side<S>,
}

impl<S> Pair<S> {
    /// The pair as one who translates in this direction sees it.
    #[must_use]
    pub fn facing(self, direction: Direction) -> Self {
        match direction {
            Direction::Forward => self,
            Direction::Reverse => Self {
                word: self.translation,
                translation: self.word,
            },
        }
    }

    /// Whether it is from a published dictionary, whose conventions differ from those of a typed list.
    fn is_published(&self) -> bool {
        self.translation.standing.weight.is_some()
    }
}

impl Pair {
    pub fn borrowed(&self) -> Pair<&str> {
        Pair {
            word: self.word.borrowed(),
            translation: self.translation.borrowed(),
        }
    }
}

impl Pair<&str> {
    pub fn owned(self) -> Pair {
        Pair {
            word: self.word.owned(),
            translation: self.translation.owned(),
        }
    }
}
