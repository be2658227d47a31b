//! What a word is worth in English tiles, with no premium squares.

use unicode_segmentation::UnicodeSegmentation;

use super::folding::fold;
use crate::base::error::{Error, Result};

/// The tile values of A to Z.
pub const LETTER_POINTS: [u8; 26] = [
    1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10,
];

/// Which entries are scored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lengths {
    /// The rule of the exercises: an entry of ten characters or more scores nothing.
    UnderTen,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EntryScore {
    pub points: i64,
    /// Why the entry scores nothing, if it does.
    pub reason: Option<&'static str>,
}

impl EntryScore {
    fn nothing(reason: &'static str) -> Self {
        Self {
            points: 0,
            reason: Some(reason),
        }
    }
}

/// The word in the letters a to z, if it is made only of letters that have a tile.
pub fn in_tiles(word: &str) -> Option<String> {
    let folded = fold(word);
    if folded.is_empty() || !folded.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    Some(folded)
}

/// The same, but any other word is refused.
pub fn require_tiles(word: &str) -> Result<String> {
    in_tiles(word)
        .ok_or_else(|| Error::new(format!("\"{word}\" is not made of the letters A to Z")))
}

/// The points of a text's letters. Any other character scores nothing.
pub fn points(text: &str) -> i64 {
    let folded = fold(text);
    let letters = folded.bytes().filter(u8::is_ascii_lowercase);
    letters.map(|letter| letter_points(letter - b'a')).sum()
}

/// The points of a letter, numbered from 0.
pub(super) fn letter_points(letter: u8) -> i64 {
    i64::from(LETTER_POINTS[usize::from(letter)])
}

/// Scores one entry of a word list.
pub fn of_entry(entry: &str, lengths: Lengths) -> EntryScore {
    if entry.is_empty() {
        return EntryScore::nothing("no characters");
    }
    if lengths == Lengths::UnderTen && has_ten_characters(entry) {
        return EntryScore::nothing("10 or more characters");
    }
    match points(entry) {
        0 => EntryScore::nothing("no letters from A to Z"),
        points => EntryScore {
            points,
            reason: None,
        },
    }
}

/// Counts characters as people see them: a letter and its accent are one.
fn has_ten_characters(entry: &str) -> bool {
    entry.graphemes(true).take(10).count() == 10
}
