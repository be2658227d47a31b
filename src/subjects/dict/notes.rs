//! Parting a word from the grammar and usage notes that stand in brackets round it.

use std::ops::Range;

use super::Side;
use super::spelling::is_sentence_mark;
use crate::base::names::tidy;

/// The outermost brackets. One that is never closed is ordinary text.
fn brackets(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut closed) = (Vec::new(), Vec::<Range<usize>>::new());
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => open.push((at, b')')),
            b'[' | b'{' => open.push((at, byte + 2)),
            b'<' if open.is_empty() && !text[at + 1..].starts_with(' ') => open.push((at, b'>')),
            _ => {
                if let Some((start, _)) = open.pop_if(|&mut (_, closer)| closer == byte) {
                    closed.truncate(closed.partition_point(|inner| inner.start < start));
                    closed.push(start..at + 1);
                }
            }
        }
    }
    closed
}

/// Splits at each of the ASCII `dividers` that is not within brackets. The parts are trimmed, and may be empty.
pub fn split_outside<'a>(text: &'a str, dividers: &[&str]) -> Vec<&'a str> {
    let mut brackets = brackets(text).into_iter().peekable();
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    while at < text.len() {
        if let Some(bracket) = brackets.next_if(|bracket| bracket.start <= at) {
            at = at.max(bracket.end);
        } else if let Some(divider) = dividers
            .iter()
            .find(|divider| text.as_bytes()[at..].starts_with(divider.as_bytes()))
        {
            parts.push(text[start..at].trim());
            at += divider.len();
            start = at;
        } else {
            at += 1;
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// The notes in a text, each with its brackets.
pub fn each(text: &str) -> impl Iterator<Item = &str> {
    brackets(text).into_iter().map(|bracket| &text[bracket])
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `{m}`, `<v>`, `(sth.)`, and the spelling of one standard variety, `[Br.]`.
    Grammar,
    /// `[zool.]`
    Subject,
    /// `[coll.]`, `[dated]`, `[Bayr.]`
    Register,
    /// `(of a ship)`
    Gloss,
}

/// The labels that Ding, and the FreeDict dictionaries made from it, use for style, age and region.
#[rustfmt::skip]
const REGISTERS: [&str; 40] = [
    "ugs.", "coll.", "geh.", "formal", "slang", "vulg.", "pej.", "humor.", "iron.", "poet.", "übtr.", "fig.", "euphem.",
    "rare", "selten", "dated", "archaic", "obs.", "veraltet", "veraltend", "altertümlich", "alt", "Kindersprache",
    "children's speech", "Jugendsprache", "Ös.", "Schw.", "Bayr.", "Norddt.", "Süddt.", "Mitteldt.", "Nordostdt.",
    "Nordwestdt.", "Mittelostdt.", "Mittelwestdt.", "BW", "Sc.", "Ir.", "Austr.", "NZ",
];

pub fn kind(note: &str) -> Kind {
    let inside = note
        .get(1..note.len().saturating_sub(1))
        .unwrap_or_default();
    match note.as_bytes().first() {
        Some(b'[') if REGISTERS.contains(&inside) => Kind::Register,
        Some(b'[') if !["Br.", "Am.", "eAm.", "Dt."].contains(&inside) => Kind::Subject,
        Some(b'(') if !inside.split(' ').any(super::english::is_placeholder) => Kind::Gloss,
        _ => Kind::Grammar,
    }
}

pub fn append(note: &mut String, more: &str) {
    if !note.is_empty() && !more.is_empty() {
        note.push(' ');
    }
    note.push_str(more);
}

/// `zorro {m} (animal)` is the text `zorro` with the note `{m} (animal)`. Its text is empty if it is all notes.
pub fn parted(written: &str) -> Side {
    let (mut text, mut note, mut copied) = (String::new(), String::new(), 0);
    for bracket in brackets(written) {
        text.push_str(&written[copied..bracket.start]);
        copied = bracket.end;
        if written[copied..].starts_with([',', '.', '!', '?']) {
            text.truncate(text.trim_end().len());
        }
        if bracket.len() > 2 {
            append(&mut note, &tidy(&written[bracket]));
        }
    }
    text.push_str(&written[copied..]);
    Side {
        text: tidy(&text),
        note,
        ..Side::default()
    }
}

/// The same for what a person typed, where a word that is all in brackets is still a word.
pub fn typed(written: &str) -> Side {
    Some(parted(written))
        .filter(|side| !side.text.is_empty())
        .unwrap_or_else(|| Side {
            text: tidy(written),
            ..Side::default()
        })
}

/// The words and the translations in one line of a typed list.
///
/// A comma divides alternatives (`wide = ancho, amplio`) unless it seems to be a sentence's own
/// (`yes, please = sí, por favor`).
pub fn alternatives(word: &str, translation: &str) -> [Vec<Side>; 2] {
    let length = |text: &str| parted(text).text.split(' ').count();
    let has_comma = |text: &str| text.contains(',') && split_outside(text, &[","]).len() > 1;
    let is_sentence = |text: &str| text.ends_with(is_sentence_mark) && text.contains(' ');
    let has_decimal = |text: &str| {
        text.match_indices(',')
            .any(|(at, _)| text[at + 1..].starts_with(|c: char| c.is_ascii_digit()))
    };
    let are_single = |text: &str| {
        split_outside(text, &[","])
            .iter()
            .all(|part| length(super::english::without_to(part)) == 1)
    };
    let (words_divide, translations_divide) = match (has_comma(word), has_comma(translation)) {
        (true, false) => (
            are_single(word) && length(translation) <= 2 && !is_sentence(word),
            false,
        ),
        (false, true) => (
            false,
            length(word) <= 3 && !(is_sentence(translation) && word.contains(' ')),
        ),
        _ => (false, false),
    };
    [(word, words_divide), (translation, translations_divide)].map(|(text, at_commas)| {
        let dividers: &[&str] = if at_commas && !has_decimal(text) {
            &[";", " / ", ","]
        } else {
            &[";", " / "]
        };
        let parts: Vec<Side> = split_outside(text, dividers)
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(typed)
            .collect();
        if parts.is_empty() && !text.is_empty() {
            vec![typed(text)]
        } else {
            parts
        }
    })
}
