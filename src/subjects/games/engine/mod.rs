//! Finding moves.
//!
//! There are two searches, which share only the cross-checks. [`all_plays`] walks the word graph and finds every play.
//! [`best`] wants just one: it bounds what each run of squares could score, takes the runs best first, and asks an
//! index of anagrams what fits them, so it never looks at most of the board.

mod anagrams;
mod best;
mod cross_checks;
mod every;
mod expert;
pub mod learn;
mod leaves;
mod level;
mod slots;
mod subracks;
#[cfg(test)]
mod tests;

pub use every::all_plays;
pub use expert::advice;
pub use level::{Computer, Knowledge, Level};
