//! Shape files as people type them: named lists of commands or corners, in no fixed notation.
//!
//! The text is cleaned (`lines`), its titles are passed over (`titles`), and it is cut into a block
//! for each shape (`split`, or `dictionary`). `corners` and `commands` turn a block into Logo.
//! Logo's own check then refuses anything that was not understood (`read`).

mod block;
mod columns;
mod commands;
mod corners;
mod dictionary;
mod heading;
mod lines;
mod moves;
mod numbers;
mod pieces;
mod python;
mod read;
mod signs;
mod split;
#[cfg(test)]
mod tests;
mod titles;
mod words;

pub use dictionary::is_a_dictionary;
pub use read::read;
pub use signs::{has_semicolons_between_commands, is_loose, share_of_commands};
pub use titles::has_orders;
