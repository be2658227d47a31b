//! `wordlist`, and importing one.

use clap::Subcommand;

use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::cli::import::{Import, Imported, Importer};
use crate::files::Likeness;
use crate::files::Source;
use crate::report::{Report, row};
use crate::subjects::words::score::{self, Lengths};
use crate::subjects::words::{list_file, sql};

pub struct ListImporter;

impl Importer for ListImporter {
    fn kind(&self) -> &'static str {
        "words"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["wordlist"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        list_file::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_file(import, source)
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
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
    Add(Entries),
    /// Replace all of a list's words
    #[command(after_help = "Example:\n  wordlist set Spelling weird seize")]
    Set(Entries),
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
pub struct Entries {
    /// The list
    #[arg(value_name = "LIST")]
    name: String,
    /// The words
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    match verb {
        Verb::List { filter, period } => list(session, &filter, period),
        Verb::Show { name } => {
            let list = session.read(|db| sql::list(db, &name))?;
            session.show(
                super::word::scores(&list.entries, Lengths::CourseRule, None).titled(list.name),
            )
        }
        Verb::Add(Entries { name, words }) => edit(session, &name, |old| Ok([old, words].concat())),
        Verb::Set(Entries { name, words }) => edit(session, &name, |_| Ok(words)),
        Verb::Rename { list, name } => {
            let name = names::given("word list", &name)?;
            session.transact(&format!("rename word list {list} to {name}"), |tx| {
                sql::rename_list(tx, &sql::list(tx, &list)?, &name)
            })?;
            session.tell(format!("Renamed the word list {list} to {name}."));
            Ok(())
        }
        Verb::Remove { name, words } if words.is_empty() => {
            session.transact(&format!("remove word list {name}"), |tx| {
                sql::remove_list(tx, &sql::list(tx, &name)?)
            })?;
            session.tell(format!("Removed the word list {name}."));
            Ok(())
        }
        Verb::Remove { name, words } => {
            session.read(|db| sql::list(db, &name))?;
            edit(session, &name, |old| {
                words
                    .iter()
                    .try_fold(old, |entries, word| without(entries, word))
            })
        }
    }
}

fn without(entries: Vec<String>, word: &str) -> Result<Vec<String>> {
    let (gone, kept): (Vec<_>, _) = entries
        .into_iter()
        .partition(|entry| names::key(entry) == names::key(word));
    if gone.is_empty() {
        Err(names::suggest(
            Error::new(format!("\"{word}\" is not in the list")),
            word,
            kept,
        ))
    } else {
        Ok(kept)
    }
}

fn edit(
    session: &mut Session,
    name: &str,
    change: impl FnOnce(Vec<String>) -> Result<Vec<String>>,
) -> Result<()> {
    let list = session.transact(&format!("change word list {name}"), |tx| {
        let entries = change(
            sql::find_list(tx, name)?
                .map(|list| list.entries)
                .unwrap_or_default(),
        )?;
        sql::set_list(
            tx,
            name,
            &entries
                .iter()
                .map(|entry| entry.trim().replace(['\n', '\r'], " "))
                .collect::<Vec<_>>(),
        )?;
        sql::list(tx, name)
    })?;
    session.tell(format!(
        "The word list {} has {}.",
        list.name,
        counted(list.entries.len(), "entry")
    ));
    Ok(())
}

fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let lists = session.read(|db| {
        sql::list_names(db)?
            .iter()
            .filter(|name| filter.admits(name))
            .map(|name| sql::list(db, name))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut report = Report::new(["name", "entries", "points", "added"])
        .when_empty("There are no such word lists.");
    for list in lists
        .iter()
        .filter(|list| period.admits(Some(&list.added_at)))
    {
        let points: i64 = list
            .entries
            .iter()
            .map(|entry| score::score(entry, Lengths::CourseRule).points)
            .sum();
        report.push(row![
            &list.name,
            list.entries.len(),
            points,
            list.added_at.get(..10)
        ]);
    }
    session.show(report)
}

fn import_file(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let (name, entries) = (
        import.name_for(source)?,
        list_file::read(source, &mut import.notices)?,
    );
    let mut done = Imported {
        name,
        items: "entries",
        ..Imported::default()
    };
    match sql::find_list(import.tx, &done.name)? {
        None => done.added = entries.len(),
        Some(list) if list.entries == entries => done.unchanged = entries.len(),
        Some(_) => {
            done.changed = import
                .may_replace("word list", &done.name)
                .map(|()| entries.len())?
        }
    }
    sql::set_list(import.tx, &done.name, &entries)?;
    Ok(done)
}
