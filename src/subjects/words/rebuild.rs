//! Writes the packed files in `data/words` again from their sources. `data/words/README.md` has the commands.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::graph::{WordGraph, spell};
use super::wordnet::{self, Offensive};
use super::{listed, table};

const FUNCTION_WORD_COUNT: u32 = 1000;

fn source(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("set {variable}"))
        .into()
}

fn write(name: &str, bytes: &[u8]) {
    std::fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("data/words")
            .join(name),
        bytes,
    )
    .unwrap();
}

#[test]
#[ignore = "a tool: rewrites data/words from the ENABLE and WordNet files"]
fn sources() {
    write(
        "enable.graph",
        WordGraph::of(std::fs::read_to_string(source("ENABLE")).unwrap().lines()).as_bytes(),
    );
    let (index, synsets) = wordnet::source::read(&source("WORDNET"));
    write("lemmas.table", &table::pack(&index, 16 << 10));
    write("synsets.table", &table::pack(&synsets, 64 << 10));
}

#[test]
#[ignore = "a tool: rewrites data/words/everyday.table from the other built-in files"]
fn everyday() {
    let mut counts = BTreeMap::new();
    WordGraph::enable().for_each_word(usize::MAX, |word| {
        let word = spell(word);
        let senses = wordnet::senses(&word, Offensive::Hide).filter(|sense| !sense.capitalised);
        // Taking endings off a short word finds bases that it was never made from: `bes` is no form of `be`.
        let plausible = |base: &str| base == word || base.len() > 2 || !word.starts_with(base);
        let count: u32 = senses
            .filter(|sense| plausible(&sense.word))
            .map(|sense| sense.uses)
            .sum();
        if count > 0 {
            counts.insert(word, count);
        }
    });
    for word in listed(include_str!("../../../data/words/function-words.txt")) {
        let count = counts.entry(word.to_owned()).or_default();
        *count = FUNCTION_WORD_COUNT.max(*count);
    }
    let entries = counts
        .into_iter()
        .map(|(word, count)| (word, count.to_string()))
        .collect();
    write("everyday.table", &table::pack(&entries, 64 << 10));
}
