//! What is known of words and dictionaries, with no database and no files.

pub mod alternatives;
pub mod casing;
pub mod collection;
pub mod english;
pub mod notes;
pub mod order;
pub mod rank;
pub mod spelling;
pub mod tokens;
