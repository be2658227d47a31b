//! The conventions that published dictionaries share.

use crate::dict::{Side, english, notes};

/// One synonym without its notes. A stand-in for an object at either end becomes a note: `etw. essen`, `to eat sth.`
fn term(written: &str) -> Side {
    let mut side = notes::parted(written);
    if side.text.contains('.') {
        let words: Vec<&str> = side.text.split(' ').collect();
        let start = words.iter().take_while(|word| english::is_placeholder(word)).count();
        let end = words.len() - words[start..].iter().rev().take_while(|word| english::is_placeholder(word)).count();
        if start < end && end - start < words.len() {
            notes::append(&mut side.note, &format!("({})", [&words[..start], &words[end..]].concat().join(" ")));
            side.text = words[start..end].join(" ");
        }
    }
    side
}

/// A row of synonyms. The subject labels and the gloss after the last one are about them all.
pub(super) fn synonyms<'a>(written: impl IntoIterator<Item = &'a str>) -> Vec<Side> {
    const MOST_SHARED: usize = 8;
    let mut sides: Vec<Side> = written.into_iter().map(term).filter(|side| !side.text.is_empty()).collect();
    if let Some((last, others)) = sides.split_last_mut() {
        let is_shared =
            |note: &&str| matches!(notes::kind(note), notes::Kind::Subject | notes::Kind::Gloss) && note.len() < 200;
        for note in notes::each(&last.note).filter(is_shared).take(MOST_SHARED) {
            others
                .iter_mut()
                .filter(|side| !side.note.contains(note))
                .for_each(|side| notes::append(&mut side.note, note));
        }
    }
    sides
}
