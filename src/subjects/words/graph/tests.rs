//! Building, reading and changing graphs.

use super::*;
use crate::subjects::words::model::Ruling;
use crate::subjects::words::tiles::TileSet;

fn words(graph: &WordGraph) -> Vec<String> {
    let mut words = Vec::new();
    graph.for_each_word(usize::MAX, |word| words.push(graph.tile_set().spell(word)));
    words
}

#[test]
fn enable_has_all_its_words() {
    let enable = WordGraph::enable();
    assert_eq!(enable.word_count(), 172_823);
    for word in ["aa", "HAMMER", "zyzzyvas"] {
        assert!(enable.contains(word), "{word}");
    }
    for word in ["", "qi", "hamme", "it's", "é"] {
        assert!(!enable.contains(word), "{word}");
    }
}

#[test]
fn changing_a_word_leaves_those_that_share_its_nodes() {
    let mut graph = WordGraph::of(
        TileSet::english(),
        ["cats", "Cat", "bat", "bats", "cat", "a b"],
    );
    graph.apply("cats", Ruling::Banned);
    graph.apply("batty", Ruling::Allowed);
    graph.apply("ca", Ruling::Allowed);
    graph.apply("dog", Ruling::Banned);
    assert_eq!(words(&graph), ["bat", "bats", "batty", "ca", "cat"]);
}

#[test]
fn a_graph_may_be_empty() {
    assert!(words(&WordGraph::of(TileSet::english(), [])).is_empty());
}
