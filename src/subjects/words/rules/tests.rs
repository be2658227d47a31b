//! Scores, and searches of a small graph.

use super::anagram::{Using, anagrams};
use super::hooks::{HookSide, hooks};
use super::pattern::matching;
use super::score::{self, EntryScore, Lengths};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::testing::jumbles;
use crate::subjects::words::tiles::TileSet;

fn graph() -> WordGraph {
    WordGraph::of(
        TileSet::english(),
        ["act", "at", "cat", "cats", "coat", "cot", "cut", "scat"],
    )
}

fn points(text: &str) -> i64 {
    score::points(text, TileSet::english())
}

fn of_entry(entry: &str, lengths: Lengths) -> EntryScore {
    score::of_entry(entry, lengths, TileSet::english())
}

#[test]
fn case_and_accents_make_no_difference() {
    for word in ["cafe", "CAFÉ", "cafe\u{301}", "c-a f.e!", "ｃａｆｅ"] {
        assert_eq!(points(word), 9, "{word}");
    }
    assert_eq!(points("Søren"), 5);
    assert_eq!(points("Łódź"), 14);
    assert_eq!(points("straße"), 7);
}

#[test]
fn the_rule_of_ten_counts_characters_as_people_see_them() {
    assert_eq!(of_entry("CSCI 1350", Lengths::UnderTen).points, 8);
    let too_long = of_entry("CSCI 13500", Lengths::UnderTen);
    assert_eq!(too_long.reason, Some("10 or more characters"));
    let accented = "e\u{301}".repeat(9);
    assert_eq!(of_entry(&accented, Lengths::UnderTen).points, 9);
    assert_eq!(of_entry("insulation", Lengths::Any).points, 10);
}

#[test]
fn every_zero_has_its_reason() {
    assert_eq!(of_entry("", Lengths::Any).reason, Some("no characters"));
    let signs = of_entry("123™", Lengths::Any);
    assert_eq!(signs.reason, Some("no letters from A to Z"));
}

#[test]
fn a_blank_is_used_only_where_no_tile_serves_and_scores_nothing() {
    let found = anagrams(&graph(), "T?A", Using::SomeLetters).unwrap();
    let found: Vec<_> = found
        .iter()
        .map(|each| (each.word.as_str(), each.blanks.as_str(), each.points))
        .collect();
    assert_eq!(found, [("act", "c", 2), ("cat", "c", 2), ("at", "", 2)]);
}

#[test]
fn a_full_anagram_uses_every_tile() {
    let found = anagrams(&graph(), "tacs", Using::AllLetters).unwrap();
    let words: Vec<_> = found.into_iter().map(|anagram| anagram.word).collect();
    assert_eq!(words, ["cats", "scat"]);
}

#[test]
fn patterns_have_single_letters_runs_and_sets() {
    for (pattern, words) in [
        ("C?T", "cat cot cut"),
        ("**at*", "at cat cats coat scat"),
        ("c[^a]*t", "coat cot cut"),
        ("c[au]t", "cat cut"),
    ] {
        assert_eq!(matching(&graph(), pattern).unwrap().join(" "), words);
    }
    assert!(matching(&graph(), "c[at").is_err());
    assert!(matching(&graph(), &"?".repeat(64)).is_err());
}

#[test]
fn no_pattern_panics() {
    let graph = graph();
    let pieces = ["*", "?", "[", "]", "^", "a", "C", "t", "é", " ", "????????"];
    for pattern in jumbles(&pieces, 2000) {
        let found = matching(&graph, &pattern).unwrap_or_default();
        assert!(found.iter().all(|word| graph.contains(word)));
    }
}

#[test]
fn hooks_go_at_either_end() {
    let found = hooks(&graph(), "cat");
    let found: Vec<_> = found
        .iter()
        .map(|hook| (hook.word.as_str(), hook.side))
        .collect();
    assert_eq!(found, [("scat", HookSide::Front), ("cats", HookSide::Back)]);
}

#[test]
fn searches_count_a_tile_of_several_letters_as_one() {
    let words = ["año", "calle", "cale", "chal", "ocho", "pocho"];
    let graph = WordGraph::of("spanish".parse().unwrap(), words);
    assert_eq!(
        matching(&graph, "????").unwrap(),
        ["cale", "calle", "pocho"]
    );
    assert_eq!(matching(&graph, "?[ñch]o").unwrap(), ["año", "ocho"]);
    assert_eq!(hooks(&graph, "al")[0].letter, "ch");

    let found = anagrams(&graph, "o?o", Using::AllLetters).unwrap();
    assert_eq!(found[0].blanks, "ch");
    assert!(
        anagrams(&graph, "c h oo", Using::AllLetters)
            .unwrap()
            .is_empty()
    );
}
