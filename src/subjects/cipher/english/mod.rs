//! How much a text is like English, by its runs of five letters and by its words.
//!
//! The letter model is quick enough to guide a search. The word model is slower and harder to fool, so it has an equal
//! say only in judging what the search finds.

mod grams;
mod pack;
#[cfg(test)]
mod train;
mod vocabulary;

pub use grams::{Grams, ORDER};
pub use vocabulary::Vocabulary;

use super::LETTERS;
use super::message::Sample;

/// The negative logarithm of a chance, in tenths of a nat. Lower is likelier.
pub type Cost = i32;

pub const NAT: Cost = 10;
pub const SPACE: u8 = LETTERS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Words,
    Unbroken,
}

/// The cost of picking one thing from this many.
pub fn choice(among: f64) -> Cost {
    (among.ln() * f64::from(NAT)).round() as Cost
}

pub fn cost(text: &Sample) -> Cost {
    let by_letter: Vec<u8> = Grams::of(text.spacing).costs(&text.symbols).collect();
    let by_letters: Cost = by_letter.iter().copied().map(Cost::from).sum();
    (by_letters + Vocabulary::get().parse(text, &by_letter).cost()) / 2
}

/// Where the words of an unbroken text most likely end.
pub fn word_ends(text: &Sample) -> Vec<usize> {
    let by_letter: Vec<u8> = Grams::of(text.spacing).costs(&text.symbols).collect();
    Vocabulary::get().parse(text, &by_letter).word_ends()
}
