//! Telling running text from lists, tables and programs.

use super::alphabet;
use crate::files::{Likeness, Separator};

const WORDS_IN_A_CLAUSE: usize = 4;

/// Anything can have its letters counted, but only prose is likely to be meant for that. A table that no other
/// kind knows may hold grades, so it must not pass quietly as a text.
pub fn likeness(head: &str) -> Likeness {
    let lines: Vec<&str> = head
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let prose = lines.iter().filter(|line| is_prose(line)).count();
    let is_a_table = || {
        lines.len() > 2
            && Separator::of(head).is_some_and(|it| {
                lines.iter().all(|line| !line.ends_with(it.as_char())) || it != Separator::COMMA
            })
    };
    match prose * 2 > lines.len() {
        true => Likeness::Likely,
        false if is_a_table() || !head.contains(char::is_alphabetic) => Likeness::Unlike,
        false => Likeness::Possible,
    }
}

fn is_prose(line: &str) -> bool {
    if line.chars().filter(|&c| alphabet::stands_alone(c)).count() * 2 > line.chars().count().max(8)
    {
        return true;
    }
    let is_word = |token: &&str| {
        let core = token.trim_matches(|c: char| !c.is_alphanumeric());
        !core.is_empty()
            && core
                .chars()
                .all(|c| c.is_alphabetic() || alphabet::clings(c) || "'’-—–".contains(c))
    };
    let (tokens, words) = (
        line.split_whitespace().count(),
        line.split_whitespace().filter(is_word).count(),
    );
    let ends_a_sentence = line
        .trim_end_matches(['"', '”', '’', '»'])
        .ends_with(['.', '!', '?']);
    !line.contains(['\t', '=', '|'])
        && words * 4 >= tokens * 3
        && words
            >= if ends_a_sentence {
                2
            } else {
                WORDS_IN_A_CLAUSE
            }
}
