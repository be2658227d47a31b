//! What a letter and a word are, in any script. These plain rules are the definition; the counters
//! are quicker ways to the same figures.

use unicode_normalization::char::is_combining_mark;

const SOFT_HYPHEN: char = '\u{ad}';
const ZERO_WIDTH_NON_JOINER: char = '\u{200c}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ')
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_apostrophe(c)
}

/// The letter that a character counts as: its capital, if that is one character.
#[inline]
pub fn letter(c: char) -> Option<char> {
    if c.is_ascii_alphabetic() {
        Some(c.to_ascii_uppercase())
    } else if c.is_ascii() {
        None
    } else {
        letter_beyond_ascii(c)
    }
}

fn letter_beyond_ascii(c: char) -> Option<char> {
    if !is_letter(c) {
        return None;
    }
    // The capital of ß is SS, so ß stands for both itself and the rare ẞ.
    if c == 'ẞ' {
        return Some('ß');
    }
    let mut capital = c.to_uppercase();
    if capital.len() == 1 {
        capital.next()
    } else {
        Some(c)
    }
}

/// The letters of a text, as [`letter`] gives them.
pub fn capitals(text: &str) -> String {
    text.chars().filter_map(letter).collect()
}

/// An accent or an invisible mark, which belongs to the letter before it and ends no word.
#[inline]
pub fn attaches_to_letter(c: char) -> bool {
    if c.is_ascii() {
        return false;
    }
    is_combining_mark(c) || matches!(c, SOFT_HYPHEN | ZERO_WIDTH_NON_JOINER | ZERO_WIDTH_JOINER)
}

/// Han and hiragana are written with no spaces, so each character is a word, as in Unicode's
/// default segmentation.
pub fn is_word_by_itself(c: char) -> bool {
    let is_hiragana = matches!(c, '\u{3041}'..='\u{3096}');
    let is_han = matches!(
        c,
        '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}'
    );
    is_hiragana || is_han
}

/// Visits each word in lower case. A word is a run of letters, with any single apostrophes between
/// them.
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    let mut word = String::new();
    for c in text.chars() {
        let is_after_letter = !word.is_empty() && !word.ends_with('\'');
        match c {
            SOFT_HYPHEN => {}
            _ if is_letter(c) && is_word_by_itself(c) => {
                end_word(&mut word, &mut visit);
                word.push(c);
                end_word(&mut word, &mut visit);
            }
            _ if is_letter(c) => word.push(c),
            _ if is_after_letter && attaches_to_letter(c) => word.push(c),
            _ if is_after_letter && is_apostrophe(c) => word.push('\''),
            _ => end_word(&mut word, &mut visit),
        }
    }
    end_word(&mut word, &mut visit);
}

fn end_word(word: &mut String, visit: &mut impl FnMut(&str)) {
    if !word.is_empty() {
        visit(&word.trim_end_matches('\'').to_lowercase());
        word.clear();
    }
}
