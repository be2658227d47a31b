//! A key that has been judged.

use crate::subjects::cipher::model::{CipherKey, Spacing};
use crate::subjects::cipher::rules::english::{Cost, nats};

/// In nats a letter. English costs about 2.
const PLAINLY_ENGLISH: f64 = 2.3;

pub struct KeyGuess {
    pub key: CipherKey,
    pub spacing: Spacing,
    /// The letters of the plaintext, as far as it was judged.
    pub letters: Vec<u8>,
    /// Of the plaintext and the key together.
    pub cost: Cost,
    pub text_cost: Cost,
}

impl KeyGuess {
    pub fn is_plainly_english(&self) -> bool {
        const NATS_FOR_THE_KEY: f64 = 5.0;
        nats(self.cost) < PLAINLY_ENGLISH * self.letters.len() as f64 + NATS_FOR_THE_KEY
    }

    pub fn reads_badly(&self) -> bool {
        nats(self.text_cost) > (PLAINLY_ENGLISH + 0.2) * self.letters.len() as f64
    }

    pub fn bits_a_letter(&self) -> f64 {
        nats(self.cost) / std::f64::consts::LN_2 / self.letters.len() as f64
    }

    /// The share of their letters that are the same.
    pub fn agreement(&self, other: &Self) -> f64 {
        let pairs = self.letters.iter().zip(&other.letters);
        let same = pairs.filter(|(one, other)| one == other).count();
        same as f64 / self.letters.len() as f64
    }
}
