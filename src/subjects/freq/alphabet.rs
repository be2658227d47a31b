//! What a letter and a word are, in any script. These plain rules are the definition; the counters are quicker ways to
//! the same figures.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const SOFT_HYPHEN: char = '\u{ad}';

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ')
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_apostrophe(c)
}

/// The letter that a character counts as: its capital, if that is one character.
pub fn letter(c: char) -> Option<char> {
    if c.is_ascii() {
        return c.is_ascii_alphabetic().then(|| c.to_ascii_uppercase());
    }
    let mut capital = c.to_uppercase();
    match c {
        _ if !is_letter(c) => None,
        'ẞ' => Some('ß'),
        _ if capital.len() == 1 => capital.next(),
        _ => Some(c),
    }
}

pub fn capitals(text: &str) -> String {
    text.chars().filter_map(letter).collect()
}

/// It belongs to the letter before it, and ends nothing.
pub fn clings(c: char) -> bool {
    !c.is_ascii() && (is_combining_mark(c) || matches!(c, SOFT_HYPHEN | '\u{200c}' | '\u{200d}'))
}

/// Han and hiragana are written with no spaces, so each character is a word, as in Unicode's default segmentation.
pub fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{3096}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Visits each word in lower case. A word is a run of letters, with any single apostrophes between them.
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    let mut word = String::new();
    let mut end = |word: &mut String| {
        if !word.is_empty() {
            visit(&word.trim_end_matches('\'').to_lowercase());
            word.clear();
        }
    };
    for c in text.chars() {
        let is_after_letter = !word.is_empty() && !word.ends_with('\'');
        match c {
            SOFT_HYPHEN => {}
            _ if is_letter(c) && stands_alone(c) => {
                end(&mut word);
                word.push(c);
                end(&mut word);
            }
            _ if is_letter(c) || (is_after_letter && clings(c)) => word.push(c),
            _ if is_after_letter && is_apostrophe(c) => word.push('\''),
            _ => end(&mut word),
        }
    }
    end(&mut word);
}

/// Takes the accents off Latin and Greek letters. In other scripts a mark makes a different letter, and stays.
pub fn fold(text: &str) -> String {
    let mut takes_accents = false;
    let plain = text.nfd().filter_map(|c| {
        if is_combining_mark(c) {
            return (!takes_accents).then_some(c);
        }
        takes_accents = c < '\u{400}';
        // A stroke is part of the character, so decomposing leaves it.
        Some(
            "ØøŁłĐđĦħ"
                .chars()
                .zip("OoLlDdHh".chars())
                .find(|&(struck, _)| struck == c)
                .map_or(c, |(_, plain)| plain),
        )
    });
    plain.nfc().collect()
}
