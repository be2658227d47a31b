//! StarDict: an `.ifo` file of settings, an `.idx` of words and byte ranges, and the `.dict` body
//! that they point into. The last two may be packed.

mod article;
mod paths;
mod read;

pub use paths::{companions, is_stardict, stem};
pub use read::read;

#[cfg(test)]
pub use read::read_entries;
