//! The marks that may stand between a word and its translation, and cutting one line at one.

use crate::subjects::dict::rules::notes::split_outside_brackets;

pub const WIDE_GAP: &str = "  ";

/// Seldom anything but a divider. The surest is first.
pub const SURE_MARKS: [&str; 13] = [
    "\t", "<->", "-->", "=>", "->", "→", "↔", "::", "=", " - ", " – ", " — ", " -- ",
];
/// These also stand among translations: `wide: ancho, amplio`.
pub const PUNCTUATION_MARKS: [&str; 6] = ["|", ":", "：", ";", ",", "，"];
/// These also stand within words and phrases.
pub const LAST_RESORT_MARKS: [&str; 7] = [WIDE_GAP, "...", "–", "—", "-", "/", " "];

/// Where a mark first stands in a line, outside round brackets and any opening quotation.
pub fn find_mark(line: &str, mark: &str) -> Option<usize> {
    // Each try searches the whole line for brackets.
    const MOST_TRIES: usize = 20;
    let start = opening_quotation_length(line);
    line[start..]
        .match_indices(mark)
        .map(|(offset, _)| start + offset)
        .take(MOST_TRIES)
        .find(|&index| !is_in_round_brackets(line, index))
}

/// With its quotation marks, or 0 if the line starts with none.
fn opening_quotation_length(line: &str) -> usize {
    match line.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((_, after)) => line.len() - after.len(),
        None => 0,
    }
}

fn is_in_round_brackets(line: &str, index: usize) -> bool {
    let (before, after) = line.split_at(index);
    before.rfind('(') > before.rfind(')') && after.contains(')')
}

/// A line's word and its translation, untrimmed.
pub fn split_in_two<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    const UNEVEN_DASHES: [&str; 5] = ["- ", " -", " – ", " - ", " — "];

    if mark == " " {
        return split_after_first_word(line);
    }
    if let Some(start) = find_mark(line, mark) {
        let translation = &line[start + mark.len()..];
        // `well-known-conocido` could divide at either hyphen.
        if mark == "-" && translation.contains('-') {
            return None;
        }
        return Some((&line[..start], translation));
    }
    // With no translation, `fox - ` has been trimmed to `fox -`.
    if mark != WIDE_GAP
        && let Some(word) = line.strip_suffix(mark.trim_end())
    {
        return Some((word, ""));
    }
    // A typist of spaced dashes may drop a space or use another dash: `fox- zorro`.
    if mark.len() > 2 && mark.starts_with(' ') {
        return UNEVEN_DASHES.iter().find_map(|dash| line.split_once(dash));
    }
    None
}

/// With a space for a divider, a line is beyond doubt only if each side is one word, or a list of
/// single words: `wide ancho, amplio`. Notes in brackets don't count.
fn split_after_first_word(line: &str) -> Option<(&str, &str)> {
    let mut words = split_outside_brackets(line, &[" "]);
    words.retain(|word| !word.is_empty() && !word.starts_with(['(', '[', '{']));

    let (_, translations) = words.split_first()?;
    let (_, all_but_last) = translations.split_last()?;
    if !all_but_last.iter().all(|word| word.ends_with([',', ';'])) {
        return None;
    }
    // Each word is a slice of the line, so its address shows where it starts.
    let translations_start = translations[0].as_ptr().addr() - line.as_ptr().addr();
    Some(line.split_at(translations_start))
}

/// `fox - n. - zorro` has three. A mark that is repeated counts once.
pub fn split_into_columns<'a>(line: &'a str, mark: &str) -> Vec<&'a str> {
    let mut columns = split_outside_brackets(line, &[mark]);
    columns.retain(|column| !column.is_empty());
    columns
}

/// A line that holds several pairs: `the = el, fox = zorro`.
pub struct LineOfCards<'a> {
    pub between_cards: &'static str,
    pub cards: Vec<&'a str>,
}

/// None unless the line can be cut so that the mark stands once in each of several cards.
pub fn split_into_cards<'a>(line: &'a str, mark: &str) -> Option<LineOfCards<'a>> {
    if line.matches(mark).count() < 2 {
        return None;
    }
    for between_cards in [";", ",", "|", "\t"] {
        if between_cards == mark {
            continue;
        }
        let cards: Vec<&str> = line
            .split(between_cards)
            .map(str::trim)
            .filter(|card| !card.is_empty())
            .collect();
        if cards.iter().all(|card| card.matches(mark).count() == 1) {
            return Some(LineOfCards {
                between_cards,
                cards,
            });
        }
    }
    None
}
