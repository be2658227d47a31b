//! Frequencies, ciphers and joined files: the commands.

mod against;
mod chart;
mod cipher;
mod compare;
mod concat;
mod count;
mod crack;
mod import;
mod reports;
mod table;

use std::path::Path;

use clap::Subcommand;
use rusqlite::Connection;

pub use against::Against;

use super::Session;
use super::subject::{Holdings, Subject};
use crate::error::Result;
use crate::freq::language::Language;
use crate::freq::store::Stored;
use crate::report::Cell;

macro_rules! samples {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../data/samples/", $name)))),*] };
}

pub const SUBJECT: Subject = Subject {
    topic: "texts",
    title: "Frequencies, ciphers and joined files",
    has_command: Command::has_subcommand,
    importers: &[import::TEXT, import::MANIFEST],
    names,
    holdings,
    faults: crate::freq::store::faults,
    samples: samples![
        "1030 Project 04 02 Sentences.txt",
        "1030 Project 04 03 Files.txt",
        "1030 Project 04 03 File 1.txt",
        "1030 Project 04 03 File 2.txt",
        "1030 Project 04 03 File 3.txt"
    ],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count the letters or words of a text
    #[command(subcommand)]
    Freq(reports::Command),
    /// Set a puzzle in cipher, or break one
    #[command(subcommand)]
    Cipher(cipher::Command),
    /// Join the files that a manifest lists, and keep the text
    #[command(
        after_help = "Examples:\n  concat chapters.txt\n  concat chapters.txt -o book.txt\n  concat chapters.txt --against handed-in"
    )]
    Concat(concat::Join),
    /// The texts that `concat` has kept
    #[command(subcommand)]
    Joined(concat::Command),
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
        Command::Cipher(command) => cipher::run(session, command),
        Command::Concat(join) => concat::join(session, &join),
        Command::Joined(command) => concat::run(session, command),
    }
}

pub fn export(session: &mut Session, Export::Freq { name }: Export) -> Result<()> {
    reports::export(session, name.as_deref())
}

fn names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    Ok(match value_name {
        "REPORT" => session
            .read(crate::freq::store::all)?
            .iter()
            .map(Stored::label)
            .collect(),
        "LANGUAGE" => Language::ALL
            .map(|language| language.name().to_owned())
            .into(),
        "JOINED" => session
            .read(crate::concat::store::all)?
            .into_iter()
            .map(|joined| joined.name)
            .collect(),
        _ => Vec::new(),
    })
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let (reports, texts) = (
        crate::freq::store::all(db)?.len(),
        crate::concat::store::all(db)?.len(),
    );
    Ok(vec![
        ("frequency reports", reports as i64),
        ("joined texts", texts as i64),
    ])
}

/// How a path is stored as a source, so that it is known again from any folder.
fn full_path(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".into();
    }
    path.canonicalize()
        .unwrap_or_else(|_| path.to_owned())
        .display()
        .to_string()
}

/// A stored source without its folders.
fn short_source(source: &str) -> String {
    let short = |line: &str| {
        Path::new(line)
            .file_name()
            .map_or(line.into(), |name| name.to_string_lossy().into_owned())
    };
    match source.lines().count() {
        0 | 1 => short(source),
        count => crate::names::counted(count, "file"),
    }
}

/// A time stamp that tables show as its day.
fn day(stamp: &str) -> Cell {
    Cell::from(stamp).shown_as(stamp.get(..10).unwrap_or(stamp))
}
