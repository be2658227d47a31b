//! What the user can say about a dictionary's file.

use crate::files::{BadLines, Reading, Source};
use crate::subjects::dict::model::{BySide, Direction};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DictionaryLayout {
    /// A pair a line, or a row.
    List,
    /// A word on one line and its translation on the next.
    Alternating,
    /// A Python dictionary or a JSON object.
    Literal,
    Anki,
    AnkiPackage,
    Cedict,
    Ding,
    Dictd,
    Kaikki,
    StarDict,
}

/// Whatever is `None` is worked out from the file.
#[derive(Default)]
pub struct ReadOptions<'a> {
    /// `Reverse` swaps the words and the translations.
    pub direction: Direction,
    pub layout: Option<DictionaryLayout>,
    /// A second file, whose lines translate those of the first.
    pub translations: Option<&'a Source>,
    pub between_sides: Option<&'a str>,
    pub between_cards: Option<&'a str>,
    /// Counted from 0.
    pub columns: Option<BySide<usize>>,
    /// For the files that are read with the one that was named.
    pub reading: Reading,
    pub bad_lines: BadLines,
}
