//! How much of a text the dictionaries know, and the words that they don't.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::piece::{Meaning, Piece};
use crate::subjects::dict::rules::{spelling, tokens};

/// Counts running words. Each word of a phrase counts, and numbers and names don't.
#[derive(Default)]
pub struct Coverage {
    pub known_words: u64,
    pub all_words: u64,
    /// By their spelling without case.
    missing: HashMap<String, MissingWord>,
}

pub struct MissingWord {
    /// The spelling with the fewest capitals, so that only a name keeps one.
    pub word: String,
    pub frequency: u64,
    order_in_text: usize,
}

impl Coverage {
    pub fn add(&mut self, piece: Piece<'_>) {
        if matches!(piece.meaning, Meaning::Name | Meaning::Verbatim) {
            return;
        }
        let word_count = tokens::words(piece.source).count() as u64;
        self.all_words += word_count;
        if piece.meaning == Meaning::Unknown {
            self.add_missing(piece.source);
        } else {
            self.known_words += word_count;
        }
    }

    fn add_missing(&mut self, word: &str) {
        let key = spelling::without_case(&spelling::bare(word));
        let order_in_text = self.missing.len();
        let missing = self.missing.entry(key).or_insert_with(|| MissingWord {
            word: word.to_owned(),
            frequency: 0,
            order_in_text,
        });

        missing.frequency += 1;
        if count_capitals(word) < count_capitals(&missing.word) {
            word.clone_into(&mut missing.word);
        }
    }

    /// The most frequent first, and then in the order of the text.
    pub fn into_missing_words(self) -> Vec<MissingWord> {
        let mut missing: Vec<MissingWord> = self.missing.into_values().collect();
        missing.sort_by_key(|word| (Reverse(word.frequency), word.order_in_text));
        missing
    }
}

fn count_capitals(text: &str) -> usize {
    text.chars().filter(|c| c.is_uppercase()).count()
}
