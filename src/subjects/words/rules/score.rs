//! What a word is worth in tiles, with no premium squares.

use unicode_segmentation::UnicodeSegmentation;

use crate::base::error::{Error, Result};
use crate::subjects::words::tiles::{Letter, TileSet};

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

/// The word as a lexicon holds it. One that cannot be laid in the tiles is refused.
pub fn require_playable(word: &str, tile_set: TileSet) -> Result<String> {
    tile_set.playable(word).ok_or_else(|| {
        let alphabet = tile_set.alphabet_in_words();
        Error::new(format!("\"{word}\" is not made of {alphabet}"))
    })
}

/// The points of a text's letters. Any other character scores nothing.
pub fn points(text: &str, tile_set: TileSet) -> i64 {
    let folded = tile_set.fold(text);
    points_of_letters(tile_set.divide(&folded).flatten(), tile_set)
}

pub(super) fn points_of_letters(
    letters: impl IntoIterator<Item = Letter>,
    tile_set: TileSet,
) -> i64 {
    let points = letters.into_iter().map(|letter| tile_set.points(letter));
    points.map(i64::from).sum()
}

/// Scores one entry of a word list.
pub fn of_entry(entry: &str, lengths: Lengths, tile_set: TileSet) -> EntryScore {
    if entry.is_empty() {
        return EntryScore::nothing("no characters");
    }
    if lengths == Lengths::UnderTen && has_ten_characters(entry) {
        return EntryScore::nothing("10 or more characters");
    }
    match points(entry, tile_set) {
        0 if tile_set.is_english() => EntryScore::nothing("no letters from A to Z"),
        0 => EntryScore::nothing("no letters that have a tile"),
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
