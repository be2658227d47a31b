//! Frequency reports: how often each letter, pair, triple and word comes in a text.

mod alphabet;
pub mod commands;
mod count;
pub mod export;
mod grams;
pub mod language;
mod letters;
pub mod prose;
pub mod sql;
mod tally;
mod words;

#[cfg(test)]
mod tests;

pub use count::{Accents, Counter, Counts};
pub use tally::{Tally, Unit};
