//! The program as a whole: the grammar, the list of subjects, the commands that span them all, and
//! the shell.

mod database;
mod demo;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grammar;
mod help;
mod import;
pub mod shell;
mod sql;
mod subjects;
mod undo;

use demo::Demo;
use grammar::{Command, Export, Invocation, grammar};
use sql::{is_unfinished_query, sql_words};
use subjects::{in_use, live_names};

use crate::base::error::Result;
use crate::cli::Session;
use crate::subjects::{cipher, concat, dict, freq, games, grades, shapes, words};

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
        Command::Grades(command) => grades::commands::run(session, command),
        Command::Words(command) => words::commands::run(session, command),
        Command::Games(command) => games::commands::run(session, command),
        Command::Dict(command) => dict::commands::run(session, command),
        Command::Shapes(command) => shapes::commands::run(session, command),
        Command::Freq(command) => freq::commands::run(session, command),
        Command::Cipher(command) => cipher::commands::run(session, command),
        Command::Concat(command) => concat::commands::run(session, command),
        Command::Database(command) => database::run(session, command),
        Command::Import(args) => import::run(session, *args),
        Command::Export(Export::Grades(command)) => grades::commands::export(session, command),
        Command::Export(Export::Words(command)) => words::commands::export(session, command),
        Command::Export(Export::Games(command)) => games::commands::export(session, command),
        Command::Export(Export::Dict(command)) => dict::commands::export(session, command),
        Command::Export(Export::Shapes(command)) => shapes::commands::export(session, command),
        Command::Export(Export::Freq(command)) => freq::commands::export(session, command),
        Command::Help { topic } => help::show(session, &topic),
        Command::Completions { shell } => help::completions(session, shell),
        Command::Demo => return Ok(Next::Demo),
        Command::Exit => return Ok(Next::Exit),
    }?;
    Ok(Next::Continue)
}
