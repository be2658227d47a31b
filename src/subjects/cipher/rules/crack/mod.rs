//! Breaking a message, as a search for its shortest description.
//!
//! Every guess has a cost, which is how surprising its plaintext is as English plus how much it
//! takes to state its key. Guesses at different kinds of cipher can then be compared, and the gaps
//! between them say how sure the best one is.

mod guess;
mod key_cost;
mod ranking;
mod solver;
mod substitution;
mod vigenere;
mod words;

pub use solver::crack;
pub use words::plaintext_in_words;
