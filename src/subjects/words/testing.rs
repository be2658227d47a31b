//! Random input for tests.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Texts made of pieces joined at random, the same on every run, to show that a parser never
/// panics.
pub fn jumbles(pieces: &[&str], count: usize) -> Vec<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut texts = Vec::new();
    for _ in 0..count {
        let mut text = String::new();
        for _ in 0..random.random_range(0..24) {
            text.push_str(pieces.choose(&mut random).unwrap());
        }
        texts.push(text);
    }
    texts
}
