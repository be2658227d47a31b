//! Two ways of asking that are not in the grammar: a plural for its list, as in `students`, and a
//! call as the exercises write it, as in `gradebook('csci150.txt')`.

use clap::Command;

use super::position::{GrammarPosition, WordRole};
use super::words::{self, TypedWord};
use crate::app::grammar::singular_command;
use crate::base::names;

const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// The line as the grammar spells it, if it is either of those.
pub fn respelled(grammar: &Command, line: &str) -> Option<String> {
    let words = words::split(line);
    let (first, later) = from_the_command_on(grammar, &words).split_first()?;
    let before = &line[..first.span.start];
    if let Some(command) = call_as_command(grammar, &line[first.span.start..]) {
        return Some(format!("{before}{command}"));
    }

    let noun = singular_command(grammar, &first.text)?;
    let verb = if has_a_verb(noun, later) { "" } else { " list" };
    let after = &line[first.span.end..];
    Some(format!("{before}{}{verb}{after}", noun.get_name()))
}

/// The words that are left after any flags that come before the command.
fn from_the_command_on<'a>(grammar: &Command, words: &'a [TypedWord]) -> &'a [TypedWord] {
    let mut position = GrammarPosition::start(grammar);
    for (index, word) in words.iter().enumerate() {
        let role = position.step(word);
        if matches!(role, WordRole::Command | WordRole::UnknownCommand) && word.text != "homeroom" {
            return &words[index..];
        }
    }
    &[]
}

/// A misspelt verb counts, so that it is corrected and not searched for.
fn has_a_verb(noun: &Command, words: &[TypedWord]) -> bool {
    for word in words {
        let text = word.text.to_lowercase();
        if noun.find_subcommand(&text).is_some() || text == "--help" || text == "-h" {
            return true;
        }
    }
    let verbs = noun.get_subcommands().map(Command::get_name);
    let first = words.first().filter(|word| !word.text.starts_with('-'));
    first.is_some_and(|word| !names::nearest(&word.text, verbs).is_empty())
}

/// `gradebook csci150.txt` for `gradebook('csci150.txt')`.
pub fn call_as_command(grammar: &Command, text: &str) -> Option<String> {
    let (name, rest) = text.split_once('(')?;
    let inside = rest.trim_end().trim_end_matches(';').strip_suffix(')')?;
    let name = name.trim_end();

    let mut position = GrammarPosition::start(grammar);
    let [word] = &words::split(name)[..] else {
        return None;
    };
    // Brackets are a part of `sql (select 1)` and `translate ("hello")`.
    if position.step(word) != WordRole::Command || position.is_at_free_text() {
        return None;
    }

    let mut command = vec![name.to_owned()];
    for argument in arguments_of_call(inside)? {
        command.push(names::quoted(argument));
    }
    Some(command.join(" "))
}

/// A backslash is no escape here, since `'C:\new.txt'` is meant as a path.
fn arguments_of_call(inside: &str) -> Option<Vec<&str>> {
    let mut arguments = Vec::new();
    let mut rest = inside.trim();
    while !rest.is_empty() {
        let (argument, after) = match rest.strip_prefix(QUOTES) {
            Some(quoted) => up_to_closing_quote(quoted)?,
            None => rest.split_once(',').unwrap_or((rest, "")),
        };
        arguments.push(argument.trim());
        rest = after.trim_start();
    }
    Some(arguments)
}

/// A quote closes only before a comma or the end, so `'O'Brien.txt'` is one name.
fn up_to_closing_quote(text: &str) -> Option<(&str, &str)> {
    for (at, quote) in text.match_indices(QUOTES) {
        let after = text[at + quote.len()..].trim_start();
        if after.is_empty() || after.starts_with(',') {
            return Some((&text[..at], after.trim_start_matches(',')));
        }
    }
    None
}
