//! The three ways in: one command, a script on standard input, or the REPL. It knows no subject's
//! rules.

mod assistant;
mod highlight;
mod line;
mod offers;
mod parse;
mod places;
mod position;
mod repl;
mod respelling;
mod script;
mod terminal;
mod unquoted;
mod value_names;
mod wildcards;
mod words;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use super::demo::Demo;
use super::execute::{NextStep, execute};
use super::grammar::{Invocation, grammar};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::{Keyboard, Places, Session};
use crate::report::Format;
use line::LineRunner;
use script::Script;
use terminal::Terminal;

pub fn run(arguments: Vec<OsString>) -> Result<()> {
    let invocation = parse::command_line(&arguments)?;
    let has_command = invocation.command.is_some();
    if !has_command && invocation.options.are_for_one_command() {
        let cause = "-o, --sort, --limit and --force go with a command";
        return Err(Error::usage(cause).hint("see `help`"));
    }
    let format = invocation.options.format;
    let places = places::chosen(invocation.db.clone())?;
    if !has_command {
        return run_many_commands(Workplace::Own(places), format);
    }
    let next = run_one_command(places, invocation, &as_typed(&arguments))?;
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

fn run_one_command(places: Places, invocation: Invocation, typed: &str) -> Result<NextStep> {
    let keyboard: Box<dyn Keyboard> = if io::stdin().is_terminal() {
        Box::new(Terminal::default())
    } else {
        Box::new(Script::standard_input())
    };
    let mut session = Session::new(places, invocation.options.format, keyboard);
    let next = execute(&mut session, invocation, typed)?;
    if let NextStep::RunScript { file, format } = &next {
        session.stay_open();
        LineRunner::new(&grammar()).run_file(&mut session, file, *format)?;
    }
    Ok(next)
}

/// The database on which a REPL or a script works.
enum Workplace {
    Own(Places),
    Demo(Demo),
}

impl Workplace {
    fn start_session(
        &self,
        format: Option<Format>,
        keyboard: Box<dyn Keyboard>,
    ) -> Result<Session> {
        let places = match self {
            Self::Own(places) => places.clone(),
            Self::Demo(demo) => places::throwaway(demo.database()),
        };
        let mut session = Session::new(places, format, keyboard);
        session.stay_open();
        if let Self::Demo(demo) = self {
            demo.load(&mut session)?;
        }
        Ok(session)
    }
}

fn run_many_commands(workplace: Workplace, format: Option<Format>) -> Result<()> {
    if !io::stdin().is_terminal() {
        let script = Script::standard_input();
        let mut session = workplace.start_session(format, Box::new(script.clone()))?;
        return LineRunner::new(&grammar()).run_script(&mut session, &script, None);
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
    respelling::respelled(grammar, line);
    let _ = parse::arguments(grammar, line, &mut lookup);
    offers::offers(grammar, line, &mut lookup);
    highlight::coloured(grammar, line);
}
