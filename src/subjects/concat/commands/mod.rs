//! Joined files: the commands. `concat` and `joined` are two, so that a manifest may be named
//! `list`.

mod concat;
pub mod import;
mod joined;

use clap::Subcommand;
use rusqlite::Connection;

use super::sql;
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Holdings, Subject, sample};

pub const SUBJECT: Subject = Subject {
    topic: "texts",
    title: "Frequencies, ciphers and joined files",
    has_command: Command::has_subcommand,
    names,
    holdings,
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
    #[command(after_help = "Examples:
  concat chapters.txt
  concat chapters.txt -o book.txt
  concat chapters.txt --against handed-in")]
    Concat(concat::ConcatArgs),
    /// The texts that `concat` has kept
    #[command(subcommand)]
    Joined(joined::JoinedCommand),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Concat(args) => concat::run(session, &args),
        Command::Joined(command) => joined::run(session, command),
    }
}

fn names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    match value_name {
        "JOINED" => session.read(sql::all_names),
        _ => Ok(Vec::new()),
    }
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let texts = sql::all_names(db)?.len();
    Ok(vec![("joined texts", texts as i64)])
}
