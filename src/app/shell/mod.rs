//! The three ways in: one command, a script on standard input, or the REPL. It knows no subject's rules.

mod complete;
mod highlight;
mod line;
mod pipe;
mod places;
mod position;
mod repl;
mod terminal;
mod words;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::{Demo, Invocation, Next};
use crate::app;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::{Keyboard, Session};
use crate::report::Format;
#[cfg(test)]
pub use line::parse;
use pipe::Pipe;
use terminal::Terminal;

pub fn run(arguments: Vec<OsString>) -> Result<()> {
    let invocation = Invocation::from_words(&arguments)?;
    let format = invocation.options.format;
    if !invocation.has_command() {
        if invocation.options.are_for_one_command() {
            return Err(
                Error::usage("-o, --sort, --limit and --force go with a command")
                    .hint("see `help`"),
            );
        }
        return many_commands(places::database(invocation.db)?, None, format);
    }
    let database = places::database(invocation.db.clone())?;
    let keyboard: Box<dyn Keyboard> = if io::stdin().is_terminal() {
        Box::new(Terminal::default())
    } else {
        Box::new(Pipe::default())
    };
    let history = places::history(&database);
    let typed: Vec<String> = arguments
        .iter()
        .map(|word| names::quoted(&word.to_string_lossy()))
        .collect();
    let next = app::execute(
        &mut Session::new(database, history, format, keyboard),
        invocation,
        &typed.join(" "),
    )?;
    if next == Next::Demo {
        let demo = Demo::new()?;
        many_commands(demo.database(), Some(&demo), format)?;
    }
    Ok(())
}

fn many_commands(database: PathBuf, demo: Option<&Demo>, format: Option<Format>) -> Result<()> {
    let history = places::history(&database).filter(|_| demo.is_none());
    let start = |keyboard: Box<dyn Keyboard>| -> Result<Session> {
        let mut session = Session::new(database, history, format, keyboard);
        session.stay_open();
        demo.map_or(Ok(()), |demo| demo.load(&mut session))?;
        Ok(session)
    };
    if io::stdin().is_terminal() {
        let terminal = Terminal::default();
        let mut session = start(Box::new(terminal.clone()))?;
        match demo {
            Some(_) => Demo::introduce(&mut session),
            None => repl::greet(&mut session)?,
        }
        repl::run(session, &terminal)
    } else {
        let pipe = Pipe::default();
        pipe::run_script(&mut start(Box::new(pipe.clone()))?, &pipe)
    }
}

/// Everything that the REPL does with a line short of running it.
#[cfg(any(test, fuzzing))]
pub fn look_over(grammar: &clap::Command, line: &str) {
    let mut names = |_: &str| vec!["Moe Howard".to_owned()];
    let _ = (
        line::arguments(grammar, line, &mut names),
        complete::offers(grammar, line, &mut names),
    );
    highlight::coloured(grammar, line);
}
