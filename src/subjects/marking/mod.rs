//! Checking a pupil's output file against the right answer.
//!
//! Thirty programs lay one answer out in thirty ways, so nothing here expects a layout: the key says what to look for,
//! and whatever else is on the page is taken for headings.

pub mod commands;
mod rows;
mod table;
mod text;
mod tokens;

#[cfg(test)]
mod tests;

pub use table::{Expected, Need, TableKey};
pub use text::TextKey;

/// The right answer to an exercise.
pub trait Key {
    /// In plain words, or nothing if the answer is right.
    fn first_difference(&self, answer: &str) -> Option<String>;
}
