//! Searching the 26! substitution keys: many short runs of simulated annealing, each polished by
//! the word model.
//!
//! A key here is the way back: `plain` has the plain letter for each cipher letter.

mod climber;
mod restarts;
mod search;
mod swaps;

pub use search::{SearchEffort, search};
