//! GCG, the usual record of a board game: `#` lines about the game, called *pragmas*, and a `>`
//! line for each turn.
//!
//! GCG has no way to say that someone resigned, that play just stopped or that a score was
//! corrected. We write those as notes, and read them back.

mod equipment;
mod lines;
mod read;
#[cfg(test)]
pub mod tests;
mod turn_line;
mod write;

pub use read::{is_gcg, read};
pub use write::write;
