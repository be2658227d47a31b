//! Word scores, lexicons and meanings.

pub mod commands;
pub mod everyday;
pub mod graph;
pub mod lexicon;
pub mod lexicon_file;
pub mod list_file;
pub mod offensive;
#[cfg(test)]
mod rebuild;
pub mod score;
pub mod search;
pub mod sql;
mod table;
pub mod wordnet;

/// The words of a built-in list: separated by white space, with `#` starting a comment line.
fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_ascii_whitespace)
}

/// Seeded runs of pieces joined at random, for showing that a parser never panics.
#[cfg(test)]
pub fn jumbles(pieces: &[&str], count: usize) -> Vec<String> {
    use rand::{RngExt, SeedableRng, seq::IndexedRandom};
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut jumble = || {
        (0..random.random_range(0..24))
            .map(|_| *pieces.choose(&mut random).unwrap())
            .collect()
    };
    (0..count).map(|_| jumble()).collect()
}
