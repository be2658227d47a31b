//! The senses of a word as it was typed.

use std::cmp::Reverse;

use super::index::{self, SynsetUse};
use super::model::{Offensive, PartOfSpeech, Sense};
use super::{morphology, synsets};

/// A sense that has been found in the index, but not yet unpacked.
#[derive(PartialEq)]
struct IndexedSense {
    lemma: String,
    part: PartOfSpeech,
    usage: SynsetUse,
}

/// Every sense of a word and of its base forms, in the order that Princeton's `wn` gives them.
pub fn senses(word: &str, offensive: Offensive) -> impl Iterator<Item = Sense> + use<> {
    let word = index::key(word);
    let mut found = Vec::new();
    for part in PartOfSpeech::ALL {
        add_senses_of(&word, part, &mut found);
        for base in morphology::bases(&word, part) {
            add_senses_of(&base, part, &mut found);
        }
    }
    found
        .into_iter()
        .filter_map(move |each| synsets::sense(&each.lemma, each.part, each.usage, offensive))
}

/// Two spellings of one form give a synset that they share only once. Two different forms, such as
/// `ax` and `axe`, each give it.
fn add_senses_of(form: &str, part: PartOfSpeech, found: &mut Vec<IndexedSense>) {
    let first_of_form = found.len();
    for lemma in index::spellings(form) {
        for usage in index::synsets(&lemma, part) {
            let mut of_this_form = found[first_of_form..].iter();
            if of_this_form.any(|earlier| earlier.usage.synset == usage.synset) {
                continue;
            }
            let lemma = lemma.clone();
            let sense = IndexedSense { lemma, part, usage };
            if !found.contains(&sense) {
                found.push(sense);
            }
        }
    }
}

/// The sense to show when there is room for only one: the most used, and never that of a name or an
/// abbreviation.
pub fn likeliest_sense(word: &str) -> Option<Sense> {
    // Among equals, `min_by_key` takes the first, where `max_by_key` would take the last.
    senses(word, Offensive::Hide)
        .filter(|sense| !sense.capitalised)
        .min_by_key(|sense| Reverse(sense.uses))
}
