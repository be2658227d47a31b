//! How much a text is like English, by its runs of five letters and by its words.
//!
//! The letter model is quick enough to guide a search. The word model is slower and harder to
//! fool, so it has an equal say only in judging what the search finds.

mod cost;
mod division;
mod letter_model;
mod pack;
mod text;
#[cfg(test)]
mod train;
mod word_model;

pub use cost::{Cost, NAT, choice_cost, nats};
pub use letter_model::{LONGEST_RUN, LetterModel, run_ending_at};
pub use text::{english_cost, likeliest_words};
pub use word_model::WordModel;
