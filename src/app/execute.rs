//! Running one parsed command.

use std::path::PathBuf;

use super::grammar::{ExportCommand, Invocation, RootCommand};
use super::{credits, database, help, import};
use crate::base::error::Result;
use crate::cli::Session;
use crate::report::Format;
use crate::subjects::{cipher, concat, dict, freq, games, grades, shapes, words};

/// What the shell should do after a command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NextStep {
    Continue,
    Exit,
    StartDemo,
    RunScript { file: PathBuf, format: Format },
}

/// `typed` is how the log will quote the command.
pub fn execute(session: &mut Session, invocation: Invocation, typed: &str) -> Result<NextStep> {
    let Some(command) = invocation.command else {
        return Ok(NextStep::Continue);
    };
    session.begin_command(invocation.options, typed)?;
    let outcome = dispatch(session, command);
    session.end_command(outcome)
}

fn dispatch(session: &mut Session, command: RootCommand) -> Result<NextStep> {
    match command {
        RootCommand::Grades(command) => grades::commands::run(session, command)?,
        RootCommand::Words(command) => words::commands::run(session, command)?,
        RootCommand::Games(command) => games::commands::run(session, command)?,
        RootCommand::Dict(command) => dict::commands::run(session, command)?,
        RootCommand::Shapes(command) => shapes::commands::run(session, command)?,
        RootCommand::Freq(command) => freq::commands::run(session, command)?,
        RootCommand::Cipher(command) => cipher::commands::run(session, command)?,
        RootCommand::Concat(command) => concat::commands::run(session, command)?,
        RootCommand::Database(command) => database::run(session, command)?,
        RootCommand::Import(args) => import::run(session, &args)?,
        RootCommand::Export(command) => export(session, command)?,
        RootCommand::Help { topic } => help::show(session, &topic)?,
        RootCommand::Completions { shell } => help::completions(session, shell)?,
        RootCommand::Clear => session.console().clear()?,
        RootCommand::Credits => credits::show(session)?,
        RootCommand::Source { file } => {
            let format = session.screen_format();
            return Ok(NextStep::RunScript { file, format });
        }
        RootCommand::Demo => return Ok(NextStep::StartDemo),
        RootCommand::Exit => return Ok(NextStep::Exit),
    }
    Ok(NextStep::Continue)
}

fn export(session: &mut Session, command: ExportCommand) -> Result<()> {
    match command {
        ExportCommand::Grades(command) => grades::commands::export(session, command),
        ExportCommand::Words(command) => words::commands::export(session, command),
        ExportCommand::Games(command) => games::commands::export(session, command),
        ExportCommand::Dict(command) => dict::commands::export(session, command),
        ExportCommand::Shapes(command) => shapes::commands::export(session, command),
        ExportCommand::Freq(command) => freq::commands::export(session, command),
    }
}
