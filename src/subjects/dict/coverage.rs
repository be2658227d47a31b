//! How much of a text the dictionaries know, and the words that they don't.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::translate::Meaning;
use super::{Piece, spelling, tokens};

#[derive(Default)]
pub struct Coverage {
    /// Running words, each word of a phrase counted. Numbers are not words.
    pub known: u64,
    pub unknown: u64,
    /// By their spelling without case.
    missing: HashMap<String, Missing>,
}

pub struct Missing {
    /// With a capital only if it never lacks one, as a name doesn't.
    pub word: String,
    pub frequency: u64,
    first_seen: usize,
}

impl Coverage {
    pub fn take(&mut self, piece: Piece<'_>) {
        let (word, words) = (piece.source, || tokens::words(piece.source).count() as u64);
        match piece.meaning {
            Meaning::Kept => {}
            Meaning::Known(_) => self.known += words(),
            Meaning::Unknown => {
                self.unknown += words();
                let first_seen = self.missing.len();
                let missing = self
                    .missing
                    .entry(spelling::without_case(&spelling::bare(word)));
                let missing = missing.or_insert_with(|| Missing {
                    word: word.to_owned(),
                    frequency: 0,
                    first_seen,
                });
                missing.frequency += 1;
                let capitals = |text: &str| text.chars().filter(|c| c.is_uppercase()).count();
                if capitals(word) < capitals(&missing.word) {
                    word.clone_into(&mut missing.word);
                }
            }
        }
    }

    /// The most frequent first, and then in the order of the text.
    pub fn into_missing(self) -> Vec<Missing> {
        let mut missing: Vec<Missing> = self.missing.into_values().collect();
        missing.sort_by_key(|word| (Reverse(word.frequency), word.first_seen));
        missing
    }
}
