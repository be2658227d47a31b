//! Words: the commands.

mod define;
mod lexicon;
mod word;
mod wordlist;

use clap::Subcommand;

pub use define::{short_meaning, wrapped};
pub use lexicon::{LexiconFlag, LexiconImporter};
pub use wordlist::ListImporter;

use super::{lexicon_file, list_file, sql};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::Subject;
use crate::cli::subject::sample;

pub const SUBJECT: Subject = Subject {
    topic: "words",
    title: "Words",
    has_command: Command::has_subcommand,
    names: |session, kind| match kind {
        "LIST" => session.read(sql::list_names),
        "LEXICON" => Ok(session
            .read(sql::lexicons)?
            .into_iter()
            .map(|lexicon| lexicon.name)
            .collect()),
        _ => Ok(Vec::new()),
    },
    holdings: |db| {
        let imported = sql::lexicons(db)?.len() - crate::subjects::words::lexicon::BUILT_IN.len();
        Ok(vec![
            ("word lists", sql::list_names(db)?.len() as i64),
            ("lexicons", imported as i64),
        ])
    },
    samples: &[sample!("1030 Project 04 01 Words.txt")],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Score, check, define and find words
    #[command(subcommand)]
    Word(word::Verb),
    /// Keep lists of words to score
    #[command(subcommand)]
    Wordlist(wordlist::Verb),
    /// Choose which words count
    #[command(subcommand)]
    Lexicon(lexicon::Verb),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// A word list, an entry a line
    #[command(
        alias = "wordlist",
        after_help = "Example:\n  export words Spelling -o spelling.txt"
    )]
    Words {
        /// The list
        #[arg(value_name = "LIST")]
        name: String,
    },
    /// A lexicon with its allowed and banned words applied, a word a line
    #[command(after_help = "Example:\n  export lexicon classroom -o classroom.txt")]
    Lexicon {
        /// The lexicon (default: the one in use)
        #[arg(value_name = "LEXICON")]
        name: Option<String>,
    },
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Word(verb) => word::run(session, verb),
        Command::Wordlist(verb) => wordlist::run(session, verb),
        Command::Lexicon(verb) => lexicon::run(session, verb),
    }
}

pub fn export(session: &mut Session, command: Export) -> Result<()> {
    match command {
        Export::Words { name } => {
            let list = session.read(|db| sql::list(db, &name))?;
            session.write_result(|out| list_file::write(&list.entries, out))
        }
        Export::Lexicon { name } => {
            let words = session.read(|db| sql::words(db, &sql::lexicon(db, name.as_deref())?))?;
            session.write_result(|out| lexicon_file::write(&words, out))
        }
    }
}
