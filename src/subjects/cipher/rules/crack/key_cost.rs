//! What it takes to state a key. This is what makes a long key earn its length.

use crate::subjects::cipher::model::letters::{LETTERS, letter_mask};
use crate::subjects::cipher::model::{CipherKey, MULTIPLIERS, Pin, Sample};
use crate::subjects::cipher::rules::english::{Cost, WordModel, choice_cost};

pub fn key_cost(key: &CipherKey, sample: &Sample, pins: &[Pin]) -> Cost {
    match key {
        CipherKey::Caesar(_) => choice_cost(LETTERS.into()),
        CipherKey::Affine { .. } => choice_cost(f64::from(LETTERS) * MULTIPLIERS.len() as f64),
        CipherKey::Vigenere(shifts) => vigenere_cost(shifts),
        CipherKey::Substitution(_) => substitution_cost(sample, pins),
    }
}

/// The key is spelled out, or picked from the words if it is one and that is cheaper.
fn vigenere_cost(shifts: &[u8]) -> Cost {
    const USUAL_LENGTHS: f64 = 12.0;
    const USUAL_WORDS: f64 = 30_000.0;
    let letters_cost = choice_cost(LETTERS.into()) * shifts.len() as Cost;
    let spelled_out = choice_cost(USUAL_LENGTHS) + letters_cost;
    if WordModel::get().has(shifts) {
        return spelled_out.min(choice_cost(USUAL_WORDS));
    }
    spelled_out
}

/// Only the letters that the message uses, and that no clue gives, have to be stated. Each leaves
/// one fewer to choose from.
fn substitution_cost(sample: &Sample, pins: &[Pin]) -> Cost {
    let used = letter_mask(sample.letters());
    let pinned = letter_mask(pins.iter().map(|pin| pin.cipher));
    let to_state = (used & !pinned).count_ones();
    let open = u32::from(LETTERS) - pinned.count_ones();
    (0..to_state)
        .map(|stated| choice_cost((open - stated).into()))
        .sum()
}
