//! The three ways in: one command, a script on standard input, or the REPL. It knows no subject's
//! rules.

mod assistant;
mod highlight;
mod line;
mod offers;
mod parse;
mod pipe;
mod places;
mod position;
mod repl;
mod terminal;
mod unquoted;
mod value_names;
mod words;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::demo::Demo;
use super::execute::{NextStep, execute};
use super::grammar::Invocation;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::{Keyboard, Session};
use crate::report::Format;
use pipe::Pipe;
use terminal::Terminal;

pub fn run(arguments: Vec<OsString>) -> Result<()> {
    let invocation = Invocation::from_words(&arguments)?;
    let has_command = invocation.command.is_some();
    if !has_command && invocation.options.are_for_one_command() {
        let cause = "-o, --sort, --limit and --force go with a command";
        return Err(Error::usage(cause).hint("see `help`"));
    }
    let format = invocation.options.format;
    let database = places::database(invocation.db.clone())?;
    if !has_command {
        return run_many_commands(Workplace::Own(database), format);
    }
    let next = run_one_command(database, invocation, &as_typed(&arguments))?;
    if next == NextStep::StartDemo {
        run_many_commands(Workplace::Demo(Demo::new()?), format)?;
    }
    Ok(())
}

/// The arguments as they would be typed at the prompt, for the log.
fn as_typed(arguments: &[OsString]) -> String {
    let words: Vec<String> = arguments
        .iter()
        .map(|word| names::quoted(&word.to_string_lossy()))
        .collect();
    words.join(" ")
}

fn run_one_command(database: PathBuf, invocation: Invocation, typed: &str) -> Result<NextStep> {
    let keyboard: Box<dyn Keyboard> = if io::stdin().is_terminal() {
        Box::new(Terminal::default())
    } else {
        Box::new(Pipe::default())
    };
    let history = places::history(&database);
    let mut session = Session::new(database, history, invocation.options.format, keyboard);
    execute(&mut session, invocation, typed)
}

/// The database on which a REPL or a script works.
enum Workplace {
    Own(PathBuf),
    Demo(Demo),
}

impl Workplace {
    fn start_session(
        &self,
        format: Option<Format>,
        keyboard: Box<dyn Keyboard>,
    ) -> Result<Session> {
        let (database, history) = match self {
            Self::Own(database) => (database.clone(), places::history(database)),
            Self::Demo(demo) => (demo.database(), None),
        };
        let mut session = Session::new(database, history, format, keyboard);
        session.stay_open();
        if let Self::Demo(demo) = self {
            demo.load(&mut session)?;
        }
        Ok(session)
    }
}

fn run_many_commands(workplace: Workplace, format: Option<Format>) -> Result<()> {
    if !io::stdin().is_terminal() {
        let pipe = Pipe::default();
        let mut session = workplace.start_session(format, Box::new(pipe.clone()))?;
        return pipe::run_script(&mut session, &pipe);
    }
    let terminal = Terminal::default();
    let mut session = workplace.start_session(format, Box::new(terminal.clone()))?;
    match workplace {
        Workplace::Own(_) => repl::greet(&mut session)?,
        Workplace::Demo(_) => Demo::introduce(&mut session),
    }
    repl::run(session, &terminal)
}

/// Everything that the REPL does with a line short of running it.
#[cfg(any(test, fuzzing))]
pub fn look_over(grammar: &clap::Command, line: &str) {
    let mut lookup = |_: &str| vec!["Moe Howard".to_owned()];
    let _ = parse::arguments(grammar, line, &mut lookup);
    offers::offers(grammar, line, &mut lookup);
    highlight::coloured(grammar, line);
}
