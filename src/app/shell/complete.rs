//! Tab completion of commands, flags, paths and stored names, and hints from the history.

use std::cell::RefCell;
use std::path::{Path, is_separator};
use std::rc::Rc;

use clap::{Arg, Command};
use rustyline::completion::{Completer, Pair};
use rustyline::hint::{Hinter, HistoryHinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::line::Names;
use super::places;
use super::position::{Position, Role, takes_a_path, value_name};
use super::words::{self, Quoting, Word};
use crate::app;
use crate::base::names::{self, natural_order};
use crate::cli::Session;
use crate::report::{Console, harmless};

pub struct Workbench {
    pub grammar: Command,
    pub session: RefCell<Session>,
}

/// What is being typed.
pub enum Typing {
    /// `earlier` holds the lines so far of a query that spans several.
    Command {
        bench: Rc<Workbench>,
        earlier: String,
    },
    Answer(Vec<String>),
}

pub struct Assistant(pub Typing);

impl Helper for Assistant {}
impl Validator for Assistant {}

impl Hinter for Assistant {
    type Hint = String;

    /// Without colour a hint could not be told from what was typed.
    fn hint(&self, line: &str, cursor: usize, context: &Context<'_>) -> Option<String> {
        HistoryHinter::new()
            .hint(line, cursor, context)
            .filter(|hint| !hint.contains(char::is_control) && Console::new().has_colour())
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        let (start, offers) = match &self.0 {
            Typing::Answer(choices) => (
                0,
                starting_with(typed, choices.iter().cloned())
                    .map(Offer::as_it_is)
                    .collect(),
            ),
            Typing::Command { bench, earlier } => {
                let session = &mut bench.session.borrow_mut();
                match offers(&bench.grammar, &format!("{earlier}{typed}"), &mut |kind| {
                    app::live_names(session, kind)
                }) {
                    Offers::Words(start, offers) => (start.saturating_sub(earlier.len()), offers),
                    Offers::Sql => sql_offers(session, &format!("{earlier}{line}"), typed),
                }
            }
        };
        let pair = |offer: Offer| Pair {
            display: harmless(&offer.shown).into_owned(),
            replacement: offer.typed,
        };
        Ok((
            start,
            offers
                .into_iter()
                .filter(|offer| !offer.typed.contains(char::is_control))
                .map(pair)
                .collect(),
        ))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    pub shown: String,
    pub typed: String,
}

impl Offer {
    fn as_it_is(text: String) -> Self {
        Self {
            shown: text.clone(),
            typed: text,
        }
    }
}

pub enum Offers {
    /// Where in the line they start, and what they are.
    Words(usize, Vec<Offer>),
    Sql,
}

fn starting_with(
    start: &str,
    candidates: impl Iterator<Item = String>,
) -> impl Iterator<Item = String> {
    let plain = |text: &str| names::without_accents(&text.to_lowercase());
    let start = plain(start);
    candidates.filter(move |candidate| plain(candidate).starts_with(&start))
}

fn sql_offers(session: &mut Session, query: &str, typed: &str) -> (usize, Vec<Offer>) {
    let before = typed.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let known = app::sql_words(
        session,
        query,
        before.split_whitespace().next_back().unwrap_or_default(),
    );
    let mut found: Vec<String> = starting_with(&typed[before.len()..], known.into_iter()).collect();
    found.sort();
    found.dedup();
    (
        before.len(),
        found.into_iter().map(Offer::as_it_is).collect(),
    )
}

pub fn offers(grammar: &Command, line: &str, names: Names<'_>) -> Offers {
    let mut words = words::split(line);
    if words.last().is_none_or(|word| word.span.end < line.len()) {
        words.push(Word {
            text: String::new(),
            span: line.len()..line.len(),
            quoting: Quoting::Bare,
        });
    }
    // Each place where the value being typed may have begun: a name may have run over several bare words.
    let (mut position, mut starts) = (Position::start(grammar), Vec::new());
    let Some((last, earlier)) = words.split_last() else {
        return Offers::Words(0, Vec::new());
    };
    for word in earlier {
        let before = position;
        match (position.step(word), word.quoting) {
            (Role::Value, Quoting::Bare) => starts.push((before, word.span.start)),
            (Role::UnknownCommand, _) => return Offers::Words(0, Vec::new()),
            _ => starts.clear(),
        }
    }
    let own = |found: Vec<String>| {
        Offers::Words(
            last.span.start,
            spelled(starting_with(&last.text, found.into_iter()).collect()),
        )
    };
    if last.quoting == Quoting::Bare && last.text.starts_with('-') {
        let flags = position
            .command
            .get_arguments()
            .filter(|arg| !arg.is_hide_set() && arg.get_id() != "db");
        return own(flags
            .filter_map(Arg::get_long)
            .map(|long| format!("--{long}"))
            .collect());
    }
    if position.wants_a_command() {
        return own(position
            .command
            .get_subcommands()
            .filter(|inner| !inner.is_hide_set())
            .map(|inner| inner.get_name().to_owned())
            .collect());
    }
    if position.is_at_free_text() && position.command.get_name() == "sql" {
        return Offers::Sql;
    }
    let longer = starts
        .into_iter()
        .filter(|_| last.quoting == Quoting::Bare)
        .map(|(position, start)| (position, start, &line[start..]));
    for (position, start, typed) in longer.chain([(position, last.span.start, &*last.text)]) {
        let found = position
            .expected()
            .map(|arg| values(arg, typed, names))
            .unwrap_or_default();
        if !found.is_empty() {
            return Offers::Words(start, spelled(found));
        }
    }
    Offers::Words(0, Vec::new())
}

fn values(arg: &Arg, typed: &str, names: Names<'_>) -> Vec<String> {
    let choices = arg
        .get_possible_values()
        .into_iter()
        .filter(|value| !value.is_hide_set())
        .map(|value| value.get_name().to_owned());
    let stored = names(&value_name(arg));
    let mut found: Vec<String> =
        starting_with(typed, choices.chain(stored.iter().cloned())).collect();
    if takes_a_path(arg) {
        found.extend(paths(typed));
    }
    if found.is_empty() {
        // A surname finds its student.
        found.extend(stored.into_iter().filter(|name| {
            starting_with(typed, name.split(' ').map(String::from))
                .next()
                .is_some()
        }));
    }
    found.sort_by(|a, b| natural_order(a, b));
    found.dedup();
    found
}

fn paths(typed: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = Path::new(".")
        .join(places::with_home(folder))
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let named = entries.filter_map(|entry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    });
    starting_with(start, named)
        .filter(|name| start.starts_with('.') || !name.starts_with('.'))
        .map(|name| format!("{folder}{name}"))
        .collect()
}

/// If one needs quotes all get them, so that what they have in common can be filled in.
fn spelled(found: Vec<String>) -> Vec<Offer> {
    let needs_quotes = found.iter().any(|text| names::quoted(text) != *text);
    let is_settled = found.len() == 1;
    let offer = |text: String| {
        let typed = if needs_quotes {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.clone()
        };
        let last_part = text
            .trim_end_matches('/')
            .rfind('/')
            .filter(|_| Path::new(&places::with_home(&text)).exists())
            .map_or(0, |at| at + 1);
        Offer {
            typed: typed
                + if is_settled && !text.ends_with('/') {
                    " "
                } else {
                    ""
                },
            shown: text[last_part..].to_owned(),
        }
    };
    found.into_iter().map(offer).collect()
}
