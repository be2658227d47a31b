//! Searching for a Vigenère key of unknown length.
//!
//! Written in rows as long as the key, the message has one shift for each column. Counting a
//! column's letters needs dozens of rows. Choosing the shifts from left to right, by how each
//! column follows those before it, needs about six.

use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::cipher::model::letters::{LETTERS, repeats_every, shift_back};
use crate::subjects::cipher::model::{CipherKey, Message, Pin, Spacing};
use crate::subjects::cipher::rules::english::{Cost, LONGEST_RUN, LetterModel, WordModel};

/// Keys up to this long are tried if they leave `FEWEST_ROWS`.
const USUAL_LONGEST_KEY: usize = 30;
const FEWEST_ROWS: usize = 3;
/// Keys up to this long are tried if they leave `FEWEST_ROWS_FOR_A_LONG_KEY`.
const LONGEST_KEY: usize = 100;
const FEWEST_ROWS_FOR_A_LONG_KEY: usize = 12;
/// More rows than this don't change the answer.
const MOST_ROWS: usize = 30;
/// However short the key, this much of the message is used.
const FEWEST_LETTERS_SEARCHED: usize = 200;
const KEYS_FOR_A_LENGTH: usize = 3;

/// The likeliest words, and the likeliest keys of each length.
pub fn search(message: &Message, pins: &[Pin]) -> Result<Vec<CipherKey>> {
    let letters: Vec<u8> = message.letters().take(LONGEST_KEY * MOST_ROWS).collect();
    let mut keys = likeliest_keywords(&letters, pins);
    for length in 1..=longest_key(letters.len()) {
        interrupt::check()?;
        let searched = (length * MOST_ROWS).max(FEWEST_LETTERS_SEARCHED);
        let columns = KeyColumns {
            letters: &letters[..letters.len().min(searched)],
            length,
            pins,
        };
        keys.extend(columns.likeliest_keys());
    }
    let keys = keys.into_iter().map(without_repeats);
    Ok(keys.map(CipherKey::Vigenere).collect())
}

fn longest_key(letters: usize) -> usize {
    let usual = (letters / FEWEST_ROWS).clamp(1, USUAL_LONGEST_KEY);
    let long = (letters / FEWEST_ROWS_FOR_A_LONG_KEY).min(LONGEST_KEY);
    usual.max(long)
}

fn plaintext_cost(letters: &[u8], key: &[u8]) -> Cost {
    let plain: Vec<u8> = letters
        .iter()
        .zip(key.iter().cycle())
        .map(|(&letter, &shift)| shift_back(letter, shift))
        .collect();
    LetterModel::of(Spacing::Unbroken).cost(&plain)
}

/// ABCABC is the same key as ABC.
fn without_repeats(mut key: Vec<u8>) -> Vec<u8> {
    for period in 1..key.len() {
        if key.len().is_multiple_of(period) && repeats_every(&key, period) {
            key.truncate(period);
            break;
        }
    }
    key
}

/// People choose words for keys, and trying them all breaks a message that is too short for
/// anything else.
fn likeliest_keywords(letters: &[u8], pins: &[Pin]) -> Vec<Vec<u8>> {
    const LONGEST_MESSAGE: usize = 150;
    const LETTERS_TRIED: usize = 24;
    const WORDS_KEPT: usize = 20;
    if letters.len() > LONGEST_MESSAGE {
        return Vec::new();
    }
    let start = &letters[..letters.len().min(LETTERS_TRIED)];
    let mut words = Vec::new();
    for word in WordModel::get().words() {
        if word.len() <= letters.len() && pins.iter().all(|pin| pin.allows_vigenere(word)) {
            words.push((plaintext_cost(start, word), word));
        }
    }
    words.sort_unstable();
    words.truncate(WORDS_KEPT);
    words.into_iter().map(|(_, word)| word.to_vec()).collect()
}

/// The message, written in rows of one length.
struct KeyColumns<'a> {
    letters: &'a [u8],
    length: usize,
    pins: &'a [Pin],
}

/// The shifts for the columns so far.
struct PartialKey {
    shifts: Vec<u8>,
    cost: Cost,
}

