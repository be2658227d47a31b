//! Telling running text from lists, tables and programs.

use super::alphabet;
use crate::files::{Likeness, Separator};

const WORDS_IN_A_SENTENCE: usize = 2;
const WORDS_IN_A_CLAUSE: usize = 4;
/// In a script with no spaces, a shorter run may be one term.
const CHARACTERS_IN_A_CLAUSE: usize = 5;

/// Anything can have its letters counted, but only prose is likely to be meant for that. A table
/// that no other kind knows may hold grades, so it must not pass quietly as a text.
pub fn likeness(head: &str) -> Likeness {
    let lines: Vec<&str> = head
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let prose_lines = lines.iter().filter(|line| is_prose(line)).count();
    if prose_lines * 2 > lines.len() {
        return Likeness::Likely;
    }
    if is_a_table(head, &lines) || !head.contains(char::is_alphabetic) {
        return Likeness::Unlike;
    }
    Likeness::Possible
}

fn is_a_table(head: &str, lines: &[&str]) -> bool {
    if lines.len() <= 2 {
        return false;
    }
    match Separator::of(head) {
        None => false,
        // Lines of verse end in commas.
        Some(Separator::COMMA) => !lines.iter().any(|line| line.ends_with(',')),
        Some(_) => true,
    }
}

fn is_prose(line: &str) -> bool {
    if is_han_or_hiragana_clause(line) {
        return true;
    }
    if line.contains(['\t', '=', '|']) {
        return false;
    }

    let pieces = line.split_whitespace().count();
    let words = line.split_whitespace().filter(|piece| is_word(piece));
    let words = words.count();
    let is_three_quarters_words = words * 4 >= pieces * 3;
    if !is_three_quarters_words {
        return false;
    }
    if ends_a_sentence(line) {
        words >= WORDS_IN_A_SENTENCE
    } else {
        words >= WORDS_IN_A_CLAUSE
    }
}

fn is_han_or_hiragana_clause(line: &str) -> bool {
    let such = line.chars().filter(|&c| alphabet::is_word_by_itself(c));
    let such = such.count();
    such >= CHARACTERS_IN_A_CLAUSE && such * 2 > line.chars().count()
}

/// Punctuation may stand round a word, and apostrophes and dashes within it.
fn is_word(piece: &str) -> bool {
    let core = piece.trim_matches(|c: char| !c.is_alphanumeric());
    !core.is_empty() && core.chars().all(may_be_in_word)
}

fn may_be_in_word(c: char) -> bool {
    c.is_alphabetic() || alphabet::attaches_to_letter(c) || "'’-—–".contains(c)
}

fn ends_a_sentence(line: &str) -> bool {
    let unquoted = line.trim_end_matches(['"', '”', '’', '»']);
    unquoted.ends_with(['.', '!', '?'])
}
