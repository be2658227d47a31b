//! Dictionaries: the commands.

mod entry;
mod files;
mod manage;
mod translate;

use clap::Subcommand;
use rusqlite::Connection;

pub use files::{DictImporter, Export, export};

use super::{Dictionary, Direction, Shelf, library};
use crate::base::error::Result;
use crate::base::names;
use crate::cli::Session;
use crate::cli::subject::sample;
use crate::cli::subject::{Holdings, Subject};

pub const SUBJECT: Subject = Subject {
    topic: "dictionaries",
    title: "Dictionaries",
    has_command: Command::has_subcommand,
    names: |session, kind| {
        if kind == "DICT" {
            session.read(library::every_name)
        } else {
            Ok(Vec::new())
        }
    },
    holdings,
    faults: library::faults,
    samples: &[sample!("engSpan.txt")],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Translate a line or a file, word for word
    #[command(
        after_help = "Examples:\n  translate the fox jumps up\n  translate --file story.txt -o cuento.txt"
    )]
    Translate(translate::TranslateArgs),
    /// Translate each line that you type, word for word
    #[command(after_help = "Examples:\n  translator\n  translator engSpan.txt")]
    Translator(translate::DialogArgs),
    /// Look words up, and keep dictionaries
    #[command(subcommand, alias = "dictionary")]
    Dict(manage::Verb),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Translate(args) => translate::translate(session, args),
        Command::Translator(args) => translate::dialog(session, args),
        Command::Dict(verb) => manage::run(session, verb),
    }
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let all = library::all(db)?;
    let pairs = all
        .iter()
        .map(|dictionary| Ok(dictionary.summary(db)?.pairs))
        .sum::<Result<i64>>()?;
    Ok(vec![
        ("dictionaries", all.len() as i64),
        ("word pairs", pairs),
    ])
}

// Which dictionaries a command works with, and which way round.
#[derive(Clone, Default, clap::Args)]
pub struct Choice {
    /// Use this dictionary, not those in use; repeat it for several
    #[arg(long = "dict", value_name = "DICT")]
    names: Vec<String>,
    /// Go from the translations to the words
    #[arg(long, short)]
    reverse: bool,
}

fn direction(reverse: bool) -> Direction {
    if reverse {
        Direction::Reverse
    } else {
        Direction::Forward
    }
}

impl Choice {
    fn direction(&self) -> Direction {
        direction(self.reverse)
    }

    fn dictionaries(&self, db: &Connection) -> Result<Vec<Dictionary>> {
        library::chosen(db, &self.names)
    }

    fn shelf(&self, db: &Connection) -> Result<Shelf> {
        Shelf::new(db, self.dictionaries(db)?, self.direction())
    }
}

/// The one that is named, or else the first in use.
fn one(db: &Connection, name: Option<&String>) -> Result<Dictionary> {
    Ok(library::chosen(db, name.map_or(&[], std::slice::from_ref))?.swap_remove(0))
}

fn listed(dictionaries: &[Dictionary], conjunction: &str) -> String {
    names::listed(
        &dictionaries
            .iter()
            .map(|dictionary| &dictionary.name)
            .collect::<Vec<_>>(),
        conjunction,
    )
}
