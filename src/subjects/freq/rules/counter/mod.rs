//! Counting a text of any size in one pass. These loops set the speed of `freq count`.

mod grams;
mod letters;
mod units;
mod words;

pub use units::TextCounter;
