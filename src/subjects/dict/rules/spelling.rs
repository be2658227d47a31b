//! When two spellings are the same word, from the strictest sense to the loosest.
//!
//! [`key`] is stored with every pair, so a change to it needs a migration.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::english;
use super::tokens::{SOFT_HYPHEN, is_apostrophe, is_sentence_mark, is_unspaced_letter};
use crate::base::names;

/// In a key, whatever sorts below this character ends a word: a space, a comma, a full stop.
pub const ABOVE_WORD_ENDS: char = '0';

/// How nearly a dictionary's word is the one that was asked for. The lesser is the nearer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    WithoutCase,
    WithoutAccents,
}

/// What every spelling of a word has in common.
pub fn key(text: &str) -> String {
    without_accents(without_case(&bare(text)))
}

/// The keys of the shorter phrases that a key begins with.
pub fn phrase_beginnings(key: &str) -> impl Iterator<Item = &str> {
    let word_ends = key.match_indices(|c| c < ABOVE_WORD_ENDS);
    word_ends.map(|(end, _)| &key[..end])
}

/// For two texts with the same key.
pub fn closeness(asked: &str, found: &str) -> Closeness {
    if asked == found {
        return Closeness::Exact;
    }
    let asked = bare(asked);
    let found = bare(found);
    if asked == found {
        Closeness::Exact
    } else if without_case(&asked) == without_case(&found) {
        Closeness::WithoutCase
    } else {
        Closeness::WithoutAccents
    }
}

/// Unlike [`closeness`], this tells `to jump` from `jump`, as someone editing an entry would.
pub fn is_same_but_for_case(typed: &str, stored: &str) -> bool {
    without_case(&normalised(typed)) == without_case(&normalised(stored))
}

/// A dictionary's word as it would stand in a text: `to give sb. a hand!` is `give a hand`.
pub fn bare(text: &str) -> String {
    let normalised = normalised(text);
    let phrase = english::without_placeholders(english::without_to(&normalised));
    match phrase.trim_matches(is_outer_punctuation) {
        "" => normalised.to_string(),
        trimmed => trimmed.to_owned(),
    }
}

fn is_outer_punctuation(c: char) -> bool {
    c.is_whitespace()
        || is_sentence_mark(c)
        || is_apostrophe(c)
        || matches!(c, ',' | ';' | ':' | '-' | '‐')
        || matches!(c, '"' | '“' | '”' | '„' | '«' | '»')
}

/// With single spaces, and one kind of apostrophe and hyphen.
fn normalised(text: &str) -> Cow<'_, str> {
    let is_printable_ascii = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_printable_ascii && !text.contains("  ") {
        return text.trim().into();
    }
    names::tidy(text)
        .chars()
        .filter(|&c| c != SOFT_HYPHEN)
        .map(as_ascii_punctuation)
        .collect()
}

fn as_ascii_punctuation(c: char) -> char {
    match c {
        '‐' | '‑' => '-',
        _ if is_apostrophe(c) => '\'',
        _ => c,
    }
}

/// Lower case, with a space for a hyphen within a word, and between the letters of an unspaced
/// script.
pub fn without_case(bare: &str) -> String {
    let mut folded = String::with_capacity(bare.len());
    let mut chars = bare.chars().peekable();
    let mut previous = ' ';
    while let Some(c) = chars.next() {
        if is_unspaced_word_break(previous, c) {
            folded.push(' ');
        }

        let is_inner_hyphen = c == '-'
            && previous.is_alphanumeric()
            && chars.peek().is_some_and(|next| next.is_alphanumeric());
        if is_inner_hyphen {
            folded.push(' ');
        } else {
            push_lower_case(&mut folded, c);
        }

        // A mark is part of the letter before it. The first two tests only save time.
        if c.is_ascii() || c.is_alphanumeric() || !is_combining_mark(c) {
            previous = c;
        }
    }
    folded
}

#[inline]
fn is_unspaced_word_break(before: char, after: char) -> bool {
    (is_unspaced_letter(after) && before.is_alphanumeric())
        || (is_unspaced_letter(before) && after.is_alphanumeric())
}

#[inline]
fn push_lower_case(folded: &mut String, c: char) {
    match c {
        _ if c.is_ascii() => folded.push(c.to_ascii_lowercase()),
        'ß' | 'ẞ' => folded.push_str("ss"),
        'ς' => folded.push('σ'),
        'İ' => folded.push('i'),
        _ => folded.extend(c.to_lowercase()),
    }
}

fn without_accents(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let plain: String = text.nfd().filter(|&c| !is_accent(c)).nfc().collect();
    plain.replace('œ', "oe")
}

/// The marks of Thai, Hindi or Japanese are not accents: they are parts of their letters.
#[inline]
fn is_accent(c: char) -> bool {
    matches!(
        u32::from(c),
        0x300..=0x36f // Latin, Greek and Cyrillic accents
            | 0x5b0..=0x5bc // Hebrew vowel points
            | 0x64b..=0x652 // Arabic vowel points
    )
}
