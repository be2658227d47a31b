//! From text to a set's letters, and back.
//!
//! Text is divided greedily. The rules forbid C and H to stand for the tile CH, so `churro` has
//! just one spelling in Spanish tiles.

use unicode_normalization::UnicodeNormalization;

use super::folding::fold_every_accent;
use super::{Letter, TileSet};

impl TileSet {
    /// Lower case, with accents folded but for those that have tiles of their own. Other characters
    /// stay as they are.
    pub fn fold(self, text: &str) -> String {
        if text.is_ascii() || self.0.other_letters.is_empty() {
            return fold_every_accent(text);
        }
        let mut folded = String::new();
        for character in text.nfc().flat_map(char::to_lowercase) {
            let mut bytes = [0; 4];
            let character = character.encode_utf8(&mut bytes);
            if self.letter_with_face(character).is_some() {
                folded.push_str(character);
            } else {
                folded.push_str(&fold_every_accent(character));
            }
        }
        folded
    }

    /// The word as a lexicon holds it, if all of it can be laid in these tiles.
    pub fn playable(self, word: &str) -> Option<String> {
        let folded = self.fold(word);
        if folded.is_empty() || self.divide(&folded).any(|letter| letter.is_none()) {
            return None;
        }
        Some(folded)
    }

    /// The letter that a text starts with, in either case, and the text after it.
    #[inline]
    pub fn first_letter(self, text: &str) -> Option<(Letter, &str)> {
        for &letter in &self.0.other_letters {
            if let Some(rest) = after_face(text, self.small_face(letter)) {
                return Some((letter, rest));
            }
        }
        let code = usize::from(*text.as_bytes().first()?);
        let letter = (*self.0.ascii_letters.get(code)?)?;
        Some((letter, &text[1..]))
    }

    /// The letter that is written exactly so, in either case.
    pub fn letter_with_face(self, face: &str) -> Option<Letter> {
        match self.first_letter(face) {
            Some((letter, "")) => Some(letter),
            _ => None,
        }
    }

    /// Each letter of a text, and `None` for each character that has no tile.
    pub fn divide(self, mut text: &str) -> impl Iterator<Item = Option<Letter>> {
        std::iter::from_fn(move || {
            if let Some((letter, rest)) = self.first_letter(text) {
                text = rest;
                return Some(Some(letter));
            }
            let stray = text.chars().next()?;
            text = &text[stray.len_utf8()..];
            Some(None)
        })
    }

    /// The letters of a word, if every character has a tile. Accents are not folded.
    pub fn letters_of(self, word: &str) -> Option<Vec<Letter>> {
        let mut letters = Vec::with_capacity(word.len());
        for letter in self.divide(word) {
            letters.push(letter?);
        }
        Some(letters)
    }

    /// In lower case.
    pub fn spell(self, letters: &[Letter]) -> String {
        letters
            .iter()
            .map(|&letter| self.small_face(letter))
            .collect()
    }
}

/// What follows a lower-case face at the start of a text, which may be in either case.
fn after_face<'a>(text: &'a str, small_face: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    for wanted in small_face.chars() {
        let found = rest.next()?;
        if found != wanted && !found.to_lowercase().eq([wanted]) {
            return None;
        }
    }
    Some(rest.as_str())
}
