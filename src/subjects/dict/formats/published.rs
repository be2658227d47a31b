//! The conventions that published dictionaries share.

use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{Languages, Side};
use crate::subjects::dict::rules::english::is_placeholder;
use crate::subjects::dict::rules::notes::{self, NoteKind};

const PRONOUNS: [&str; 13] = [
    "ich", "du", "er", "sie", "es", "wir", "I", "you", "he", "she", "it", "we", "they",
];

/// From a file's name, such as `freedict-eng-spa` or `de-en`.
pub fn languages_in(name: &str) -> Languages {
    let parts: Vec<Option<Language>> = name.split(['-', '_']).map(Language::named).collect();
    let pair = parts
        .windows(2)
        .find(|pair| pair.iter().all(Option::is_some));
    pair.map_or_else(Languages::default, |pair| Languages {
        word: pair[0],
        translation: pair[1],
    })
}

/// A row of synonyms, each with its notes set apart.
pub fn synonyms<S: AsRef<str>>(written: impl IntoIterator<Item = S>) -> Vec<Side> {
    let mut sides = Vec::new();
    for synonym in written {
        let mut side = notes::parse_side(synonym.as_ref());
        move_stand_ins_to_note(&mut side);
        if !side.text.is_empty() {
            sides.push(side);
        }
    }
    share_subject_labels(&mut sides);
    sides
}

/// A stand-in at either end is no part of the word: `etw. essen`, `to eat sth.`, `he/she eats`.
fn move_stand_ins_to_note(side: &mut Side) {
    // Every stand-in has one of these, and few words do.
    if !side.text.contains(['.', '/']) {
        return;
    }
    let words: Vec<&str> = side.text.split(' ').collect();
    let Some(first) = words.iter().position(|word| !is_leading_stand_in(word)) else {
        return;
    };
    let Some(last) = words.iter().rposition(|word| !is_placeholder(word)) else {
        return;
    };

    let stand_ins = [&words[..first], &words[last + 1..]].concat();
    if stand_ins.is_empty() {
        return;
    }
    let note = format!("({})", stand_ins.join(" "));
    side.text = words[first..=last].join(" ");
    side.add_note(&note);
}

fn is_leading_stand_in(word: &str) -> bool {
    is_placeholder(word) || is_choice_of_pronouns(word)
}

/// What stands before a conjugated verb to show its person: `er/sie`, `I/he/she`.
fn is_choice_of_pronouns(word: &str) -> bool {
    word.contains('/') && word.split('/').all(|part| PRONOUNS.contains(&part))
}

/// A label such as `[zool.]` after the last synonym is about them all.
fn share_subject_labels(sides: &mut [Side]) {
    const MOST_LABELS: usize = 8;
    let Some((last, others)) = sides.split_last_mut() else {
        return;
    };
    let labels = notes::notes_in(&last.note).filter(|note| is_subject_label(note));
    for label in labels.take(MOST_LABELS) {
        for other in others.iter_mut() {
            if !other.note.contains(label) {
                other.add_note(label);
            }
        }
    }
}

fn is_subject_label(note: &str) -> bool {
    const TOO_MANY_BYTES: usize = 20;
    NoteKind::of(note) == NoteKind::Subject && note.len() < TOO_MANY_BYTES
}
