//! The order in which a dictionary is shown.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::subjects::dict::model::Pair;

/// Brings each word's translations together where the word first stands, the preferred one first.
pub fn grouped_by_word(mut pairs: Vec<Pair>) -> Vec<Pair> {
    // The sort asks for each pair's key once, in order, so the two stay in step.
    let mut first_indexes = first_index_of_each_word(&pairs).into_iter();
    pairs.sort_by_cached_key(|pair| (first_indexes.next(), Reverse(pair.translation.priority)));
    pairs
}

/// For each pair, the index of the first pair that has the same word.
fn first_index_of_each_word(pairs: &[Pair]) -> Vec<usize> {
    let mut index_of_word = HashMap::default();
    let mut first_indexes = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let first = index_of_word.entry(&*pair.word.text).or_insert(index);
        first_indexes.push(*first);
    }
    first_indexes
}
