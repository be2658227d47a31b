//! One row of a table, which `data/dict/build` makes.
//!
//! A row's key is a word's `spelling::key`. Its fields have tabs between them. The first is `+` if
//! a longer phrase begins so, and each other is an entry, such as `nTm!/árbol:tree`:
//!
//! 1. a letter for the part of speech, or a capital for a meaning before some kind of word;
//! 2. a character for how common it is, from `A` up in five steps to each power of ten;
//! 3. for a Spanish noun, `m`, `f` or `b` (both);
//! 4. `!` if it beats every other reading;
//! 5. `/` and the spelling, if that is not the key;
//! 6. `=` and the base, if it is a form of another word;
//! 7. `:` and the glosses, with `|` between them.

use crate::subjects::dict::model::{Gender, Side};
use crate::subjects::dict::rules::forms::PartOfSpeech;
use crate::subjects::dict::rules::neighbours::Neighbour;

const PHRASE_MARK: &str = "+";

#[derive(Debug, Clone)]
pub struct StarterEntry<'a> {
    pub word: &'a str,
    /// None for a word that the user added.
    pub part: Option<PartOfSpeech>,
    /// The only place where the word means this.
    pub only_at: Option<Neighbour>,
    pub commonness: i32,
    pub gender: Option<Gender>,
    pub is_first: bool,
    pub base: Option<&'a str>,
    pub glosses: Vec<Side<&'a str>>,
}

pub fn begins_a_phrase(row: &str) -> bool {
    row.starts_with(PHRASE_MARK)
}

pub fn entries_in<'a>(key: &'a str, row: &'a str) -> impl Iterator<Item = StarterEntry<'a>> {
    row.split('\t').filter_map(move |field| parse(key, field))
}

fn parse<'a>(key: &'a str, field: &'a str) -> Option<StarterEntry<'a>> {
    let (head, glosses) = field.split_once(':')?;
    let (head, base) = split_off(head, '=');
    let (head, word) = split_off(head, '/');
    let [part, commonness, marks @ ..] = head.as_bytes() else {
        return None;
    };
    Some(StarterEntry {
        word: word.unwrap_or(key),
        part: Some(PartOfSpeech::of_letter(*part)),
        only_at: match part {
            b'V' => Some(Neighbour::BeforeVerb),
            b'P' => Some(Neighbour::BeforeParticiple),
            b'N' => Some(Neighbour::BeforeNoun),
            b'X' => Some(Neighbour::BeforeOther),
            _ => None,
        },
        commonness: i32::from(commonness - b'A'),
        gender: match marks.first() {
            Some(b'm') => Some(Gender::Masculine),
            Some(b'f') => Some(Gender::Feminine),
            Some(b'b') => Some(Gender::Either),
            _ => None,
        },
        is_first: marks.ends_with(b"!"),
        base,
        glosses: glosses.split('|').map(Side::plain).collect(),
    })
}

fn split_off(text: &str, mark: char) -> (&str, Option<&str>) {
    match text.split_once(mark) {
        Some((before, after)) => (before, Some(after)),
        None => (text, None),
    }
}
