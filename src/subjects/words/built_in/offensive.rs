//! Words that are only slurs or obscenities.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::text_list;

/// Harmless phrases that hold one of the words.
const INNOCENT_PHRASES: [&str; 6] = [
    "and-span",
    "and span",
    "honky-tonk",
    "honky tonk",
    "squaw root",
    "squaw grass",
];

pub fn words() -> impl Iterator<Item = &'static str> {
    text_list::words(include_str!("../../../../data/words/offensive-words.txt"))
}

/// Whether any word of a phrase or sentence is one of them.
pub fn occurs_in(text: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| words().collect());
    let text = text.to_ascii_lowercase();
    if INNOCENT_PHRASES.iter().any(|phrase| text.contains(phrase)) {
        return false;
    }
    text.split(|character: char| !character.is_alphabetic())
        .any(|word| WORDS.contains(word))
}
