//! Frequencies: the commands.

mod chart;

mod compare;

mod count;

pub mod import;
mod reports;
pub mod table;

use clap::Subcommand;
use rusqlite::Connection;

use super::language::Language;
use super::sql::Stored;
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::sample;
use crate::cli::subject::{Holdings, Subject};

pub const SUBJECT: Subject = Subject {
    topic: "texts",
    title: "Frequencies, ciphers and joined files",
    has_command: Command::has_subcommand,
    names,
    holdings,
    faults: crate::subjects::freq::sql::faults,
    samples: &[sample!("1030 Project 04 02 Sentences.txt")],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count the letters or words of a text
    #[command(subcommand)]
    Freq(reports::Command),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Write frequency reports as one table, with every unit that was counted
    #[command(
        after_help = "Examples:\n  export freq speech -o speech.csv\n  export freq -o reports.xlsx"
    )]
    Freq {
        /// The report (default: all of them)
        #[arg(value_name = "REPORT")]
        name: Option<String>,
    },
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Freq(command) => reports::run(session, command),
    }
}

pub fn export(session: &mut Session, Export::Freq { name }: Export) -> Result<()> {
    reports::export(session, name.as_deref())
}

fn names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    Ok(match value_name {
        "REPORT" => session
            .read(crate::subjects::freq::sql::all)?
            .iter()
            .map(Stored::label)
            .collect(),
        "LANGUAGE" => Language::ALL
            .map(|language| language.name().to_owned())
            .into(),

        _ => Vec::new(),
    })
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let reports = crate::subjects::freq::sql::all(db)?.len();
    Ok(vec![("frequency reports", reports as i64)])
}
