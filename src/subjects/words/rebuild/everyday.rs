//! Makes `everyday.table` from the other built-in files.

use std::collections::BTreeMap;

use super::output::{LARGE_BLOCKS, write_table};
use crate::subjects::words::built_in::text_list;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::TileSet;
use crate::subjects::words::wordnet::{self, Offensive};

const FUNCTION_WORDS: &str = include_str!("../../../../data/words/function-words.txt");
const FUNCTION_WORD_COUNT: u32 = 1000;

#[test]
#[ignore = "a tool: rewrites data/words/everyday.table from the other built-in files"]
fn write_everyday_table() {
    let mut counts = BTreeMap::new();
    WordGraph::enable().for_each_word(usize::MAX, |letters| {
        let word = TileSet::english().spell(letters);
        let count = tagged_count(&word);
        if count > 0 {
            counts.insert(word, count);
        }
    });
    for word in text_list::words(FUNCTION_WORDS) {
        let count = counts.entry(word.to_owned()).or_default();
        *count = FUNCTION_WORD_COUNT.max(*count);
    }
    let entries = counts
        .into_iter()
        .map(|(word, count)| (word, count.to_string()))
        .collect();
    write_table("everyday.table", &entries, LARGE_BLOCKS);
}

fn tagged_count(word: &str) -> u32 {
    wordnet::senses(word, Offensive::Hide)
        .filter(|sense| !sense.capitalised && is_plausible_base(&sense.word, word))
        .map(|sense| sense.uses)
        .sum()
}

/// Taking an ending off a short word finds a base that it was never made from: `bes` is no form of
/// `be`.
fn is_plausible_base(base: &str, word: &str) -> bool {
    base == word || base.len() > 2 || !word.starts_with(base)
}
