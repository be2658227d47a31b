//! Finding a word or phrase in several dictionaries.

mod found;
mod index;
mod keys;
mod listed;
mod near;
mod search;

pub use found::{Fit, FoundPair, neighbour_before, suited_to};
pub use search::DictionarySearch;
