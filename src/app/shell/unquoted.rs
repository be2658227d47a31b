//! Values of several words, typed without quotes.
//!
//! The exercises' files have names like `Ann Lee (03) 04 02 Output.txt`, so quotes are optional
//! wherever the meaning is plain: words that together name a file, or a stored thing, are one.

use std::ops::RangeInclusive;
use std::path::Path;

use clap::Arg;

use super::places::with_home;
use super::position::GrammarPosition;
use super::value_names::{NameLookup, takes_a_path, value_name};
use super::wildcards;
use super::words::{Quoting, TypedWord};
use crate::base::{dates, names};

const MOST_WORDS_IN_A_NAME: usize = 16;
const LETTERS_IN_AN_EXTENSION: RangeInclusive<usize> = 2..=8;

/// One argument, and the number of typed words that went into it.
pub struct JoinedValue {
    pub text: String,
    pub word_count: usize,
}

impl JoinedValue {
    pub fn one_word(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            word_count: 1,
        }
    }

    fn of(words: &[&str]) -> Self {
        Self {
            text: words.join(" "),
            word_count: words.len(),
        }
    }
}

/// The value for `arg` that starts at the first of the words. There must be one.
pub fn joined_value(
    position: GrammarPosition<'_>,
    arg: &Arg,
    words: &[TypedWord],
    lookup: NameLookup<'_>,
) -> JoinedValue {
    let bare_words: Vec<&str> = words
        .iter()
        .take_while(|word| word.quoting == Quoting::Bare && !position.looks_like_a_flag(word))
        .take(MOST_WORDS_IN_A_NAME)
        .map(|word| word.text.as_str())
        .collect();
    if let Some(name) = stored_name(arg, &bare_words, lookup) {
        return name;
    }
    if let Some(date) = date(arg, &bare_words) {
        return date;
    }
    if !takes_a_path(arg) {
        return JoinedValue::one_word(&words[0].text);
    }

    let first_word = with_home(&words[0].text);
    if Path::new(&first_word).is_file() {
        return JoinedValue::one_word(&first_word);
    }
    if let Some(path) = existing_path(&bare_words) {
        return path;
    }
    if wildcards::takes_patterns(position.command, arg)
        && let Some(pattern) = pattern_that_fits(&bare_words)
    {
        return pattern;
    }
    if may_name_a_new_file(position, arg)
        && !Path::new(&first_word).exists()
        && let Some(path) = new_path(&bare_words)
    {
        return path;
    }
    JoinedValue::one_word(&first_word)
}

/// Each run of two or more words from the start, longest first.
fn phrases<'a>(words: &'a [&str]) -> impl Iterator<Item = JoinedValue> + 'a {
    (2..=words.len())
        .rev()
        .map(|count| JoinedValue::of(&words[..count]))
}

fn stored_name(arg: &Arg, words: &[&str], lookup: NameLookup<'_>) -> Option<JoinedValue> {
    // One word needs no joining, and so no trip to the database.
    if words.len() < 2 {
        return None;
    }
    let known: Vec<String> = lookup(&value_name(arg))
        .iter()
        .map(|name| names::key(name))
        .collect();
    phrases(words).find(|phrase| known.contains(&names::key(&phrase.text)))
}

/// `Sep 4 5pm`. The `85` of `Sep 4 85` is a score, and not a year.
fn date(arg: &Arg, words: &[&str]) -> Option<JoinedValue> {
    if !value_name(arg).split('|').any(|part| part == "DATE") {
        return None;
    }
    phrases(words).find(|phrase| {
        let last_word = words[phrase.word_count - 1];
        let may_end_in_a_score = last_word.len() < "2026".len() && last_word.parse::<f64>().is_ok();
        let is_a_day_alone = phrase.word_count == 2;
        (is_a_day_alone || !may_end_in_a_score) && dates::typed_moment(&phrase.text).is_ok()
    })
}

/// `Week 4 *.txt`, or failing that a first word that is a pattern by itself.
fn pattern_that_fits(words: &[&str]) -> Option<JoinedValue> {
    let first_word = JoinedValue::one_word(words.first()?);
    for phrase in phrases(words).chain([first_word]) {
        let text = with_home(&phrase.text);
        if !wildcards::files_that_fit(&text).is_empty() {
            return Some(JoinedValue { text, ..phrase });
        }
    }
    None
}

fn existing_path(words: &[&str]) -> Option<JoinedValue> {
    for phrase in phrases(words) {
        let as_typed = with_home(&phrase.text);
        // A terminal writes a dropped file's name with a backslash before each space.
        let unescaped = as_typed.replace('\\', "");
        for text in [as_typed, unescaped] {
            if Path::new(&text).exists() {
                return Some(JoinedValue { text, ..phrase });
            }
        }
    }
    None
}

/// Before the command, as in `-o out grade list`, the words that follow are not part of the name.
fn may_name_a_new_file(position: GrammarPosition<'_>, arg: &Arg) -> bool {
    matches!(arg.get_id().as_str(), "output" | "file") && !position.wants_a_command()
}

/// The name of a file that is still to be written runs up to its extension.
fn new_path(words: &[&str]) -> Option<JoinedValue> {
    let last = words.iter().position(|word| has_extension(word))?;
    // A word that names a file by itself is another argument.
    if Path::new(words[last]).exists() {
        return None;
    }
    let mut path = JoinedValue::of(&words[..=last]);
    path.text = with_home(&path.text);
    Some(path)
}

fn has_extension(word: &str) -> bool {
    let Some((_, ending)) = word.rsplit_once('.') else {
        return false;
    };
    LETTERS_IN_AN_EXTENSION.contains(&ending.len()) && ending.chars().all(char::is_alphabetic)
}
