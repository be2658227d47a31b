//! From a typed line to a command.

use std::collections::HashSet;
use std::ffi::OsString;

use clap::Command;

use super::position::{GrammarPosition, WordRole, value_follows};
use super::respelling::{call_as_command, respelled};
use super::unquoted::{JoinedValue, joined_value};
use super::value_names::{NameLookup, no_names};
use super::wildcards;
use super::words::{self, Quoting, TypedWord};
use crate::app::grammar::{Invocation, grammar};
use crate::base::error::{Error, Result};
use crate::base::names;

/// How far back from the end of free text its flags are looked for.
const MOST_TRAILING_DASHES: usize = 16;

/// Parses the program's own arguments. The whole grammar is built only if they need it.
pub fn command_line(arguments: &[OsString]) -> Result<Invocation> {
    let as_given = Invocation::from_words(arguments);
    let texts = arguments.iter().map(|word| word.to_str().map(String::from));
    let Some(texts) = texts.collect::<Option<Vec<String>>>() else {
        return as_given;
    };
    let fits_no_file = |text: &String| wildcards::files_that_fit(text).is_empty();
    if as_given.is_ok() && texts.iter().all(fits_no_file) {
        return as_given;
    }

    let grammar = grammar();
    let mut words = Vec::new();
    for text in &texts {
        words.push(call_as_command(&grammar, text).unwrap_or_else(|| names::quoted(text)));
    }
    let line = words.join(" ");
    let has_a_call = texts
        .iter()
        .any(|text| call_as_command(&grammar, text).is_some());
    if as_given.is_err() && (has_a_call || respelled(&grammar, &line).is_some()) {
        return parse(&grammar, &line, &mut no_names);
    }
    invocation(&grammar, texts)
}

/// Parses a line in which stored names, such as Moe Howard, need no quotes.
pub fn parse(grammar: &Command, line: &str, lookup: NameLookup<'_>) -> Result<Invocation> {
    let respelled = respelled(grammar, line);
    let line = respelled.as_deref().unwrap_or(line);
    let apart = arguments(grammar, line, &mut no_names)?;
    let Ok(plain) = invocation(grammar, apart.clone()) else {
        // If this fails too, its fault is the real one, and not that of a name's second word.
        return invocation(grammar, arguments(grammar, line, lookup)?);
    };

    // The line makes sense as it is, so `Quiz 1` is joined only if `Quiz` is not a name too.
    let joined = arguments(grammar, line, &mut |kind| unmistakable(lookup(kind)))?;
    if joined == apart {
        return Ok(plain);
    }
    Ok(invocation(grammar, joined).unwrap_or(plain))
}

fn invocation(grammar: &Command, arguments: Vec<String>) -> Result<Invocation> {
    Invocation::from_words(wildcards::expanded(grammar, arguments)?)
}

/// The names of several words whose first word is not a name by itself.
fn unmistakable(mut stored: Vec<String>) -> Vec<String> {
    let one_word_names: HashSet<String> = stored
        .extract_if(.., |name| !name.contains(' '))
        .map(|name| names::key(&name))
        .collect();
    if !one_word_names.is_empty() {
        stored.retain(|name| {
            let first_word = name.split(' ').next().unwrap_or_default();
            !one_word_names.contains(&names::key(first_word))
        });
    }
    stored
}

/// The line as the arguments that a shell would have passed.
pub fn arguments(grammar: &Command, line: &str, lookup: NameLookup<'_>) -> Result<Vec<String>> {
    let words = words::split(line);
    let mut rest = without_program_name(&words);
    let mut position = GrammarPosition::start(grammar);
    let mut arguments = Vec::new();
    while let Some(word) = rest.first() {
        if position.is_at_free_text() && position.flag(word).is_none() {
            let (text, flags) = split_off_trailing_flags(position, &line[word.span.start..]);
            arguments.extend(flags);
            arguments.push("--".to_owned());
            arguments.push(text.to_owned());
            break;
        }
        if word.quoting == Quoting::Open {
            return Err(Error::usage("a quotation mark is never closed"));
        }
        let before = position;
        let argument = match position.step(word) {
            WordRole::Command => JoinedValue::one_word(position.command.get_name()),
            WordRole::Value if let Some(arg) = before.expected() => {
                joined_value(before, arg, rest, lookup)
            }
            _ => JoinedValue::one_word(&word.text),
        };
        rest = &rest[argument.word_count..];
        arguments.push(argument.text);
    }
    Ok(arguments)
}

/// A line may have been copied from a shell script or from the manual.
fn without_program_name(words: &[TypedWord]) -> &[TypedWord] {
    match words {
        [first, rest @ ..] if first.text == "homeroom" && !rest.is_empty() => rest,
        _ => words,
    }
}

/// Divides `the fox --dict mine` into the free text and the command's own flags that follow it.
fn split_off_trailing_flags<'a>(
    position: GrammarPosition<'_>,
    text: &'a str,
) -> (&'a str, Vec<String>) {
    let last_dashes: Vec<usize> = text
        .rmatch_indices('-')
        .map(|(at, _)| at)
        .filter(|&at| text[..at].ends_with(char::is_whitespace))
        .take(MOST_TRAILING_DASHES)
        .collect();
    for &start in last_dashes.iter().rev() {
        // Split afresh from each dash, since quotes within the text mean nothing to us.
        let tail = words::split(&text[start..]);
        if let Some(flags) = as_flags(position, &tail) {
            return (text[..start].trim_end(), flags);
        }
    }
    (text.trim_end(), Vec::new())
}

/// The words as arguments, if they are nothing but this command's flags and their values.
fn as_flags(position: GrammarPosition<'_>, mut rest: &[TypedWord]) -> Option<Vec<String>> {
    let mut arguments = Vec::new();
    while let Some(word) = rest.split_off_first() {
        let flag = position.flag(word)?;
        arguments.push(word.text.clone());
        if !value_follows(flag, word) {
            continue;
        }
        if rest.first()?.quoting == Quoting::Open {
            return None;
        }
        let value = joined_value(position, flag, rest, &mut no_names);
        rest = &rest[value.word_count..];
        arguments.push(value.text);
    }
    Some(arguments)
}
