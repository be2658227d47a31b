//! The text of one entry.
//!
//! ```text
//! dollar /dolə/ <n>
//! 1. Dollar <masc>, Taler
//!    Note: money
//!    "a dollar"  - ein Dollar
//!    Synonym: {buck}
//!  see: {dollars}
//! ```
//!
//! The headword comes from the first line, since the index's key has lost its case and punctuation.

use crate::base::names;
use crate::subjects::dict::formats::published;
use crate::subjects::dict::model::Side;
use crate::subjects::dict::rules::notes::{self, split_outside_brackets};
use crate::subjects::dict::rules::textbook;

const MOST_REMARKS: usize = 4;
const IGNORED_LABELS: [&str; 4] = ["Synonym:", "Synonyms:", "Antonym:", "Antonyms:"];

/// Which lines of an entry hold translations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SenseLines {
    Every,
    /// WikDict puts a definition under each of these.
    FirstAndNumbered,
}

impl SenseLines {
    pub fn in_dictionary_titled(title: &str) -> Self {
        if title.contains("WikDict") {
            Self::FirstAndNumbered
        } else {
            Self::Every
        }
    }
}

#[derive(Default)]
pub struct DictdEntry {
    /// None if the first line has nothing but notes.
    pub headword: Option<Side>,
    /// The translations of each sense.
    pub senses: Vec<Vec<Side>>,
    /// How many examples and related entries it has.
    pub followers: usize,
    /// In characters, and 0 if it has none.
    pub pronunciation_length: usize,
}

impl DictdEntry {
    pub fn parse(text: &str, sense_lines: SenseLines) -> Self {
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        let first_line = lines.next().unwrap_or_default().trim();
        let pronunciation =
            pronunciation_start(first_line).map_or("", |start| &first_line[start..]);
        let mut entry = Self {
            headword: parse_headword(first_line),
            pronunciation_length: pronunciation.chars().count(),
            ..Self::default()
        };

        let mut remarks = Vec::new();
        for line in lines {
            let trimmed = line.trim();
            if let Some(remark) = trimmed.strip_prefix("Note:") {
                remarks.push(remark);
            } else if let Some(related) = trimmed.strip_prefix("see:") {
                entry.followers += related.matches('{').count();
            } else if is_example(line) {
                entry.followers += 1;
            } else if !has_ignored_label(trimmed) {
                entry.add_any_sense(line, sense_lines);
            }
        }

        if let Some(headword) = &mut entry.headword {
            for remark in remarks.into_iter().take(MOST_REMARKS) {
                headword.add_note(&format!("({})", names::tidy(remark)));
            }
        }
        entry.senses.retain(|sense| !sense.is_empty());
        entry
    }

    pub fn has_word_of(&self, other: &Self) -> bool {
        match (&self.headword, &other.headword) {
            (Some(one), Some(other)) => one.text.eq_ignore_ascii_case(&other.text),
            _ => false,
        }
    }

    /// With no grammar or examples, which would show it to be a true entry of its headword.
    pub fn is_bare(&self) -> bool {
        let mut sides = self.headword.iter().chain(self.senses.iter().flatten());
        self.followers == 0 && sides.all(|side| side.note.is_empty())
    }

    fn add_any_sense(&mut self, line: &str, sense_lines: SenseLines) {
        let line = match sense_lines {
            SenseLines::Every => after_roman_numeral(line.trim()).unwrap_or(line),
            SenseLines::FirstAndNumbered => line,
        };
        let after_number = after_sense_number(line.trim());
        let mut text = after_number.unwrap_or(line.trim());
        if sense_lines == SenseLines::FirstAndNumbered {
            let is_numbered = after_number.is_some() && !is_indented(line);
            if !is_numbered && !self.senses.is_empty() {
                return;
            }
            // Where one sense has several definitions, the second's number ends the line.
            text = text.trim_end_matches(" 2.");
        }
        self.senses.push(parse_translations(text));
    }
}

fn is_indented(line: &str) -> bool {
    line.starts_with(' ')
}

fn is_example(line: &str) -> bool {
    is_indented(line) && line.trim_start().starts_with('"')
}

fn has_ignored_label(line: &str) -> bool {
    IGNORED_LABELS.iter().any(|label| line.starts_with(label))
}

/// `go /ɡəʊ/ (went /wɛnt/) <v>` is `go`, with the note `<v>`.
fn parse_headword(line: &str) -> Option<Side> {
    let (word, rest) = line.split_at(pronunciation_start(line).unwrap_or(line.len()));
    let mut headword = published::synonyms([word]).pop()?;
    if let Some((masculine, feminine)) = textbook::split_feminine(&headword.text) {
        let note = format!("{{{feminine}}}");
        headword.text = masculine.to_owned();
        headword.add_note(&note);
    }
    for note in notes::notes_in(rest) {
        if note.starts_with(['<', '[']) {
            headword.add_note(note);
        }
    }
    Some(headword)
}

/// A slash with a space on each side is part of the headword: `on / off`.
fn pronunciation_start(line: &str) -> Option<usize> {
    line.match_indices(" /")
        .map(|(start, _)| start)
        .find(|&start| !line[start..].starts_with(" / "))
}

/// What follows the `II.` and the part of speech with which a line starts.
fn after_roman_numeral(line: &str) -> Option<&str> {
    let after_numeral = line.trim_start_matches(['I', 'V', 'X']);
    let rest = after_numeral.strip_prefix('.')?;
    if after_numeral == line || !(rest.is_empty() || rest.starts_with(' ')) {
        return None;
    }
    let rest = rest.trim_start();
    let after_label = rest
        .strip_prefix('<')
        .and_then(|label| label.split_once('>'));
    Some(after_label.map_or(rest, |(_, after)| after.trim_start()))
}

/// What follows the `2.` with which a line starts.
fn after_sense_number(line: &str) -> Option<&str> {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() == line.len() {
        return None;
    }
    let rest = after_digits.strip_prefix('.')?;
    if rest.is_empty() || rest.starts_with(' ') {
        Some(rest)
    } else {
        None
    }
}

/// A part that starts with a slash is a pronunciation.
fn parse_translations(line: &str) -> Vec<Side> {
    let parts = split_outside_brackets(line, &[", "]).into_iter();
    let translations = parts.filter(|part| !part.starts_with('/'));
    published::synonyms(translations.map(with_symbol_bracketed))
}

/// Makes a note of an abbreviation or a symbol that follows the grammar: `Dollar-Zeichen <neut>$`.
fn with_symbol_bracketed(translation: &str) -> String {
    if let Some((before, symbol)) = translation.rsplit_once('>')
        && before.contains('<')
        && symbol.starts_with(|c| c != ' ')
    {
        return format!("{before}> <{symbol}>");
    }
    translation.to_owned()
}
