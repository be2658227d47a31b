//! Scoring words, and finding them in a graph. Nothing here touches the database or a file.

pub mod anagram;
pub mod chance;
pub mod hooks;
pub mod pattern;
pub mod score;

#[cfg(test)]
mod tests;
