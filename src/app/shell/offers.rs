//! What Tab offers: commands, flags, paths and stored names.

use std::path::{Path, is_separator};

use clap::{Arg, Command};

use super::places::with_home;
use super::position::{GrammarPosition, WordRole};
use super::value_names::{NameLookup, takes_a_path, value_name};
use super::words::{self, Quoting, TypedWord};
use crate::app::{help, sql};
use crate::base::names;
use crate::cli::Session;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    /// As the list of choices shows it.
    pub shown: String,
    /// As it goes into the line.
    pub typed: String,
}

#[derive(Default)]
pub struct Offers {
    /// Where the text that they replace begins.
    pub start: usize,
    pub choices: Vec<Offer>,
}

impl Offers {
    /// The words as they are, with no quotes and no space after them.
    fn verbatim(start: usize, words: Vec<String>) -> Self {
        let choices = words
            .into_iter()
            .map(|word| Offer {
                shown: word.clone(),
                typed: word,
            })
            .collect();
        Self { start, choices }
    }

    /// If one needs quotes all get them, so that what they have in common can be filled in.
    fn of_arguments(start: usize, found: Vec<String>) -> Self {
        let needs_quotes = found.iter().any(|text| names::quoted(text) != *text);
        let mut choices = Vec::new();
        for text in &found {
            let mut typed = text.clone();
            if needs_quotes {
                typed = format!("\"{}\"", text.replace('"', "\"\""));
            }
            let is_folder = text.ends_with('/');
            if found.len() == 1 && !is_folder {
                typed.push(' ');
            }
            let shown = without_folders(text).to_owned();
            choices.push(Offer { shown, typed });
        }
        Self { start, choices }
    }
}

pub enum Completion {
    Offers(Offers),
    /// The line is a query, for [`sql_offers`].
    Sql,
}

/// A place where the value being typed may have begun.
struct ValueStart<'a> {
    position: GrammarPosition<'a>,
    offset: usize,
}

/// What could finish the last word of a command line.
pub fn offers(grammar: &Command, line: &str, lookup: NameLookup<'_>) -> Completion {
    let mut earlier = words::split(line);
    let unfinished = earlier.pop_if(|word| word.span.end == line.len());
    let last = unfinished.unwrap_or(TypedWord {
        text: String::new(),
        span: line.len()..line.len(),
        quoting: Quoting::Bare,
    });

    // A name may have run over several bare words, as in `grade show Moe Ho`.
    let mut value_starts = Vec::new();
    let mut position = GrammarPosition::start(grammar);
    for word in &earlier {
        let start = ValueStart {
            position,
            offset: word.span.start,
        };
        match position.step(word) {
            WordRole::Value if word.quoting == Quoting::Bare => value_starts.push(start),
            WordRole::UnknownCommand => return Completion::Offers(Offers::default()),
            _ => value_starts.clear(),
        }
    }

    if let Some(known) = flags_or_commands(position, &last) {
        let found = starting_with(&last.text, &known);
        return Completion::Offers(Offers::of_arguments(last.span.start, found));
    }
    if position.is_at_free_text() && position.command.get_name() == "sql" {
        return Completion::Sql;
    }
    if last.quoting == Quoting::Bare {
        for start in value_starts {
            let found = values(start.position, &line[start.offset..], lookup);
            if !found.is_empty() {
                return Completion::Offers(Offers::of_arguments(start.offset, found));
            }
        }
    }
    let found = values(position, &last.text, lookup);
    Completion::Offers(Offers::of_arguments(last.span.start, found))
}

/// The dialog's choices that begin with what was typed.
pub fn answer_offers(typed: &str, choices: &[String]) -> Offers {
    Offers::verbatim(0, starting_with(typed, choices))
}

/// Views, columns and keywords. `typed` is the line up to the cursor, and `query` all its lines.
pub fn sql_offers(session: &mut Session, query: &str, typed: &str) -> Offers {
    let before = typed.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let previous_word = before.split_whitespace().next_back().unwrap_or_default();
    let known = sql::sql_words(session, query, previous_word);
    let mut found = starting_with(&typed[before.len()..], &known);
    found.sort();
    found.dedup();
    Offers::verbatim(before.len(), found)
}

/// Every flag or every command, if the word being typed is one of those.
fn flags_or_commands(position: GrammarPosition<'_>, word: &TypedWord) -> Option<Vec<String>> {
    if word.quoting == Quoting::Bare && word.text.starts_with('-') {
        let flags = position
            .command
            .get_arguments()
            // --db can only be given when homeroom starts.
            .filter(|arg| !arg.is_hide_set() && arg.get_id() != "db")
            .filter_map(Arg::get_long);
        return Some(flags.map(|long| format!("--{long}")).collect());
    }
    if position.wants_a_command() {
        let commands = help::visible_subcommands(position.command);
        return Some(commands.map(|inner| inner.get_name().to_owned()).collect());
    }
    None
}

/// The values that the argument expected here could take, and that fit what was typed.
fn values(position: GrammarPosition<'_>, typed: &str, lookup: NameLookup<'_>) -> Vec<String> {
    let Some(arg) = position.expected() else {
        return Vec::new();
    };
    let stored = lookup(&value_name(arg));
    let mut found = starting_with(typed, &help::choices(arg));
    found.extend(starting_with(typed, &stored));
    if takes_a_path(arg) {
        found.extend(paths(typed));
    }
    // Failing those, a surname finds its student.
    if found.is_empty() {
        found = stored;
        found.retain(|name| has_word_starting_with(typed, name));
    }
    found.sort_by(|one, other| names::natural_order(one, other));
    found.dedup();
    found
}

fn folded(text: &str) -> String {
    names::without_accents(&text.to_lowercase())
}

/// Without regard to case or accents.
fn starting_with(start: &str, candidates: &[String]) -> Vec<String> {
    let start = folded(start);
    candidates
        .iter()
        .filter(|candidate| folded(candidate).starts_with(&start))
        .cloned()
        .collect()
}

fn has_word_starting_with(start: &str, name: &str) -> bool {
    let start = folded(start);
    name.split(' ').any(|word| folded(word).starts_with(&start))
}

/// Hidden files are offered only once their dot is typed.
fn paths(typed: &str) -> Vec<String> {
    let name_start = typed.rfind(is_separator).map_or(0, |at| at + 1);
    let (folder, start) = typed.split_at(name_start);
    let mut paths = Vec::new();
    for name in starting_with(start, &names_in(folder)) {
        if start.starts_with('.') || !name.starts_with('.') {
            paths.push(format!("{folder}{name}"));
        }
    }
    paths
}

/// What a folder holds, with `/` after each folder within it.
fn names_in(folder: &str) -> Vec<String> {
    let Ok(entries) = Path::new(".").join(with_home(folder)).read_dir() else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for entry in entries.flatten() {
        let Ok(mut name) = entry.file_name().into_string() else {
            continue;
        };
        if entry.path().is_dir() {
            name.push('/');
        }
        names.push(name);
    }
    names
}

/// The last part of a path. A stored name that merely holds a slash stays whole.
fn without_folders(text: &str) -> &str {
    match text.trim_end_matches('/').rfind('/') {
        Some(slash) if Path::new(&with_home(text)).exists() => &text[slash + 1..],
        _ => text,
    }
}
