//! Giving a translation the case of the word that it replaces.
//!
//! A capital that the dictionary's own word has, as `Monday` and `Hund` do, belongs to its language and is not carried
//! over, except at the start of a sentence.

use std::borrow::Cow;
use std::ops::Range;

use super::spelling::is_sentence_mark;
use super::tokens;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Capital,
    Upper,
}

impl Case {
    pub fn of(text: &str) -> Self {
        let mut letters = text.chars().filter(|c| c.is_alphabetic());
        match (
            letters.next().is_some_and(char::is_uppercase),
            letters.clone().next(),
        ) {
            (false, _) => Self::Lower,
            (true, Some(_)) if letters.all(char::is_uppercase) => Self::Upper,
            (true, _) => Self::Capital,
        }
    }
}

fn with_first_letter<I: Iterator<Item = char>>(text: &str, change: fn(char) -> I) -> String {
    let (start, rest) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(0));
    let mut rest = rest.chars();
    start
        .chars()
        .chain(rest.next().into_iter().flat_map(change))
        .chain(rest)
        .collect()
}

pub fn capitalised(text: &str) -> String {
    with_first_letter(text, char::to_uppercase)
}

/// `written` is the case of the word in the text, and `listed` its case in the dictionary.
pub fn carried_over(written: Case, listed: Case, translation: &str) -> String {
    use Case::{Capital, Lower, Upper};
    match (written, listed, Case::of(translation)) {
        (Upper, Lower | Capital, _) => translation.to_uppercase(),
        (Capital, Upper, Upper) => capitalised(&translation.to_lowercase()),
        (Capital, Lower, _) => capitalised(translation),
        (Lower, Upper, Upper) => translation.to_lowercase(),
        (Lower, Capital, Capital) if tokens::words(translation).next() != Some("I") => {
            with_first_letter(translation, char::to_lowercase)
        }
        _ => translation.to_owned(),
    }
}

fn is_one_capital(word: &str) -> bool {
    word.chars().nth(1).is_none() && word.starts_with(char::is_uppercase)
}

/// Whether a word's translation needs to be [`Placed`].
pub fn depends_on_place(word: &str, translation: &str) -> bool {
    is_one_capital(word) || (Case::of(word) != Case::Lower && Case::of(translation) == Case::Lower)
}

/// How far round a word [`Placed::at`] looks, in bytes.
pub const SURROUNDINGS: usize = 32;

/// The translation of a word with a capital, within a sentence and at the start of one.
pub struct Placed {
    pub within: String,
    pub opening: String,
}

impl Placed {
    pub fn at(&self, text: &str, word: Range<usize>) -> Cow<'_, str> {
        let before =
            &text[text.floor_char_boundary(word.start.saturating_sub(SURROUNDINGS))..word.start];
        let after = &text[word.end..text.floor_char_boundary(word.end + SURROUNDINGS)];
        let decides =
            |c: &char| c.is_alphanumeric() || is_sentence_mark(*c) || matches!(c, '\n' | ',' | ';');
        let translation = match before.chars().rev().find(decides) {
            Some(last) if last != '\n' && !is_sentence_mark(last) => &self.within,
            _ => &self.opening,
        };
        // Only its neighbours show whether `A` is shouted.
        let neighbour = || {
            let next = after
                .strip_prefix(' ')
                .and_then(|after| tokens::words(after.lines().next()?).next());
            next.or_else(|| tokens::words(before.rsplit('\n').next()?).last())
        };
        let is_shouted = is_one_capital(&text[word])
            && neighbour().is_some_and(|word| Case::of(word) == Case::Upper);
        if is_shouted {
            translation.to_uppercase().into()
        } else {
            translation.into()
        }
    }
}
