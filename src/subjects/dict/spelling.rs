//! When two spellings are the same word, from the strictest sense to the loosest.
//!
//! [`key`] is stored with every pair, so a change to it needs a migration.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::english;
use super::tokens::{SOFT_HYPHEN, is_apostrophe, is_unspaced};

/// How nearly a dictionary's word is the one that was asked for. The lesser is the nearer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    WithoutCase,
    WithoutAccents,
}

pub fn is_sentence_mark(c: char) -> bool {
    matches!(
        c,
        '.' | '!' | '?' | '¡' | '¿' | '…' | '。' | '！' | '？' | '؟'
    )
}

fn is_edge(c: char) -> bool {
    c.is_whitespace()
        || is_sentence_mark(c)
        || is_apostrophe(c)
        || matches!(
            c,
            ',' | ';' | ':' | '-' | '‐' | '"' | '“' | '”' | '„' | '«' | '»'
        )
}

/// With single spaces, and one kind of apostrophe and hyphen.
fn regular(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !text.contains("  ") {
        return text.trim().into();
    }
    let one_kind = |c: char| match c {
        '‐' | '‑' => '-',
        _ if is_apostrophe(c) => '\'',
        _ => c,
    };
    crate::base::names::tidy(text)
        .chars()
        .filter(|&c| c != SOFT_HYPHEN)
        .map(one_kind)
        .collect()
}

/// A dictionary's word as it would stand in a text: `to give sb. a hand!` is `give a hand`.
pub fn bare(text: &str) -> String {
    let regular = regular(text);
    let phrase = english::without_placeholders(english::without_to(&regular));
    match phrase.trim_matches(is_edge) {
        "" => regular.to_string(),
        trimmed => trimmed.to_owned(),
    }
}

/// Lower case, with a space for a hyphen within a word and between the characters of an unspaced script.
pub fn without_case(bare: &str) -> String {
    let mut folded = String::with_capacity(bare.len());
    let (mut letters, mut last) = (bare.chars().peekable(), ' ');
    while let Some(c) = letters.next() {
        if (is_unspaced(c) && last.is_alphanumeric()) || (is_unspaced(last) && c.is_alphanumeric())
        {
            folded.push(' ');
        }
        match c {
            '-' if last.is_alphanumeric()
                && letters.peek().is_some_and(|c| c.is_alphanumeric()) =>
            {
                folded.push(' ')
            }
            _ if c.is_ascii() => folded.push(c.to_ascii_lowercase()),
            'ß' | 'ẞ' => folded.push_str("ss"),
            'ς' => folded.push('σ'),
            'İ' => folded.push('i'),
            _ => folded.extend(c.to_lowercase()),
        }
        if c.is_ascii() || c.is_alphanumeric() || !unicode_normalization::char::is_combining_mark(c)
        {
            last = c;
        }
    }
    folded
}

/// Only accents and optional vowel points go. The marks of Thai, Hindi or Japanese are parts of their letters.
fn without_accents(text: String) -> String {
    let is_accent =
        |c: &char| matches!(u32::from(*c), 0x300..=0x36f | 0x5b0..=0x5bc | 0x64b..=0x652);
    if text.is_ascii() {
        text
    } else {
        text.nfd()
            .filter(|c| !is_accent(c))
            .nfc()
            .collect::<String>()
            .replace('œ', "oe")
    }
}

/// What every spelling of a word has in common.
pub fn key(text: &str) -> String {
    without_accents(without_case(&bare(text)))
}

/// For two texts with the same key.
pub fn closeness(asked: &str, found: &str) -> Closeness {
    if asked == found {
        return Closeness::Exact;
    }
    let (asked, found) = (bare(asked), bare(found));
    if asked == found {
        Closeness::Exact
    } else if without_case(&asked) == without_case(&found) {
        Closeness::WithoutCase
    } else {
        Closeness::WithoutAccents
    }
}

/// In a key, whatever sorts below this character ends a word: a space, a comma, a full stop and the like.
pub const ABOVE_WORD_ENDS: char = '0';

/// The keys of the shorter phrases that a key begins with.
pub fn beginnings(key: &str) -> impl Iterator<Item = &str> {
    key.match_indices(|c| c < ABOVE_WORD_ENDS)
        .map(|(at, _)| &key[..at])
}

/// Whether two texts are one entry's word, as someone editing it would type it.
pub fn is_same(typed: &str, stored: &str) -> bool {
    without_case(&regular(typed)) == without_case(&regular(stored))
}
