//! The top-level commands, and what this subject tells the commands that span them all.

use clap::Subcommand;
use rusqlite::Connection;

use super::lexicon::{self, LexiconVerb};
use super::word::{self, WordVerb};
use super::wordlist::{self, WordlistVerb};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Holdings, Subject, sample};
use crate::subjects::words::{lexicons, sql};

pub const SUBJECT: Subject = Subject {
    topic: "words",
    title: "Words",
    has_command: Command::has_subcommand,
    names: stored_names,
    holdings,
    samples: &[sample!("1030 Project 04 01 Words.txt")],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Score, check, define and find words
    #[command(subcommand)]
    Word(WordVerb),
    /// Keep lists of words to score
    #[command(subcommand)]
    Wordlist(WordlistVerb),
    /// Choose which words count
    #[command(subcommand)]
    Lexicon(LexiconVerb),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Word(verb) => word::run(session, verb),
        Command::Wordlist(verb) => wordlist::run(session, verb),
        Command::Lexicon(verb) => lexicon::run(session, verb),
    }
}

fn stored_names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    match value_name {
        "LIST" => session.read(sql::lists::names),
        "LEXICON" => session.read(lexicons::all_names),
        _ => Ok(Vec::new()),
    }
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let lexicons = sql::lexicons::imported(db)?.len() as i64;
    let lists = sql::lists::names(db)?.len() as i64;
    Ok(vec![("word lists", lists), ("lexicons", lexicons)])
}
