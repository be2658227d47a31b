//! Matching the names that people type, and wording lists and counts of them.

mod matching;
mod order;
mod suggestions;
mod wording;

#[cfg(test)]
mod tests;

pub use matching::{fits, given, key, narrow, tidy, without_accents};
pub use order::natural_order;
pub use suggestions::{nearest, suggest, unknown};
pub use wording::{counted, grouped, listed, quoted};
