//! Meanings from the built-in WordNet 3.0.
//!
//! In WordNet's terms, a synset is one meaning and a lemma is a word or phrase in its base form.
//! `morphology` takes a word to its lemmas, `index` takes a lemma to its synsets, and `synsets`
//! holds what each of those means.

mod index;
mod lookup;
mod model;
mod morphology;
mod synsets;

#[cfg(test)]
mod tests;

pub use lookup::{likeliest_sense, senses};
#[cfg(test)]
pub use model::PartOfSpeech;
pub use model::{Offensive, Sense};
pub use morphology::base_forms;
