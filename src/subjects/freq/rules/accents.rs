//! Folding: counting É as E.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::alphabet;
use crate::subjects::freq::model::{Accents, Tally, Unit};

/// The Latin and Greek letters come before this.
const FIRST_CYRILLIC: char = '\u{400}';

/// The tally with its accents folded, if that is what `accents` asks for.
pub fn with_accents(tally: Tally, accents: Accents) -> Tally {
    if accents == Accents::Kept {
        return tally;
    }
    let unit = tally.unit();
    let counts = tally.into_counts().into_iter();
    let folded = counts.map(|(item, count)| (fold_item(item, unit), count));
    Tally::new(unit, folded.filter(|(item, _)| !item.is_empty()))
}

fn fold_item(item: String, unit: Unit) -> String {
    if item.is_ascii() {
        return item;
    }
    let plain = fold_text(&item);
    if unit == Unit::Words {
        plain
    } else {
        alphabet::capitals(&plain)
    }
}

/// Takes the accents off Latin and Greek letters. In other scripts a mark makes a different letter,
/// and stays.
fn fold_text(text: &str) -> String {
    let mut plain = String::new();
    let mut follows_latin_or_greek = false;
    for c in text.nfd() {
        if !is_combining_mark(c) {
            follows_latin_or_greek = c < FIRST_CYRILLIC;
            plain.push(without_stroke(c));
        } else if !follows_latin_or_greek {
            plain.push(c);
        }
    }
    plain.nfc().collect()
}

/// A stroke is part of the character, so decomposing leaves it.
fn without_stroke(c: char) -> char {
    match c {
        'Ø' => 'O',
        'ø' => 'o',
        'Ł' => 'L',
        'ł' => 'l',
        'Đ' => 'D',
        'đ' => 'd',
        'Ħ' => 'H',
        'ħ' => 'h',
        other => other,
    }
}
