//! dictd, as FreeDict publishes it: an `.index` of keys and byte ranges, and beside it the body
//! that they point into, a `.dict` or `.dict.dz`.

mod entry;
mod index;
mod paths;
mod read;

pub use paths::{body_of_index, stem};
pub use read::{is_dictd, read};

#[cfg(test)]
pub use {index::DIGITS, read::read_entries};
