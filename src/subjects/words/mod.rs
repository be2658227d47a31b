//! Word scores, word lists, lexicons and meanings.
//!
//! A word list is a teacher's list of things to score. A lexicon decides which words count, and is
//! spelled in one set of `tiles` and searched as a `graph`. Meanings come from `wordnet`, or from a
//! lexicon that has its own.

mod built_in;
pub mod commands;
pub mod formats;
pub mod graph;
mod lexicons;
mod lists;
pub mod meanings;
pub mod model;
pub mod rules;
mod sql;
pub mod tiles;
pub mod wordnet;

#[cfg(test)]
mod rebuild;
#[cfg(test)]
mod testing;

pub use built_in::{everyday, table};
#[cfg(test)]
pub use testing::jumbles;
