//! Giving a translation the case of the word that it replaces.
//!
//! A capital that the dictionary's own word has, as `Monday` and `Hund` do, belongs to its language
//! and is not carried over, except at the start of a sentence.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{self, is_sentence_mark};

/// How far round a word [`PositionalTranslation::in_text`] looks.
pub const CONTEXT_BYTES: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    /// `fox`
    Lower,
    /// `Fox`, `A`
    Capital,
    /// `FOX`
    Upper,
}

impl Case {
    pub fn of(text: &str) -> Self {
        let mut letters = text.chars().filter(|c| c.is_alphabetic()).peekable();
        if !letters.next().is_some_and(char::is_uppercase) {
            return Self::Lower;
        }
        if letters.peek().is_some() && letters.all(char::is_uppercase) {
            Self::Upper
        } else {
            Self::Capital
        }
    }
}

pub fn capitalised(text: &str) -> String {
    with_first_letter(text, char::to_uppercase)
}

fn with_first_letter<I: Iterator<Item = char>>(text: &str, change: fn(char) -> I) -> String {
    let first_letter_start = text.find(char::is_alphanumeric).unwrap_or(0);
    let (punctuation, rest) = text.split_at(first_letter_start);
    let mut rest = rest.chars();

    let mut changed = String::with_capacity(text.len());
    changed.push_str(punctuation);
    if let Some(first) = rest.next() {
        changed.extend(change(first));
    }
    changed.push_str(rest.as_str());
    changed
}

/// Changes a translation's case as the text has changed that of the dictionary's word.
pub fn carried_over(in_text: Case, in_dictionary: Case, translation: &str) -> String {
    use Case::{Capital, Lower, Upper};
    match (in_text, in_dictionary, Case::of(translation)) {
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

/// Whether a word needs a [`PositionalTranslation`].
pub fn depends_on_position(word: &str, translation: &str) -> bool {
    if is_one_capital(word) {
        return true;
    }
    Case::of(word) != Case::Lower && Case::of(translation) == Case::Lower
}

fn is_one_capital(word: &str) -> bool {
    word.chars().nth(1).is_none() && word.starts_with(char::is_uppercase)
}

/// The translation of a capitalised word: `Monday` is `lunes`, but `Lunes` to open a sentence.
pub struct PositionalTranslation {
    pub within_sentence: String,
    pub opening_sentence: String,
}

impl PositionalTranslation {
    pub fn in_text(&self, text: &str, word: Range<usize>) -> Cow<'_, str> {
        let context_start = text.floor_char_boundary(word.start.saturating_sub(CONTEXT_BYTES));
        let context_end = text.floor_char_boundary(word.end + CONTEXT_BYTES);
        let before = &text[context_start..word.start];
        let after = &text[word.end..context_end];

        let translation = if is_start_of_sentence(before) {
            &self.opening_sentence
        } else {
            &self.within_sentence
        };

        // Only its neighbour shows whether `A` is in a passage of capitals.
        if is_one_capital(&text[word])
            && let Some(neighbour) = word_after(after).or_else(|| word_before(before))
            && Case::of(neighbour) == Case::Upper
        {
            return translation.to_uppercase().into();
        }
        translation.into()
    }
}

/// Spaces, quotation marks and brackets before the word don't count.
#[inline]
pub fn is_start_of_sentence(before: &str) -> bool {
    for c in before.chars().rev() {
        if c == '\n' || is_sentence_mark(c) {
            return true;
        }
        if c.is_alphanumeric() || matches!(c, ',' | ';') {
            return false;
        }
    }
    true
}

/// The next word of the line, if a space leads to it.
fn word_after(after: &str) -> Option<&str> {
    let rest_of_line = after.strip_prefix(' ')?.lines().next()?;
    tokens::words(rest_of_line).next()
}

fn word_before(before: &str) -> Option<&str> {
    let start_of_line = before.rsplit('\n').next()?;
    tokens::words(start_of_line).last()
}
