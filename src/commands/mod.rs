//! The commands: clap arguments in, calls to a subject, a report out. A folder a subject, and a file for each command
//! that belongs to none.

mod database;
mod demo;
mod filters;
mod grammar;
mod help;
mod import;
mod output;
mod session;
mod sql;
mod subject;
mod undo;
mod window;

mod dict;
mod freq;
mod games;
mod grades;
mod shapes;
mod words;

use clap::ValueHint;

pub use demo::Demo;
pub use grammar::{Invocation, grammar};
pub use session::{Keyboard, Session};
pub use sql::{is_unfinished_query, sql_words};
pub use subject::{in_use, live_names};

use crate::error::Result;
use grammar::{Command, Export};

/// Marks a last positional argument that, in the REPL and in scripts, takes the rest of the line as it was typed.
pub const AS_TYPED: ValueHint = ValueHint::Other;

/// What the shell should do after a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Continue,
    Exit,
    Demo,
}

/// Runs one command. `typed` is how the log will quote it.
pub fn execute(session: &mut Session, invocation: Invocation, typed: &str) -> Result<Next> {
    let Some(command) = invocation.command else {
        return Ok(Next::Continue);
    };
    session.begin_command(invocation.options, typed)?;
    let outcome = dispatch(session, command);
    session.end_command(outcome)
}

fn dispatch(session: &mut Session, command: Command) -> Result<Next> {
    match command {
        Command::Grades(command) => grades::run(session, command),
        Command::Words(command) => words::run(session, command),
        Command::Games(command) => games::run(session, command),
        Command::Dict(command) => dict::run(session, command),
        Command::Shapes(command) => shapes::run(session, command),
        Command::Freq(command) => freq::run(session, command),
        Command::Database(command) => database::run(session, command),
        Command::Import(args) => import::run(session, *args),
        Command::Export(Export::Grades(command)) => grades::export(session, command),
        Command::Export(Export::Words(command)) => words::export(session, command),
        Command::Export(Export::Games(command)) => games::export(session, command),
        Command::Export(Export::Dict(command)) => dict::export(session, command),
        Command::Export(Export::Shapes(command)) => shapes::export(session, command),
        Command::Export(Export::Freq(command)) => freq::export(session, command),
        Command::Help { topic } => help::show(session, &topic),
        Command::Completions { shell } => help::completions(session, shell),
        Command::Demo => return Ok(Next::Demo),
        Command::Exit => return Ok(Next::Exit),
    }?;
    Ok(Next::Continue)
}
