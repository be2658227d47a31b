//! Separating a word from the grammar and usage notes that stand in brackets round it.

use std::ops::Range;

use super::english;
use crate::base::names::tidy;
use crate::subjects::dict::model::Side;

/// The labels that Ding, and the FreeDict dictionaries made from it, use for style, age and region.
#[rustfmt::skip]
const REGISTERS: [&str; 40] = [
    // Style
    "ugs.", "coll.", "geh.", "formal", "slang", "vulg.", "pej.", "humor.", "iron.", "poet.",
    "übtr.", "fig.", "euphem.", "rare", "selten",
    // Age
    "dated", "archaic", "obs.", "veraltet", "veraltend", "altertümlich", "alt", "Kindersprache",
    "children's speech", "Jugendsprache",
    // Region
    "Ös.", "Schw.", "Bayr.", "Norddt.", "Süddt.", "Mitteldt.", "Nordostdt.", "Nordwestdt.",
    "Mittelostdt.", "Mittelwestdt.", "BW", "Sc.", "Ir.", "Austr.", "NZ",
];

/// A word of a standard variety is as everyday as one with no label.
const STANDARD_VARIETIES: [&str; 4] = ["Br.", "Am.", "eAm.", "Dt."];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// `{m}`, `<v>`, `(sth.)`, `[Br.]`
    Grammar,
    /// `[zool.]`
    Subject,
    /// `[coll.]`, `[dated]`, `[Bayr.]`
    Register,
    /// `(of a ship)`
    Gloss,
}

impl NoteKind {
    /// Takes one note, with its brackets.
    pub fn of(note: &str) -> Self {
        let last = note.len().saturating_sub(1);
        let inside = note.get(1..last).unwrap_or_default();
        match note.as_bytes().first() {
            Some(b'[') if REGISTERS.contains(&inside) => Self::Register,
            Some(b'[') if !STANDARD_VARIETIES.contains(&inside) => Self::Subject,
            Some(b'(') if !inside.split(' ').any(english::is_placeholder) => Self::Gloss,
            _ => Self::Grammar,
        }
    }
}

/// The notes in a text, each with its brackets.
pub fn notes_in(text: &str) -> impl Iterator<Item = &str> {
    bracketed_spans(text).into_iter().map(|span| &text[span])
}

/// `zorro {m} (animal)` is the text `zorro` with the note `{m} (animal)`. The text is empty if
/// there is nothing but notes.
pub fn parse_side(written: &str) -> Side {
    let mut side = Side::default();
    let mut text = String::new();
    let mut copied_to = 0;
    for span in bracketed_spans(written) {
        text.push_str(&written[copied_to..span.start]);
        copied_to = span.end;
        // `yes (formal), sir` is `yes, sir`.
        if written[copied_to..].starts_with([',', '.', '!', '?']) {
            text.truncate(text.trim_end().len());
        }
        if span.len() > "()".len() {
            side.add_note(&tidy(&written[span]));
        }
    }
    text.push_str(&written[copied_to..]);
    side.text = tidy(&text);
    side
}

/// The same for what a person typed, where a word that is all in brackets is still a word.
pub fn parse_typed_side(written: &str) -> Side {
    let side = parse_side(written);
    if side.text.is_empty() {
        Side::plain(tidy(written))
    } else {
        side
    }
}

/// Splits at each divider that is not within brackets. The parts are trimmed, and may be empty.
pub fn split_outside_brackets<'a>(text: &'a str, dividers: &[&str]) -> Vec<&'a str> {
    let mut spans = bracketed_spans(text).into_iter().peekable();
    let mut parts = Vec::new();
    let mut part_start = 0;
    let mut index = 0;
    while index < text.len() {
        if let Some(span) = spans.next_if(|span| span.start <= index) {
            index = index.max(span.end);
        } else if let Some(length) = leading_divider_length(&text.as_bytes()[index..], dividers) {
            parts.push(text[part_start..index].trim());
            index += length;
            part_start = index;
        } else {
            index += 1;
        }
    }
    parts.push(text[part_start..].trim());
    parts
}

#[inline]
fn leading_divider_length(bytes: &[u8], dividers: &[&str]) -> Option<usize> {
    dividers
        .iter()
        .find(|divider| bytes.starts_with(divider.as_bytes()))
        .map(|divider| divider.len())
}

struct OpenBracket {
    start: usize,
    closer: u8,
}

/// The outermost brackets, with their contents. One that is never closed is ordinary text.
fn bracketed_spans(text: &str) -> Vec<Range<usize>> {
    let mut open: Vec<OpenBracket> = Vec::new();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (index, byte) in text.bytes().enumerate() {
        let closer = match byte {
            b'(' => Some(b')'),
            b'[' => Some(b']'),
            b'{' => Some(b'}'),
            // Within brackets or before a space, it is a less-than sign.
            b'<' if open.is_empty() && !text[index + 1..].starts_with(' ') => Some(b'>'),
            _ => None,
        };
        if let Some(closer) = closer {
            let start = index;
            open.push(OpenBracket { start, closer });
        } else if let Some(bracket) = open.pop_if(|bracket| bracket.closer == byte) {
            // This span replaces those inside it.
            let earlier_count = spans.partition_point(|span| span.start < bracket.start);
            spans.truncate(earlier_count);
            spans.push(bracket.start..index + 1);
        }
    }
    spans
}
