//! From a reading to a lesson: the text's vocabulary, and a quiz on a list.

mod quiz;
mod vocabulary;

pub use quiz::{Card, Quiz, Verdict, cards_of};
pub use vocabulary::{VocabularyWord, as_collection, count_known_words, vocabulary_of};
