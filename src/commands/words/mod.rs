//! Words: the commands.

mod define;
mod lexicon;
mod word;
mod wordlist;

use clap::Subcommand;

pub(super) use define::{short_meaning, wrapped};
pub(super) use lexicon::LexiconFlag;

use super::Session;
use super::subject::Subject;
use crate::error::Result;
use crate::words::{lexicon_file, list_file, store};

pub const SUBJECT: Subject = Subject {
    topic: "words",
    title: "Words",
    has_command: Command::has_subcommand,
    importers: &[wordlist::IMPORTER, lexicon::IMPORTER],
    names: |session, kind| match kind {
        "LIST" => session.read(store::list_names),
        "LEXICON" => Ok(session
            .read(store::lexicons)?
            .into_iter()
            .map(|lexicon| lexicon.name)
            .collect()),
        _ => Ok(Vec::new()),
    },
    holdings: |db| {
        let imported = store::lexicons(db)?.len() - crate::words::lexicon::BUILT_IN.len();
        Ok(vec![
            ("word lists", store::list_names(db)?.len() as i64),
            ("lexicons", imported as i64),
        ])
    },
    samples: &[(
        "1030 Project 04 01 Words.txt",
        include_str!("../../../data/samples/1030 Project 04 01 Words.txt"),
    )],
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
            let list = session.read(|db| store::list(db, &name))?;
            session.write_result(|out| list_file::write(&list.entries, out))
        }
        Export::Lexicon { name } => {
            let words =
                session.read(|db| store::words(db, &store::lexicon(db, name.as_deref())?))?;
            session.write_result(|out| lexicon_file::write(&words, out))
        }
    }
}
