//! Finding the words in a text.
//!
//! A word is a run of letters and digits, with any apostrophes inside it. In a script written
//! without spaces each character is a word by itself, so that matching the longest phrase also
//! divides such text.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

pub const SOFT_HYPHEN: char = '\u{ad}';
const ZERO_WIDTH_NON_JOINER: char = '\u{200c}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ')
}

pub fn is_sentence_mark(c: char) -> bool {
    matches!(
        c,
        '.' | '!' | '?' | '¡' | '¿' | '…' | '。' | '！' | '？' | '؟'
    )
}

/// A letter or digit of a script that puts no spaces between words.
pub fn is_unspaced_letter(c: char) -> bool {
    let is_in_such_a_script = matches!(
        u32::from(c),
        0xe00..=0x109f // Thai, Lao, Tibetan and Burmese
            | 0x1780..=0x17ff // Khmer
            | 0x3005..=0x3007 // 々, 〆 and 〇
            | 0x3040..=0x30ff // Hiragana and Katakana
            | 0xff66..=0xff9f // Half-width Katakana
            | 0x3400..=0x9fff // Chinese characters
            | 0xf900..=0xfaff
            | 0x20000..=0x3ffff
    );
    is_in_such_a_script && c.is_alphanumeric()
}

/// A letter or digit of any other script.
#[inline]
pub fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced_letter(c)
}

fn belongs_to_the_letter_before(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | ZERO_WIDTH_NON_JOINER | ZERO_WIDTH_JOINER) || is_combining_mark(c)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let spans = std::iter::successors(next_word(text, 0), |last| next_word(text, last.end));
    spans.map(|span| &text[span])
}

/// The first word that starts at or after `from`.
///
/// This runs for every word of a text, so plain ASCII is read as bytes.
#[inline]
pub fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = from;
    while bytes.get(start).is_some_and(is_ascii_between_words) {
        start += 1;
    }

    let mut end = start;
    if let Some(&eight) = bytes[start..].first_chunk() {
        end += count_leading_letters(eight);
    }
    while bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
        end += 1;
    }

    match bytes.get(end) {
        Some(&byte) if byte == b'\'' || !byte.is_ascii() => next_word_in_any_script(text, start),
        _ if start < end => Some(start..end),
        _ => None,
    }
}

#[inline]
fn is_ascii_between_words(byte: &u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphanumeric()
}

/// How many of these bytes, from the first, are ASCII letters.
///
/// All eight are tested at once, as one number. A branch on each byte would be mispredicted at the
/// end of nearly every word.
#[inline]
fn count_leading_letters(bytes: [u8; 8]) -> usize {
    const fn in_each_byte(value: u8) -> u64 {
        u64::from_le_bytes([value; 8])
    }
    const TOP_BIT: u8 = 0x80;
    const LOWER_CASE_BIT: u8 = 0x20;

    let bytes = u64::from_le_bytes(bytes);
    let lower_case = (bytes | in_each_byte(LOWER_CASE_BIT)) & in_each_byte(!TOP_BIT);

    // In each of these, a byte's top bit says whether the name holds for that byte.
    let is_before_a = !(lower_case + in_each_byte(TOP_BIT - b'a'));
    let is_after_z = lower_case + in_each_byte(TOP_BIT - (b'z' + 1));
    let is_not_ascii = bytes;

    let non_letters = (is_before_a | is_after_z | is_not_ascii) & in_each_byte(TOP_BIT);
    non_letters.trailing_zeros() as usize / 8
}

fn next_word_in_any_script(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + text[from..].find(char::is_alphanumeric)?;
    let mut rest = text[start..].chars();
    let is_spaced = !is_unspaced_letter(rest.next()?);
    loop {
        let end = text.len() - rest.as_str().len();
        let continues = match rest.next() {
            Some(c) if belongs_to_the_letter_before(c) => true,
            Some(c) if is_apostrophe(c) => is_spaced && rest.as_str().starts_with(is_spaced_letter),
            Some(c) => is_spaced && is_spaced_letter(c),
            None => false,
        };
        if !continues {
            return Some(start..end);
        }
    }
}
