//! The built-in English-Spanish dictionary: a word a line, with its translations after it between tabs.

use super::{Pair, Side};

pub const NAME: &str = "starter";
pub const ABOUT: &str =
    "Everyday English and Spanish. Written by a language model and not checked by a person.";

pub fn pairs() -> impl Iterator<Item = Pair<&'static str>> {
    let side = |text| Side {
        text,
        ..Side::default()
    };
    let entries = include_str!("../../../data/dict/starter.tsv")
        .lines()
        .filter_map(|line| line.split_once('\t'));
    entries.flat_map(move |(word, translations)| {
        translations.split('\t').map(move |translation| Pair {
            word: side(word),
            translation: side(translation),
        })
    })
}
