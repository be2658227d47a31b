//! `dict entry` and `dict prefer`: one word at a time.

use clap::Subcommand;

use super::{direction, one};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
use crate::subjects::dict::edit::Entry;
use crate::subjects::dict::{Shelf, library};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Add a word, or another translation of one
    #[command(
        after_help = "Examples:\n  dict entry add over sobre\n  dict entry add \"ice cream\" \"helado {m}\""
    )]
    Add {
        #[command(flatten)]
        target: Target,
        /// Its translation; notes go in brackets
        translation: String,
    },
    /// Replace a word's translations with one
    #[command(after_help = "Example:\n  dict entry set that ese")]
    Set {
        #[command(flatten)]
        target: Target,
        /// Its translation; notes go in brackets
        translation: String,
    },
    /// Remove a word, or one of its translations
    #[command(after_help = "Examples:\n  dict entry remove crazy\n  dict entry remove that este")]
    Remove {
        #[command(flatten)]
        target: Target,
        /// The translation to remove (default: all of them)
        translation: Option<String>,
    },
}

#[derive(Clone, clap::Args)]
pub struct Target {
    /// A word, or a phrase in quotes
    word: String,
    /// The dictionary to change, if not one in use
    #[arg(long = "dict", value_name = "DICT")]
    dictionary: Option<String>,
    /// The word is on the translations' side
    #[arg(long, short)]
    reverse: bool,
}

#[derive(clap::Args)]
pub struct Preference {
    #[command(flatten)]
    target: Target,
    /// One of its translations
    #[arg(required_unless_present = "clear")]
    translation: Option<String>,
    /// Take the word's pin out
    #[arg(long, conflicts_with = "translation")]
    clear: bool,
}

/// Makes one change to an entry, and returns its outcome with the dictionary's name.
fn change<T>(
    session: &mut Session,
    verb: &str,
    target: &Target,
    work: impl FnOnce(Entry<'_>) -> Result<T>,
) -> Result<(T, String)> {
    let (outcome, dictionary) = session.transact("", |tx| {
        let dictionary = one(tx, target.dictionary.as_ref())?;
        tx.describe(format!("{verb} \"{}\" in {}", target.word, dictionary.name));
        Ok((
            work(Entry::open(
                tx,
                &dictionary,
                direction(target.reverse),
                &target.word,
            )?)?,
            dictionary,
        ))
    })?;
    if dictionary.is_built_in() {
        session.tell(format!(
            "Made your own copy of the built-in {}.",
            dictionary.name
        ));
    }
    Ok((outcome, dictionary.name))
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    let confirmation = match verb {
        Verb::Add {
            target,
            translation,
        } => match change(session, "add", &target, |entry| entry.add(&translation))? {
            (true, name) => format!("Added {} = {translation} to {name}.", target.word),
            (false, name) => format!("{} = {translation} is already in {name}.", target.word),
        },
        Verb::Set {
            target,
            translation,
        } => {
            let ((), name) = change(session, "set", &target, |entry| entry.set(&translation))?;
            format!("Set {} = {translation} in {name}.", target.word)
        }
        Verb::Remove {
            target,
            translation,
        } => {
            let target = where_it_is(session, &target)?;
            let (count, name) = change(session, "remove", &target, |entry| {
                entry.remove(translation.as_deref())
            })?;
            format!(
                "Removed {} of \"{}\" from {name}.",
                counted(count, "translation"),
                target.word
            )
        }
    };
    session.tell(confirmation);
    Ok(())
}

/// Unless a dictionary was named, names the one in use that translates the word.
fn where_it_is(session: &mut Session, target: &Target) -> Result<Target> {
    let holder = session.read(|db| {
        let shelf = Shelf::new(db, library::in_use(db)?, direction(target.reverse))?;
        Ok(shelf
            .look_up(db, &target.word)?
            .first()
            .map(|found| shelf.dictionary(found.volume).name.clone()))
    })?;
    Ok(Target {
        dictionary: target.dictionary.clone().or(holder),
        ..target.clone()
    })
}

pub fn prefer(session: &mut Session, preference: &Preference) -> Result<()> {
    let (target, translation) = (
        where_it_is(session, &preference.target)?,
        preference.translation.as_deref(),
    );
    let verb = if preference.clear {
        "unpin the translation of"
    } else {
        "pin a translation of"
    };
    let ((), name) = change(session, verb, &target, |entry| entry.prefer(translation))?;
    session.tell(match translation {
        Some(translation) => format!(
            "In {name}, \"{}\" is now translated as \"{translation}\".",
            target.word
        ),
        None => format!(
            "In {name}, \"{}\" has no pinned translation now.",
            target.word
        ),
    });
    Ok(())
}
