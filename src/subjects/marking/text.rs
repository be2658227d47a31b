//! Marking a text line by line. Spacing, blank lines, rules and headings don't count; case and punctuation do.

use std::collections::HashSet;
use std::path::Path;

use super::{Key, tokens};

const WORDS_QUOTED: usize = 6;

pub struct TextKey {
    lines: Vec<String>,
    /// Where each part starts in `lines`, with its file's name as tokens.
    parts: Vec<(usize, String)>,
}

/// The lines that say something, evenly spaced, each with its number.
fn telling_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains(char::is_alphanumeric));
    lines.map(|(number, line)| {
        (
            number,
            line.split_whitespace().collect::<Vec<_>>().join(" "),
        )
    })
}

fn opening(line: &str) -> String {
    let words: Vec<&str> = line.split(' ').take(WORDS_QUOTED).collect();
    let start: String = words.join(" ").chars().take(60).collect();
    format!(
        "\"{start}{}\"",
        if start.len() < line.len() { "..." } else { "" }
    )
}

fn is_alike(one: &str, other: &str) -> bool {
    strsim::sorensen_dice(&one.to_lowercase(), &other.to_lowercase()) > 0.5
}

impl TextKey {
    /// Takes each part's file name and text.
    pub fn new<'a>(parts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut key = Self {
            lines: Vec::new(),
            parts: Vec::new(),
        };
        for (file, text) in parts {
            let stem = Path::new(file)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            key.parts
                .push((key.lines.len(), tokens::joined(&tokens::of(&stem))));
            key.lines.extend(telling_lines(text).map(|(_, line)| line));
        }
        key
    }

    /// Between parts, a heading names a file, is like "Part 2", or is set off like "--- next ---".
    fn is_heading(&self, line: &str, at: usize) -> bool {
        if at != self.lines.len()
            && self
                .parts
                .binary_search_by_key(&at, |&(start, _)| start)
                .is_err()
        {
            return false;
        }
        let words = tokens::of(line);
        let spaced = format!(" {} ", tokens::joined(&words));
        let names_a_file = |(_, file): &(usize, String)| {
            spaced.contains(&format!(" {file} txt ")) || spaced.ends_with(&format!(" {file} "))
        };
        self.parts.iter().any(names_a_file)
            || matches!(&words[..], [word, number] if word.is_one_of("file part") && number.is_number())
            || ["--", "==", "**", "#", "~~", "__", "[", "<<", ">>"]
                .iter()
                .any(|mark| line.starts_with(mark))
    }

    fn describe(&self, at: usize, number: usize, given: &str, next_given: Option<&str>) -> String {
        let (wanted, next_wanted) = (&self.lines[at], self.lines.get(at + 1));
        let is_fused = |next: &String| {
            given
                .strip_prefix(wanted.as_str())
                .is_some_and(|rest| rest.trim().starts_with(next))
        };
        if next_wanted.is_some_and(is_fused) {
            return format!(
                "line {number} runs two lines together, at {}",
                opening(given[wanted.len()..].trim())
            );
        }
        if next_given == Some(wanted) {
            let fault = if next_wanted.is_some_and(|next| next == given) {
                "is out of order"
            } else {
                "should not be there"
            };
            return format!("line {number} {fault}: {}", opening(given));
        }
        if next_wanted.is_some_and(|next| next == given) {
            return format!("{} is missing before line {number}", opening(wanted));
        }
        if !is_alike(given, wanted) {
            return format!(
                "line {number} is {}, should be {}",
                opening(given),
                opening(wanted)
            );
        }
        let same = given
            .split(' ')
            .zip(wanted.split(' '))
            .take_while(|(one, other)| one == other)
            .count();
        let rest = |line: &str| line.splitn(same + 1, ' ').nth(same).map(opening);
        match (rest(given), rest(wanted)) {
            (Some(given), Some(wanted)) => format!("line {number} has {given}, should be {wanted}"),
            (Some(given), None) => format!("line {number} should end before {given}"),
            (None, wanted) => format!("line {number} stops before {}", wanted.unwrap_or_default()),
        }
    }
}

impl Key for TextKey {
    fn first_difference(&self, answer: &str) -> Option<String> {
        let given: Vec<(usize, String)> = telling_lines(answer).collect();
        let Some(first) = self.lines.first() else {
            return given.first().map(|(number, line)| {
                format!("line {number} should not be there: {}", opening(line))
            });
        };
        let wanted: HashSet<&String> = self.lines.iter().collect();
        let start = given.iter().position(|(_, line)| wanted.contains(line));
        // What comes before the text is its title, unless it is an attempt at the first line.
        let is_attempt =
            |(_, line): &(usize, String)| line.starts_with(first) || is_alike(line, first);
        let start = match start {
            Some(start) if given[start].1 == *first => start,
            _ => given[..start.unwrap_or(given.len())]
                .iter()
                .position(is_attempt)
                .or(start)
                .unwrap_or(0),
        };
        let mut at = 0;
        for (index, (number, line)) in given.iter().enumerate().skip(start) {
            match self.lines.get(at) {
                Some(wanted) if wanted == line => at += 1,
                _ if !wanted.contains(line) && self.is_heading(line, at) => {}
                Some(_) => {
                    return Some(self.describe(
                        at,
                        *number,
                        line,
                        given.get(index + 1).map(|(_, next)| &**next),
                    ));
                }
                None => {
                    return Some(format!(
                        "line {number} should not be there: {}",
                        opening(line)
                    ));
                }
            }
        }
        let missing = self.lines.get(at)?;
        Some(if given.is_empty() {
            "it is empty".into()
        } else {
            format!("it stops before {}", opening(missing))
        })
    }
}
