//! Joined files: the commands.

pub mod import;
mod join;

use clap::Subcommand;

use super::sql;
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Subject, sample};

pub const SUBJECT: Subject = Subject {
    topic: "texts",
    title: "Frequencies, ciphers and joined files",
    has_command: Command::has_subcommand,
    names,
    holdings: |db| Ok(vec![("joined texts", sql::all(db)?.len() as i64)]),
    samples: &[
        sample!("1030 Project 04 03 Files.txt"),
        sample!("1030 Project 04 03 File 1.txt"),
        sample!("1030 Project 04 03 File 2.txt"),
        sample!("1030 Project 04 03 File 3.txt"),
    ],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Join the files that a manifest lists, and keep the text
    #[command(
        after_help = "Examples:\n  concat chapters.txt\n  concat chapters.txt -o book.txt\n  concat chapters.txt --against handed-in"
    )]
    Concat(join::Join),
    /// The texts that `concat` has kept
    #[command(subcommand)]
    Joined(join::Command),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Concat(args) => join::join(session, &args),
        Command::Joined(command) => join::run(session, command),
    }
}

fn names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    if value_name != "JOINED" {
        return Ok(Vec::new());
    }
    Ok(session
        .read(sql::all)?
        .into_iter()
        .map(|joined| joined.name)
        .collect())
}
