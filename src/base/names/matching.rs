//! When two spellings are the same name.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use wildmatch::WildMatch;

use crate::base::error::{Error, Result};

/// These are in the same order as ASCII's `!` to `~`.
const FULL_WIDTH: RangeInclusive<char> = '！'..='～';

/// A name as it is stored: composed, with single spaces and none at the ends.
pub fn tidy(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    let spaced = words.join(" ");
    if spaced.is_ascii() {
        return spaced;
    }
    spaced.nfc().collect()
}

/// Tidies a name that is about to be given to something, which must not be blank.
pub fn given(what: &str, name: &str) -> Result<String> {
    let name = tidy(name);
    if name.is_empty() {
        return Err(Error::new(format!("the {what}'s name is empty")));
    }
    Ok(name)
}

/// Two names are the same when their keys are: case, spacing, width and the kind of apostrophe
/// don't count.
pub fn key(name: &str) -> String {
    let lower = tidy(name).to_lowercase();
    if lower.is_ascii() {
        return lower;
    }
    // Greek has a second small sigma for the end of a word.
    narrow(&lower)
        .replace(['’', '‘', 'ʼ'], "'")
        .replace('ς', "σ")
}

/// With the full-width letters, digits and signs of East Asian keyboards made plain.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    text.chars().map(narrow_char).collect()
}

fn narrow_char(character: char) -> char {
    if !FULL_WIDTH.contains(&character) {
        return character;
    }
    let offset = u32::from(character) - u32::from(*FULL_WIDTH.start());
    char::from(b'!' + offset as u8)
}

pub fn without_accents(text: &str) -> String {
    text.nfd()
        .filter(|&c| !is_combining_mark(c))
        .nfc()
        .collect()
}

/// Whether a whole name fits a pattern, where `*` is any run of characters and `?` is one.
pub fn fits(pattern: &str, name: &str) -> bool {
    WildMatch::new(&key(pattern)).matches(&key(name))
}
