//! What is known of words and dictionaries, with no database and no files.

pub mod alternatives;
pub mod casing;
pub mod collection;
pub mod english;
pub mod forms;
pub mod neighbours;
pub mod notes;
pub mod order;
pub mod rank;
pub mod senses;
pub mod sentences;
pub mod spelling;
pub mod textbook;
pub mod tokens;
