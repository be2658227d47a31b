//! Words that are only slurs or obscenities.

use std::sync::LazyLock;

use foldhash::HashSet;

pub fn words() -> impl Iterator<Item = &'static str> {
    super::listed(include_str!("../../../data/words/offensive-words.txt"))
}

/// Whether any word of a phrase or sentence is one of them.
pub fn occurs_in(text: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| words().collect());
    let text = text.to_ascii_lowercase();
    let innocent = [
        "and-span",
        "and span",
        "honky-tonk",
        "honky tonk",
        "squaw root",
        "squaw grass",
    ];
    !innocent.iter().any(|phrase| text.contains(phrase))
        && text
            .split(|character: char| !character.is_alphabetic())
            .any(|word| WORDS.contains(word))
}
