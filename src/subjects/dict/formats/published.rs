//! The conventions that published dictionaries share.

use crate::subjects::dict::{Side, english, notes};

/// What stands before a conjugated verb to show its person: `er/sie`, `I/he/she`.
fn is_any_person(word: &str) -> bool {
    const PRONOUNS: [&str; 13] = [
        "ich", "du", "er", "sie", "es", "wir", "I", "you", "he", "she", "it", "we", "they",
    ];
    word.contains('/') && word.split('/').all(|part| PRONOUNS.contains(&part))
}

/// One synonym without its notes. A stand-in at either end becomes a note: `etw. essen`, `to eat sth.`, `he/she eats`.
fn term(written: &str) -> Side {
    let mut side = notes::parted(written);
    if side.text.contains(['.', '/']) {
        let words: Vec<&str> = side.text.split(' ').collect();
        let start = words
            .iter()
            .take_while(|word| english::is_placeholder(word) || is_any_person(word))
            .count();
        let end = words.len()
            - words[start..]
                .iter()
                .rev()
                .take_while(|word| english::is_placeholder(word))
                .count();
        if start < end && end - start < words.len() {
            notes::append(
                &mut side.note,
                &format!("({})", [&words[..start], &words[end..]].concat().join(" ")),
            );
            side.text = words[start..end].join(" ");
        }
    }
    side
}

/// A row of synonyms. The subject labels after the last one are about them all.
pub(super) fn synonyms<'a>(written: impl IntoIterator<Item = &'a str>) -> Vec<Side> {
    const MOST_SHARED: usize = 8;
    let mut sides: Vec<Side> = written
        .into_iter()
        .map(term)
        .filter(|side| !side.text.is_empty())
        .collect();
    if let Some((last, others)) = sides.split_last_mut() {
        let is_shared = |note: &&str| notes::kind(note) == notes::Kind::Subject && note.len() < 20;
        for note in notes::each(&last.note).filter(is_shared).take(MOST_SHARED) {
            others
                .iter_mut()
                .filter(|side| !side.note.contains(note))
                .for_each(|side| notes::append(&mut side.note, note));
        }
    }
    sides
}
