//! Counting, comparing and recognising texts, with no files and no database.

pub mod accents;
pub mod alphabet;
pub mod answer;
pub mod compare;
pub mod counter;
pub mod language;
pub mod prose;

#[cfg(test)]
mod tests;
