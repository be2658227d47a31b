//! Finding moves, and judging them.
//!
//! There are two searches, which share only the cross-checks. `every` walks the word graph and
//! finds every play. `best` wants just one: it bounds what each run of squares could score, takes
//! the runs best first, and asks an index of anagrams what fits them, so it never looks at most of
//! the board.
//!
//! `judgement` is built on them. It gives the `endgame` to a solver, and any earlier turn to a
//! `race` of rollouts.

mod advice;
mod anagrams;
mod best;
mod chances;
mod computer;
mod cross_checks;
mod duel;
mod effort;
mod endgame;
mod every;
mod expert;
mod judgement;
#[cfg(test)]
mod judgement_tests;
mod learn;
mod learn_chances;
mod learner;
mod leaves;
mod prefixes;
mod race;
mod rollout;
mod self_play;
mod situation;
mod slots;
mod subracks;
#[cfg(test)]
pub mod tests;
mod worth;

pub use computer::Knowledge;
pub use effort::Effort;
pub use every::all_plays;
pub use judgement::{Appraisal, Judge};
pub use learn::learn_leaves;
pub use learn_chances::learn_chances;
pub use self_play::{SeatTally, simulate, simulate_pairs};
pub use situation::{Situation, Stage, lead_of};
