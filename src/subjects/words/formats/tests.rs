//! Reading word lists and lexicons as people write them.

use super::{lexicon, list};
use crate::base::error::{Notices, Result};
use crate::files::{BadLines, Likeness, Source};
use crate::subjects::words::model::LexiconWords;
use crate::subjects::words::testing::jumbles;
use crate::subjects::words::tiles::TileSet;

fn entries(name: &str, text: &str) -> Vec<String> {
    let source = Source::from_bytes(name, text);
    list::read(&source, &mut BadLines::default(), &mut Notices::default()).unwrap_or_default()
}

fn lexicon_words(text: &str) -> Result<LexiconWords> {
    let source = Source::from_bytes("club.txt", text);
    lexicon::read(&source, TileSet::english(), &mut Notices::default())
}

#[test]
fn only_blank_lines_between_entries_are_entries() {
    let text = "\r\n cat \r\n\r\nCS 101\r\n\r\n \r\n";
    assert_eq!(entries("list.txt", text), ["cat", "", "CS 101"]);
}

#[test]
fn a_spreadsheets_quotes_and_empty_cells_are_no_part_of_an_entry() {
    let text = "\"platypus\",,\n,,\nhippo,,\n";
    assert_eq!(entries("list.csv", text), ["platypus", "", "hippo"]);
}

#[test]
fn numbers_bullets_headings_and_other_columns_are_no_part_of_a_list() {
    let table = "Week 2,,\nNo,Word,Points\n1,elephants,14\n2,cat,5\n";
    for (name, text) in [
        ("list.txt", "Spelling list\n\n1. elephants\n2) cat\n"),
        ("list.txt", "- elephants\n•\tcat\n"),
        ("list.txt", "a) elephants\n(b) cat\n"),
        ("list.csv", "Word\nelephants\ncat\n"),
        ("list.csv", table),
    ] {
        assert_eq!(entries(name, text), ["elephants", "cat"], "{text}");
        let likeness = list::likeness(&Source::from_bytes(name, text)).unwrap();
        assert!(likeness >= Likeness::Likely, "{text}");
    }
    let headless = "1,elephants\n2,cat\n";
    assert_eq!(entries("list.csv", headless), ["elephants", "cat"]);
}

#[test]
fn an_entry_that_only_looks_like_a_heading_or_a_number_stays() {
    let text = "word\n1. Mai\ncat\n";
    assert_eq!(entries("list.txt", text), ["word", "1. Mai", "cat"]);
    assert_eq!(entries("list.csv", "cat\nword\n"), ["cat", "word"]);
}

#[test]
fn a_total_and_a_fence_are_no_entries_but_the_word_total_is() {
    for (name, text) in [
        ("list.csv", "Word,Points\ncat,5\ndog,5\nTotal,10\n,\n"),
        ("list.txt", "cat\ndog\nTotal: 2\n"),
        ("list.txt", "```text\ncat\ndog\n```\n"),
        ("list.txt", "```\n1. cat\n2. dog\n```\n"),
    ] {
        assert_eq!(entries(name, text), ["cat", "dog"], "{text}");
    }
    assert_eq!(entries("list.csv", "quiz,22\ntotal,5\n"), ["quiz", "total"]);
    assert_eq!(entries("list.txt", "cat\nTotal\n"), ["cat", "Total"]);
}

#[test]
fn a_quoted_line_break_stays_within_its_row_but_a_stray_quote_takes_no_others() {
    let text = "Word,Why\n\"ice\ncream\",cold\ncat,\"a pet,\nsmall\"\ndog,\n";
    assert_eq!(entries("list.csv", text), ["ice cream", "cat", "dog"]);
    assert_eq!(entries("list.csv", "\"cat\ndog\n"), ["\"cat", "dog"]);
}

#[test]
fn a_line_past_the_limit_can_be_skipped() {
    let source = Source::from_bytes("list.txt", format!("cat\n{}\n", "x".repeat(1_000_001)));
    let read = |mut bad| list::read(&source, &mut bad, &mut Notices::default());
    assert!(read(BadLines::default()).is_err());
    assert_eq!(read(BadLines::skipped()).unwrap(), ["cat"]);
}

#[test]
fn no_list_panics_or_gives_more_entries_than_lines() {
    let pieces = [
        "Word", "é", " ", "\n", "\n", "\"", "(", ")", ",", "-", "1", ".",
    ];
    for text in jumbles(&pieces, 1000) {
        assert!(entries("list.csv", &text).len() <= text.lines().count());
    }
}

#[test]
fn a_definition_may_follow_a_word_after_any_usual_mark() {
    let wanted = LexiconWords::from([
        ("aa".into(), Some("rough lava, cooled".into())),
        ("qi".into(), None),
    ]);
    for mark in [" ", "\t", ": ", " - ", ",", " = "] {
        let text = format!("# ours\nAA{mark}rough lava, cooled\n\nqi#\naa\n");
        assert_eq!(lexicon_words(&text).unwrap(), wanted);
    }
    let table = "Ours,,\ndefinition,word,seen\n\"rough lava, cooled\",aa,1\n,QI,2\n";
    assert_eq!(lexicon_words(table).unwrap(), wanted);
}

#[test]
fn a_title_and_what_cannot_be_played_are_left_out_of_a_lexicon() {
    let words = lexicon_words("Our club words\ncat\nit's\ncafé\ndog\n").unwrap();
    let words: Vec<String> = words.into_keys().collect();
    assert_eq!(words, ["cafe", "cat", "dog"]);
}

#[test]
fn no_lexicon_panics_and_every_word_read_is_written() {
    let pieces = ["aa", "QI", "é", " ", "\n", "\n", "\"", "#", ",", "-", "1"];
    for text in jumbles(&pieces, 1000) {
        let Ok(words) = lexicon_words(&text) else {
            continue;
        };
        let mut out = Vec::new();
        lexicon::write(&words, &mut out).unwrap();
        let written = String::from_utf8(out).unwrap();
        for word in words.keys() {
            assert!(written.contains(&word.to_uppercase()));
        }
    }
}
