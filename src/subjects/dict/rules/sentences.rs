//! Where a text's sentences and lines end.

use std::ops::Range;

use super::tokens::is_sentence_mark;
use crate::base::names;

/// A line that a program has wrapped is at least so long.
const SHORTEST_WRAPPED_LINE: usize = 50;
/// How much of a sentence is kept on each side of a word.
const MOST_BYTES_EACH_WAY: usize = 110;
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 9] = ["Mr", "Mrs", "Ms", "Dr", "St", "Sr", "Sra", "Srta", "D"];

/// Whether the writer meant a line to end here, as in a poem or under a title.
pub fn is_meant_to_end(line: &str) -> bool {
    let last = line.trim_end().trim_end_matches(['"', '”', '’', '»']);
    line.chars().count() < SHORTEST_WRAPPED_LINE || last.ends_with(is_sentence_mark)
}

/// The sentence that holds a word, on one line. A long one is cut short, with `…`.
pub fn sentence_around(text: &str, word: Range<usize>) -> String {
    let earliest = text.ceil_char_boundary(word.start.saturating_sub(MOST_BYTES_EACH_WAY));
    let latest = text.floor_char_boundary(word.end + MOST_BYTES_EACH_WAY);

    let mut sentence = String::new();
    let start = match ends_in(text, earliest..word.start).last() {
        Some(start) => start,
        None if earliest == 0 => 0,
        None => {
            sentence.push('…');
            let first_gap = text[earliest..word.start].find(' ');
            first_gap.map_or(word.start, |gap| earliest + gap + 1)
        }
    };
    match ends_in(text, word.end..latest).next() {
        Some(end) => sentence.push_str(&text[start..end]),
        None if latest == text.len() => sentence.push_str(&text[start..]),
        None => {
            let last_gap = text[word.end..latest].rfind(' ').unwrap_or(0);
            sentence.push_str(&text[start..word.end + last_gap]);
            sentence.push('…');
        }
    }
    names::tidy(&sentence)
}

/// The spaces and line ends in a span at which a sentence ends.
fn ends_in(text: &str, span: Range<usize>) -> impl Iterator<Item = usize> {
    let start = span.start;
    let gaps = text[span].match_indices([' ', '\n']);
    gaps.map(move |(offset, _)| start + offset)
        .filter(|&gap| ends_a_sentence(&text[..gap], &text[gap..]))
}

fn ends_a_sentence(before: &str, after: &str) -> bool {
    if after.starts_with("\n\n") {
        return true;
    }
    if after.trim_start().starts_with(char::is_lowercase) {
        return false;
    }
    let unquoted = before.trim_end_matches(['"', '”', '’', '»', ')']);
    if let Some(words) = unquoted.strip_suffix('.') {
        let last_word = words.rsplit(|c: char| !c.is_alphabetic()).next();
        return !ABBREVIATIONS.contains(&last_word.unwrap_or_default());
    }
    if unquoted.ends_with(|c| is_sentence_mark(c) && !matches!(c, '¿' | '¡')) {
        return true;
    }
    let recent = &before[before.floor_char_boundary(before.len().saturating_sub(200))..];
    after.starts_with('\n') && is_meant_to_end(recent.rsplit('\n').next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(text: &str, word: &str) -> String {
        let start = text.find(word).unwrap();
        sentence_around(text, start..start + word.len())
    }

    #[test]
    fn a_sentence_runs_over_wrapped_lines_and_abbreviations_but_not_titles() {
        let text = "El gato\nLlegó el Sr. Pérez\ncon su perro. ¿Quién ladra? «Nadie.» Fin";
        assert_eq!(around(text, "gato"), "El gato");
        assert_eq!(around(text, "perro"), "Llegó el Sr. Pérez con su perro.");
        assert_eq!(around(text, "ladra"), "¿Quién ladra?");
        assert_eq!(around(text, "Nadie"), "«Nadie.»");
    }

    #[test]
    fn a_long_sentence_is_cut_between_words() {
        let text = format!("{0}sol {0}", "más ".repeat(100));
        let sentence = around(&text, "sol");
        assert!(sentence.starts_with("…más ") && sentence.ends_with(" más…"));
        assert!(sentence.contains("sol") && sentence.len() < 240);
    }
}
