//! Anki's notes: as plain text, in and out, and from a packaged deck.

mod fields;
pub(super) mod package;
mod text;

pub use text::{is_anki, read, write_card, write_head};
