//! Translating a text word for word.
//!
//! A [`Translator`] cuts the text into [`Piece`]s. They can be written out as a translation, set
//! out by a [`Gloss`], or counted by a [`Coverage`].

mod coverage;
mod gloss;
mod memo;
mod names;
mod piece;
mod rendering;
mod translator;

#[cfg(test)]
mod tests;

pub use coverage::Coverage;
pub use gloss::Gloss;
pub use piece::{Meaning, Piece};
pub use translator::Translator;
