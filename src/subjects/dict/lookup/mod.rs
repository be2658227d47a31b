//! Finding a word or phrase in several dictionaries.

mod index;
mod near;
mod search;

pub use search::{DictionarySearch, FoundPair};
