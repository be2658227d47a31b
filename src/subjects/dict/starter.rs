//! The built-in English-Spanish dictionary.

use super::model::{Dictionary, Pair, Side};

pub const NAME: &str = "starter";
pub const ABOUT: &str =
    "Everyday English and Spanish. Written by a language model and not checked by a person.";

/// A word a line, followed by its translations, with tabs between.
const TABLE: &str = include_str!("../../../data/dict/starter.tsv");

pub fn dictionary() -> Dictionary {
    Dictionary {
        id: None,
        name: NAME.into(),
    }
}

pub fn pairs() -> impl Iterator<Item = Pair<&'static str>> {
    TABLE.lines().flat_map(pairs_in_line)
}

fn pairs_in_line(line: &str) -> impl Iterator<Item = Pair<&str>> {
    let mut cells = line.split('\t');
    let word = cells.next().unwrap_or_default();
    cells.map(move |translation| Pair {
        word: Side::plain(word),
        translation: Side::plain(translation),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn it_has_at_least_1500_words_each_on_one_line() {
        let mut words: Vec<&str> = pairs().map(|pair| pair.word.text).collect();
        words.dedup();
        let distinct: HashSet<&str> = words.iter().copied().collect();
        assert_eq!(distinct.len(), words.len());
        assert!(words.len() >= 1500);
    }

    #[test]
    fn no_translation_is_empty() {
        assert!(pairs().all(|pair| !pair.translation.text.is_empty()));
    }
}
