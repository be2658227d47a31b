//! `wordlist`.

use clap::Subcommand;

use super::score::score_report;
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Report, row};
use crate::subjects::words::lists::{self, ListEdit};
use crate::subjects::words::model::WordList;
use crate::subjects::words::rules::score::{self, Lengths};
use crate::subjects::words::tiles::TileSet;
use crate::subjects::words::{lexicons, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum WordlistVerb {
    /// List the stored word lists
    #[command(after_help = "Example:\n  wordlist list")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// Show a list with its scores
    #[command(after_help = "Example:\n  wordlist show Spelling")]
    Show {
        /// The list
        #[arg(value_name = "LIST")]
        name: String,
    },
    /// Add words to a list, making it if it is new
    #[command(after_help = "Example:\n  wordlist add Spelling rhythm queue")]
    Add(ListWordsArgs),
    /// Replace all of a list's words
    #[command(after_help = "Example:\n  wordlist set Spelling weird seize")]
    Set(ListWordsArgs),
    /// Give a list another name
    #[command(after_help = "Example:\n  wordlist rename Spelling \"Week 1\"")]
    Rename {
        /// The list
        #[arg(value_name = "LIST")]
        list: String,
        /// Its new name
        name: String,
    },
    /// Remove a list, or some words from it
    #[command(
        after_help = "Examples:\n  wordlist remove Spelling queue\n  wordlist remove Spelling"
    )]
    Remove {
        /// The list
        #[arg(value_name = "LIST")]
        name: String,
        /// The words to take out (default: the whole list goes)
        #[arg(value_name = "WORD")]
        words: Vec<String>,
    },
}

#[derive(clap::Args)]
pub struct ListWordsArgs {
    /// The list
    #[arg(value_name = "LIST")]
    name: String,
    /// The words
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
}

pub fn run(session: &mut Session, verb: WordlistVerb) -> Result<()> {
    match verb {
        WordlistVerb::List { filter, period } => list(session, &filter, period),
        WordlistVerb::Show { name } => show(session, &name),
        WordlistVerb::Add(args) => edit(session, &args.name, ListEdit::Add(args.words)),
        WordlistVerb::Set(args) => edit(session, &args.name, ListEdit::Replace(args.words)),
        WordlistVerb::Rename { list, name } => rename(session, &list, &name),
        WordlistVerb::Remove { name, words } if words.is_empty() => remove(session, &name),
        WordlistVerb::Remove { name, words } => remove_words(session, &name, words),
    }
}

fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let mut report = Report::new(["name", "entries", "points", "added"])
        .when_empty("There are no such word lists.");
    session.read(|db| {
        let tile_set = lexicons::in_use(db)?.tile_set;
        for name in sql::lists::names(db)? {
            if !filter.admits(&name) {
                continue;
            }
            let list = lists::named(db, &name)?;
            if period.admits(Some(&list.added_at)) {
                report.push(summary_row(&list, tile_set));
            }
        }
        Ok(())
    })?;
    session.show(report)
}

fn summary_row(list: &WordList, tile_set: TileSet) -> Vec<Cell> {
    let mut points = 0;
    for entry in &list.entries {
        points += score::of_entry(entry, Lengths::UnderTen, tile_set).points;
    }
    let day = list.added_at.get(.."YYYY-MM-DD".len());
    row![&list.name, list.entries.len(), points, day]
}

fn show(session: &mut Session, name: &str) -> Result<()> {
    let list = session.read(|db| lists::named(db, name))?;
    let tile_set = session.read(lexicons::in_use)?.tile_set;
    let report = score_report(&list.entries, Lengths::UnderTen, tile_set, None);
    session.show(report.titled(list.name))
}

fn edit(session: &mut Session, name: &str, edit: ListEdit) -> Result<()> {
    let description = format!("change word list {name}");
    let list = session.transact(&description, |tx| lists::edit(tx, name, edit))?;
    let count = counted(list.entries.len(), "entry");
    session.tell(format!("The word list {} has {count}.", list.name));
    Ok(())
}

/// Adds the words that a list lacks, making it if it is new.
pub fn save_list(session: &mut Session, name: &str, words: Vec<String>) -> Result<()> {
    if words.is_empty() {
        session.tell("There are no words to save.");
        return Ok(());
    }
    edit(session, name, ListEdit::AddNew(words))
}

fn remove_words(session: &mut Session, name: &str, words: Vec<String>) -> Result<()> {
    // An edit would take an unknown name for a new list.
    session.read(|db| lists::named(db, name))?;
    edit(session, name, ListEdit::Remove(words))
}

fn rename(session: &mut Session, name: &str, new_name: &str) -> Result<()> {
    let new_name = names::given("word list", new_name)?;
    let description = format!("rename word list {name} to {new_name}");
    session.transact(&description, |tx| lists::rename(tx, name, &new_name))?;
    session.tell(format!("Renamed the word list {name} to {new_name}."));
    Ok(())
}

fn remove(session: &mut Session, name: &str) -> Result<()> {
    let description = format!("remove word list {name}");
    session.transact(&description, |tx| lists::remove(tx, name))?;
    session.tell(format!("Removed the word list {name}."));
    Ok(())
}
