//! Finding the words in a text.
//!
//! A word is a run of letters and digits, with any apostrophes inside it. In a script written without spaces each
//! character is a word by itself, so that matching the longest phrase also divides such text.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

pub const SOFT_HYPHEN: char = '\u{ad}';

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ')
}

/// Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
pub fn is_unspaced(c: char) -> bool {
    matches!(u32::from(c), 0xe00..=0x109f | 0x1780..=0x17ff | 0x3005..=0x3007 | 0x3040..=0x30ff | 0x3400..=0x9fff
        | 0xf900..=0xfaff | 0xff66..=0xff9f | 0x20000..=0x3ffff)
        && c.is_alphanumeric()
}

fn belongs_to_the_letter_before(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | '\u{200c}' | '\u{200d}') || is_combining_mark(c)
}

fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// How many of these bytes, from the first, are ASCII letters. With no branch on each, a word's length need not be guessed.
#[inline]
fn leading_letters(bytes: [u8; 8]) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let bytes = u64::from_le_bytes(bytes);
    let lower = (bytes | (EACH * 0x20)) & (EACH * 0x7f);
    // Sets the top bit of each byte that is at least so large.
    let from = |least: u8| lower + EACH * u64::from(0x80 - least);
    let others = (!from(b'a') | from(b'z' + 1) | bytes) & (EACH * 0x80);
    others.trailing_zeros() as usize / 8
}

/// The first word that starts at or after `from`.
#[inline]
pub fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = from;
    while bytes
        .get(start)
        .is_some_and(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric())
    {
        start += 1;
    }
    let mut end = start
        + bytes[start..]
            .first_chunk()
            .map_or(0, |&bytes| leading_letters(bytes));
    while bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
        end += 1;
    }
    match bytes.get(end) {
        Some(&byte) if byte == b'\'' || !byte.is_ascii() => next_word_in_any_script(text, start),
        _ => (start < end).then_some(start..end),
    }
}

fn next_word_in_any_script(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + text[from..].find(char::is_alphanumeric)?;
    let mut rest = text[start..].chars();
    let is_spaced = !is_unspaced(rest.next()?);
    loop {
        let end = text.len() - rest.as_str().len();
        let goes_on = match rest.next() {
            Some(c) if belongs_to_the_letter_before(c) => true,
            Some(c) if is_apostrophe(c) => is_spaced && rest.as_str().starts_with(is_spaced_letter),
            Some(c) => is_spaced && is_spaced_letter(c),
            None => false,
        };
        if !goes_on {
            return Some(start..end);
        }
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(next_word(text, 0), |last| next_word(text, last.end))
        .map(|span| &text[span])
}
