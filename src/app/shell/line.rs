//! From a typed line to a command, and running it.
//!
//! The course's files have names like `Ann Lee (03) 04 02 Output.txt`, so quotes are optional wherever the meaning is
//! plain: words that together name a file, or a stored thing, are taken as one.

use std::collections::HashSet;
use std::path::Path;

use clap::{Arg, Command};

use super::places;
use super::position::{Position, Role, takes_a_path, value_name};
use super::words::{self, Quoting, Word};
use crate::app::{self, Invocation, Next};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::Session;

const MOST_WORDS_IN_A_NAME: usize = 16;

/// Gives the stored names for a value name.
pub type Names<'a> = &'a mut dyn FnMut(&str) -> Vec<String>;

pub fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start()
        .chars()
        .next()
        .is_none_or(|first| first == '#')
}

pub fn run(session: &mut Session, grammar: &Command, line: &str) -> Result<Next> {
    let invocation = parse(grammar, line, &mut |kind| app::live_names(session, kind))?;
    if invocation.db.is_some() {
        return Err(Error::usage("--db can only be given when homeroom starts"));
    }
    match app::execute(session, invocation, line.trim())? {
        Next::Demo => Err(Error::usage("the demo has a database of its own")
            .hint("leave, and start `homeroom demo`")),
        next => Ok(next),
    }
}

pub fn parse(grammar: &Command, line: &str, names: Names<'_>) -> Result<Invocation> {
    let apart = arguments(grammar, line, &mut |_| Vec::new())?;
    match Invocation::from_words(apart.clone()) {
        Err(first) => Invocation::from_words(arguments(grammar, line, names)?).map_err(|_| first),
        // The line makes sense as it is, so a word that is a name by itself is not joined to the next.
        Ok(plain) => match arguments(grammar, line, &mut |kind| unmistakable(names(kind)))? {
            joined if joined == apart => Ok(plain),
            joined => Ok(Invocation::from_words(joined).unwrap_or(plain)),
        },
    }
}

/// The names whose first word is not another name.
fn unmistakable(names: Vec<String>) -> Vec<String> {
    let (mut long, short): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| name.contains(' '));
    let short: HashSet<String> = short.iter().map(|name| names::key(name)).collect();
    long.retain(|name| {
        short.is_empty() || !short.contains(&names::key(name.split(' ').next().unwrap_or_default()))
    });
    long
}

/// The line as the arguments that a shell would have passed.
pub fn arguments(grammar: &Command, line: &str, names: Names<'_>) -> Result<Vec<String>> {
    let words = words::split(line);
    // A line copied from a shell script or the manual.
    let mut rest = &words[usize::from(words.len() > 1 && words[0].text == "homeroom")..];
    let (mut position, mut arguments) = (Position::start(grammar), Vec::new());
    while let Some(word) = rest.first() {
        if position.is_at_free_text() && position.flag(word).is_none() {
            let text_start = word.span.start;
            let (text, flags) = without_last_flags(position, &line[text_start..]);
            arguments.extend(flags.into_iter().chain(["--".to_owned(), text.to_owned()]));
            break;
        }
        if word.quoting == Quoting::Open {
            return Err(Error::usage("a quotation mark is never closed"));
        }
        let (before, role) = (position, position.step(word));
        let (text, length) = match (role, before.expected()) {
            (Role::Command, _) => (position.command.get_name().to_owned(), 1),
            (Role::Value, Some(arg)) => value(before, arg, rest, names),
            _ => (word.text.clone(), 1),
        };
        arguments.push(text);
        rest = &rest[length..];
    }
    Ok(arguments)
}

/// Free text, and the command's own flags that follow it.
fn without_last_flags<'a>(position: Position<'_>, text: &'a str) -> (&'a str, Vec<String>) {
    // Split afresh from each candidate, since quotes within the text mean nothing to us.
    let starts = text
        .match_indices('-')
        .map(|(at, _)| at)
        .filter(|&at| text[..at].ends_with(char::is_whitespace));
    let starts: Vec<usize> = starts.rev().take(MOST_WORDS_IN_A_NAME).collect();
    let flags_from = |&start: &usize| {
        Some((
            text[..start].trim_end(),
            only_flags(position, &words::split(&text[start..]))?,
        ))
    };
    starts
        .iter()
        .rev()
        .find_map(flags_from)
        .unwrap_or((text.trim_end(), Vec::new()))
}

fn only_flags(position: Position<'_>, mut rest: &[Word]) -> Option<Vec<String>> {
    let mut flags = Vec::new();
    while let Some(word) = rest.split_off_first() {
        let flag = position.flag(word)?;
        flags.push(word.text.clone());
        if flag.get_action().takes_values() && !word.text.contains('=') {
            rest.first().filter(|next| next.quoting != Quoting::Open)?;
            let (text, length) = value(position, flag, rest, &mut |_| Vec::new());
            flags.push(text);
            rest = &rest[length..];
        }
    }
    Some(flags)
}

/// The value that starts at the first word, and how many words it takes.
fn value(position: Position<'_>, arg: &Arg, words: &[Word], names: Names<'_>) -> (String, usize) {
    let is_plain =
        |word: &&Word| word.quoting == Quoting::Bare && !position.looks_like_a_flag(word);
    let run: Vec<&str> = words
        .iter()
        .take_while(is_plain)
        .take(MOST_WORDS_IN_A_NAME)
        .map(|word| &*word.text)
        .collect();
    let longest_first = || {
        (2..=run.len())
            .rev()
            .map(|length| (run[..length].join(" "), length))
    };
    let alone = &words[0].text;
    if run.len() > 1 {
        let known: Vec<String> = names(&value_name(arg))
            .iter()
            .map(|name| names::key(name))
            .collect();
        if let Some(found) = longest_first().find(|(name, _)| known.contains(&names::key(name))) {
            return found;
        }
    }
    if !takes_a_path(arg) {
        return (alone.clone(), 1);
    }
    let alone = places::with_home(alone);
    if Path::new(&alone).is_file() {
        return (alone, 1);
    }
    // A terminal writes a dropped file's name with backslashes.
    let spellings = |(path, length): (String, usize)| {
        [
            (places::with_home(&path), length),
            (places::with_home(&path).replace('\\', ""), length),
        ]
    };
    let existing = longest_first()
        .flat_map(spellings)
        .find(|(path, _)| Path::new(path).exists());
    // A file that is still to be written runs up to its extension.
    let is_new = !position.wants_a_command()
        && !Path::new(&alone).exists()
        && (arg.get_id() == "output" || arg.get_id() == "file");
    let has_extension = |word: &&str| {
        word.rsplit_once('.').is_some_and(|(_, ending)| {
            (2..=8).contains(&ending.len()) && ending.chars().all(char::is_alphabetic)
        })
    };
    let new = || {
        let last = run
            .iter()
            .position(has_extension)
            .filter(|&last| is_new && !Path::new(run[last]).exists())?;
        Some((places::with_home(&run[..=last].join(" ")), last + 1))
    };
    existing.or_else(new).unwrap_or((alone, 1))
}
