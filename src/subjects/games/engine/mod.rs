//! Finding moves.
//!
//! There are two searches, which share only the cross-checks. `every` walks the word graph and
//! finds every play. `best` wants just one: it bounds what each run of squares could score, takes
//! the runs best first, and asks an index of anagrams what fits them, so it never looks at most of
//! the board.

mod advice;
mod anagrams;
mod best;
mod computer;
mod cross_checks;
mod every;
mod expert;
mod learn;
mod learner;
mod leaves;
mod self_play;
mod slots;
mod subracks;
#[cfg(test)]
pub mod tests;
mod worth;

pub use advice::advice;
pub use computer::Knowledge;
pub use every::all_plays;
pub use learn::learn_leaves;
pub use self_play::simulate;
