//! Tile sets. A set is the alphabet of a lexicon and of a game, with each letter's count and value.
//!
//! A *letter* here is whatever one tile stands for, such as `A`, `Ñ` or `CH`. Its *face* is how it
//! is written.

mod folding;
mod set;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use set::TileSet;

/// A letter of one set, numbered from 0 in alphabetical order.
pub type Letter = u8;
/// A letter, or [`BLANK`].
pub type TileKind = u8;
/// A set of letters or of tile kinds, with a bit for each. The first letter is the lowest.
pub type LetterSet = u32;

/// The most letters that a set may have, which leaves a [`LetterSet`] one bit for the blank.
pub const MOST_LETTERS: usize = 31;
pub const BLANK: TileKind = MOST_LETTERS as TileKind;
pub const TILE_KINDS: usize = MOST_LETTERS + 1;
/// Every letter of any set.
pub const ALL_LETTERS: LetterSet = (1 << MOST_LETTERS) - 1;
