//! Marking a text line by line. Spacing, blank lines, rules and headings don't count; case and
//! punctuation do.

use std::collections::HashSet;
use std::path::Path;

use super::line_fault::{LineFault, are_alike, extra_line, quote_start};
use super::tokens::{self, Token, tokenize};
use crate::subjects::marking::model::AnswerKey;

/// A line that starts with one of these is set off as a heading.
const HEADING_MARKS: [&str; 9] = ["--", "==", "**", "#", "~~", "__", "[", "<<", ">>"];

pub struct TextKey {
    lines: Vec<String>,
    /// Where each part starts in `lines`, in order.
    part_starts: Vec<usize>,
    /// The name of each part's file, without its extension, as [`tokens::normalized`] gives it.
    file_names: Vec<String>,
}

/// A line that holds a letter or a digit, with single spaces between its words.
struct FilledLine {
    number: usize,
    text: String,
}

impl TextKey {
    /// Takes each part's file name and text.
    pub fn new<'a>(parts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut lines = Vec::new();
        let mut part_starts = Vec::new();
        let mut file_names = Vec::new();
        for (file, text) in parts {
            let stem = Path::new(file).file_stem().unwrap_or_default();
            file_names.push(tokens::normalized(&stem.to_string_lossy()));
            part_starts.push(lines.len());
            lines.extend(filled_lines(text).into_iter().map(|line| line.text));
        }
        Self {
            lines,
            part_starts,
            file_names,
        }
    }

    /// How many lines stand above the text. They are its title, unless one is an attempt at the
    /// text's first line.
    fn title_length(&self, given: &[FilledLine], right_lines: &HashSet<&String>) -> usize {
        let Some(first_wanted) = self.lines.first() else {
            return 0;
        };
        let first_right = given
            .iter()
            .position(|line| right_lines.contains(&line.text));
        if let Some(index) = first_right
            && given[index].text == *first_wanted
        {
            return index;
        }

        let above = &given[..first_right.unwrap_or(given.len())];
        let first_attempt = above
            .iter()
            .position(|line| is_attempt_at(first_wanted, &line.text));
        first_attempt.or(first_right).unwrap_or(0)
    }

    /// Whether a heading may stand after so many of the text's lines: at either end of a part.
    fn allows_heading_after(&self, line_count: usize) -> bool {
        if self.lines.is_empty() {
            return false;
        }
        line_count == self.lines.len() || self.part_starts.binary_search(&line_count).is_ok()
    }

    /// A heading names a file, is like "Part 2", or is set off like "--- next ---".
    fn is_heading(&self, line: &str) -> bool {
        let words = tokenize(line);
        self.names_a_file(&words)
            || is_part_number(&words)
            || HEADING_MARKS.iter().any(|mark| line.starts_with(mark))
    }

    fn names_a_file(&self, words: &[Token]) -> bool {
        let line = format!(" {} ", tokens::join(words));
        self.file_names.iter().any(|name| {
            line.contains(&format!(" {name} txt ")) || line.ends_with(&format!(" {name} "))
        })
    }
}

impl AnswerKey for TextKey {
    fn first_difference(&self, answer: &str) -> Option<String> {
        let given = filled_lines(answer);
        let right_lines: HashSet<&String> = self.lines.iter().collect();
        let title_length = self.title_length(&given, &right_lines);

        let mut matched = 0;
        for (index, line) in given.iter().enumerate().skip(title_length) {
            let wanted = self.lines.get(matched);
            if wanted == Some(&line.text) {
                matched += 1;
                continue;
            }
            if !right_lines.contains(&line.text)
                && self.allows_heading_after(matched)
                && self.is_heading(&line.text)
            {
                continue;
            }

            let Some(wanted) = wanted else {
                return Some(extra_line(line.number, &line.text));
            };
            let fault = LineFault {
                number: line.number,
                given: &line.text,
                next_given: given.get(index + 1).map(|next| next.text.as_str()),
                wanted,
                next_wanted: self.lines.get(matched + 1).map(String::as_str),
            };
            return Some(fault.describe());
        }

        let first_missing = self.lines.get(matched)?;
        if given.is_empty() {
            return Some("it is empty".into());
        }
        Some(format!("it stops before {}", quote_start(first_missing)))
    }
}

fn filled_lines(text: &str) -> Vec<FilledLine> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.contains(char::is_alphanumeric) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let text = words.join(" ");
            lines.push(FilledLine { number, text });
        }
    }
    lines
}

fn is_attempt_at(wanted: &str, given: &str) -> bool {
    given.starts_with(wanted) || are_alike(given, wanted)
}

fn is_part_number(words: &[Token]) -> bool {
    matches!(words, [word, number] if word.is_one_of("file part") && number.is_number())
}
