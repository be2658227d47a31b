//! The `classroom` lexicon: ENABLE with some newer words, and without slurs and obscenities.

use super::{offensive, text_list};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::model::Ruling;

const CHANGES: &str = include_str!("../../../../data/words/classroom.txt");

pub fn graph() -> WordGraph {
    let mut graph = WordGraph::enable();
    for (word, ruling) in rulings() {
        graph.apply(word, ruling);
    }
    graph
}

/// Looks one lower-case word up, without the cost of making the [`graph`].
pub fn contains(word: &str) -> bool {
    match rulings().find(|&(ruled, _)| ruled == word) {
        Some((_, ruling)) => ruling == Ruling::Allowed,
        None => WordGraph::enable().contains(word),
    }
}

/// How it differs from ENABLE.
fn rulings() -> impl Iterator<Item = (&'static str, Ruling)> {
    let changes = text_list::words(CHANGES).map(parse_change);
    let bans = offensive::words().map(|word| (word, Ruling::Banned));
    changes.chain(bans)
}

/// Reads `+word` or `-word`.
fn parse_change(change: &str) -> (&str, Ruling) {
    match change.split_at(1) {
        ("+", word) => (word, Ruling::Allowed),
        (_, word) => (word, Ruling::Banned),
    }
}
