//! Searching for a Vigenère key of unknown length.
//!
//! Written in rows as long as the key, the message has one shift for each column. Counting a column's letters needs
//! dozens of them; choosing the shifts from left to right, by how each column follows those before it, needs about six.

use super::clue::Pin;
use super::english::{Cost, Grams, ORDER, Spacing, Vocabulary};
use super::{Key, LETTERS, Message, minus};
use crate::base::error::Result;
use crate::base::interrupt;

const USUAL_LONGEST_KEY: usize = 30;
/// For a message with a dozen rows or more at that length.
const LONGEST_KEY: usize = 100;
/// More rows than this don't change the answer.
const MOST_ROWS: usize = 30;
const KEYS_FOR_A_LENGTH: usize = 3;

/// The likeliest keys of each length, and the likeliest words.
pub(super) fn search(message: &Message, pins: &[Pin]) -> Result<Vec<Key>> {
    let letters: Vec<u8> = message.letters().take(LONGEST_KEY * MOST_ROWS).collect();
    let longest = (letters.len() / 3)
        .min((letters.len() / 12).clamp(USUAL_LONGEST_KEY, LONGEST_KEY))
        .max(1);
    let mut keys = likeliest_words(&letters, pins);
    for length in 1..=longest {
        interrupt::check()?;
        let letters = &letters[..letters.len().min((length * MOST_ROWS).max(200))];
        let mut found: Vec<_> = beam(letters, length, pins)
            .into_iter()
            .map(|key| (cost(letters, &key), key))
            .collect();
        found.sort();
        found.truncate(KEYS_FOR_A_LENGTH);
        let polished = found
            .first()
            .map(|(_, key)| polish(letters, key.clone(), pins));
        keys.extend(
            polished
                .into_iter()
                .chain(found.into_iter().map(|(_, key)| key)),
        );
    }
    Ok(keys
        .into_iter()
        .map(|key| Key::Vigenere(without_repeats(key)))
        .collect())
}

fn cost(letters: &[u8], key: &[u8]) -> Cost {
    let plain: Vec<u8> = letters
        .iter()
        .zip(key.iter().cycle())
        .map(|(&letter, &shift)| minus(letter, shift))
        .collect();
    Grams::of(Spacing::Unbroken).cost(&plain)
}

/// The shifts that the clues leave open for a column.
fn shifts(column: usize, length: usize, pins: &[Pin]) -> Vec<u8> {
    let here = || {
        pins.iter()
            .filter(|pin| pin.at.is_some_and(|at| at % length == column))
    };
    (0..LETTERS)
        .filter(|&shift| here().all(|pin| minus(pin.cipher, shift) == pin.plain))
        .collect()
}

fn beam(letters: &[u8], length: usize, pins: &[Pin]) -> Vec<Vec<u8>> {
    let grams = Grams::of(Spacing::Unbroken);
    let rows = letters.len().div_ceil(length);
    // The fewer the rows, the later a wrong shift shows.
    let width = if length > USUAL_LONGEST_KEY {
        8
    } else {
        (8000 / (rows * rows)).clamp(LETTERS.into(), 200)
    };
    let mut keys: Vec<(Cost, Vec<u8>)> = vec![(0, Vec::new())];
    for column in 0..length {
        let (open, known) = (shifts(column, length, pins), column.min(ORDER - 1));
        let mut longer = Vec::with_capacity(keys.len() * open.len());
        for (index, (so_far, key)) in keys.iter().enumerate() {
            let mut costs = [*so_far; LETTERS as usize];
            for at in (column..letters.len()).step_by(length) {
                let mut run = [0; ORDER];
                (0..known).for_each(|back| {
                    run[back] = minus(letters[at - known + back], key[column - known + back])
                });
                let row = &grams.table[grams.index(&run[..=known])..][..LETTERS.into()];
                (0..).zip(&mut costs).for_each(|(shift, cost)| {
                    *cost += Cost::from(row[usize::from(minus(letters[at], shift))])
                });
            }
            longer.extend(
                open.iter()
                    .map(|&shift| (costs[usize::from(shift)], index, shift)),
            );
        }
        if longer.len() > width {
            longer.select_nth_unstable(width);
            longer.truncate(width);
        }
        longer.sort_unstable();
        keys = longer
            .into_iter()
            .map(|(cost, index, shift)| (cost, [&keys[index].1[..], &[shift]].concat()))
            .collect();
    }
    keys.into_iter().map(|(_, key)| key).collect()
}

/// The first columns were chosen without the end of the row before, so they are chosen again with it.
fn polish(letters: &[u8], mut key: Vec<u8>, pins: &[Pin]) -> Vec<u8> {
    for column in (0..key.len().min(2)).rev() {
        let mut trial = key.clone();
        let best = shifts(column, key.len(), pins)
            .into_iter()
            .min_by_key(|&shift| {
                trial[column] = shift;
                cost(letters, &trial)
            });
        key[column] = best.unwrap_or(key[column]);
    }
    key
}

/// People choose words for keys, and trying them all breaks a message too short for anything else.
fn likeliest_words(letters: &[u8], pins: &[Pin]) -> Vec<Vec<u8>> {
    const LETTERS_TRIED: usize = 24;
    const MOST_LETTERS_NEEDING_IT: usize = 150;
    const WORDS_KEPT: usize = 20;
    if letters.len() > MOST_LETTERS_NEEDING_IT {
        return Vec::new();
    }
    let start = &letters[..letters.len().min(LETTERS_TRIED)];
    let fits = |word: &&[u8]| {
        let agrees = |pin: &Pin| {
            pin.at
                .is_none_or(|at| minus(pin.cipher, word[at % word.len()]) == pin.plain)
        };
        word.len() <= letters.len() && pins.iter().all(agrees)
    };
    let mut words: Vec<_> = Vocabulary::get()
        .words()
        .filter(fits)
        .map(|word| (cost(start, word), word))
        .collect();
    words.sort_unstable();
    words
        .into_iter()
        .take(WORDS_KEPT)
        .map(|(_, word)| word.to_vec())
        .collect()
}

fn without_repeats(mut key: Vec<u8>) -> Vec<u8> {
    let repeats = |&length: &usize| {
        key.len().is_multiple_of(length) && key[length..] == key[..key.len() - length]
    };
    key.truncate((1..key.len()).find(repeats).unwrap_or(key.len()));
    key
}