impl KeyColumns<'_> {
    fn likeliest_keys(&self) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        for key in self.beam_search() {
            found.push((plaintext_cost(self.letters, &key.shifts), key.shifts));
        }
        found.sort();
        found.truncate(KEYS_FOR_A_LENGTH);

        let mut keys = Vec::new();
        if let Some((_, best)) = found.first() {
            keys.push(self.polish(best.clone()));
        }
        keys.extend(found.into_iter().map(|(_, key)| key));
        keys
    }

    /// Adds a column at a time, and keeps the cheapest keys so far.
    fn beam_search(&self) -> Vec<PartialKey> {
        let mut keys = vec![PartialKey {
            shifts: Vec::new(),
            cost: 0,
        }];
        for column in 0..self.length {
            keys = self.lengthen(&keys, &self.open_shifts(column));
        }
        keys
    }

    fn beam_width(&self) -> usize {
        if self.length > USUAL_LONGEST_KEY {
            return 8;
        }
        // The fewer the rows, the later a wrong shift shows.
        let rows = self.letters.len().div_ceil(self.length);
        (8000 / (rows * rows)).clamp(LETTERS.into(), 200)
    }

    /// The cheapest ways to add one of the shifts to one of the keys.
    fn lengthen(&self, keys: &[PartialKey], shifts: &[u8]) -> Vec<PartialKey> {
        let mut choices = Vec::with_capacity(keys.len() * shifts.len());
        for (key_index, key) in keys.iter().enumerate() {
            let costs = self.costs_by_next_shift(key);
            for &shift in shifts {
                choices.push((costs[usize::from(shift)], key_index, shift));
            }
        }
        let width = self.beam_width();
        if choices.len() > width {
            choices.select_nth_unstable(width);
            choices.truncate(width);
        }
        choices.sort_unstable();

        let mut longer = Vec::with_capacity(choices.len());
        for (cost, key_index, shift) in choices {
            let shifts = [keys[key_index].shifts.as_slice(), &[shift]].concat();
            longer.push(PartialKey { shifts, cost });
        }
        longer
    }

    /// What the key would cost with each of the 26 shifts for its next column.
    fn costs_by_next_shift(&self, key: &PartialKey) -> [Cost; LETTERS as usize] {
        let model = LetterModel::of(Spacing::Unbroken);
        let column = key.shifts.len();
        let context_length = column.min(LONGEST_RUN - 1);
        let context_shifts = &key.shifts[column - context_length..];

        let mut costs = [key.cost; LETTERS as usize];
        for place in (column..self.letters.len()).step_by(self.length) {
            let context = &self.letters[place - context_length..place];
            let mut run = [0; LONGEST_RUN];
            for index in 0..context_length {
                run[index] = shift_back(context[index], context_shifts[index]);
            }
            // The run ends in A, so its cell is the first in its context's row.
            let row_start = model.index(&run[..=context_length]);
            let row = &model.table[row_start..][..LETTERS.into()];
            let letter = self.letters[place];
            for (shift, cost) in (0..LETTERS).zip(&mut costs) {
                *cost += Cost::from(row[usize::from(shift_back(letter, shift))]);
            }
        }
        costs
    }

    /// The first two columns were chosen without the end of the row before, so they are chosen
    /// again with it.
    fn polish(&self, mut key: Vec<u8>) -> Vec<u8> {
        for column in (0..self.length.min(2)).rev() {
            let mut best_shift = key[column];
            let mut best_cost = Cost::MAX;
            for shift in self.open_shifts(column) {
                key[column] = shift;
                let cost = plaintext_cost(self.letters, &key);
                if cost < best_cost {
                    best_shift = shift;
                    best_cost = cost;
                }
            }
            key[column] = best_shift;
        }
        key
    }

    /// The shifts that the clues leave open for a column.
    fn open_shifts(&self, column: usize) -> Vec<u8> {
        let mut shifts: Vec<u8> = (0..LETTERS).collect();
        for pin in self.pins {
            if pin.place.is_some_and(|place| place % self.length == column) {
                shifts.retain(|&shift| pin.allows_shift(shift));
            }
        }
        shifts
    }
}
