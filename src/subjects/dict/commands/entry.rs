//! `dict entry` and `dict prefer`: changing one word.

use rusqlite::Connection;

use super::flags::direction;
use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
use crate::subjects::dict::edit::{Addition, EntryEditor};
use crate::subjects::dict::library;
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::model::Direction;

#[derive(clap::Args)]
struct WordArgs {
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
pub struct EntryPairArgs {
    #[command(flatten)]
    target: WordArgs,
    /// Its translation; notes go in brackets
    translation: String,
}

#[derive(clap::Args)]
pub struct EntryRemoveArgs {
    #[command(flatten)]
    target: WordArgs,
    /// The translation to remove (default: all of them)
    translation: Option<String>,
}

#[derive(clap::Args)]
pub struct DictPreferArgs {
    #[command(flatten)]
    target: WordArgs,
    /// One of its translations
    #[arg(required_unless_present = "clear")]
    translation: Option<String>,
    /// Take the word's pin out
    #[arg(long, conflicts_with = "translation")]
    clear: bool,
}

pub fn add(session: &mut Session, args: &EntryPairArgs) -> Result<()> {
    let (addition, dictionary) = edit(session, "add", &args.target, |editor| {
        editor.add(&args.translation)
    })?;
    let pair = format!("{} = {}", args.target.word, args.translation);
    session.tell(match addition {
        Addition::Added => format!("Added {pair} to {dictionary}."),
        Addition::AlreadyThere => format!("{pair} is already in {dictionary}."),
    });
    Ok(())
}

pub fn set(session: &mut Session, args: &EntryPairArgs) -> Result<()> {
    let translation = &args.translation;
    let ((), dictionary) = edit(session, "set", &args.target, |editor| {
        editor.set(translation)
    })?;
    let word = &args.target.word;
    session.tell(format!("Set {word} = {translation} in {dictionary}."));
    Ok(())
}

pub fn remove(session: &mut Session, args: EntryRemoveArgs) -> Result<()> {
    let target = session.read(|db| in_its_own_dictionary(db, args.target))?;
    let (count, dictionary) = edit(session, "remove", &target, |editor| {
        editor.remove(args.translation.as_deref())
    })?;
    let removed = counted(count, "translation");
    let word = target.word;
    session.tell(format!(
        "Removed {removed} of \"{word}\" from {dictionary}."
    ));
    Ok(())
}

pub fn prefer(session: &mut Session, args: DictPreferArgs) -> Result<()> {
    let target = session.read(|db| in_its_own_dictionary(db, args.target))?;
    let verb = if args.clear {
        "unpin the translation of"
    } else {
        "pin a translation of"
    };
    let ((), dictionary) = edit(session, verb, &target, |editor| {
        editor.prefer(args.translation.as_deref())
    })?;

    let word = target.word;
    session.tell(match args.translation {
        Some(pinned) => format!("In {dictionary}, \"{word}\" is now translated as \"{pinned}\"."),
        None => format!("In {dictionary}, \"{word}\" has no pinned translation now."),
    });
    Ok(())
}

/// Unless a dictionary was named, names the one in use that translates the word, if any does.
fn in_its_own_dictionary(db: &Connection, mut target: WordArgs) -> Result<WordArgs> {
    if target.dictionary.is_some() {
        return Ok(target);
    }
    let search = DictionarySearch::new(db, &library::in_use(db)?, direction(target.reverse))?;
    if let Some(found) = search.look_up(db, &target.word)?.first() {
        target.dictionary = Some(search.dictionary_of(found).name.clone());
        target.reverse = search.direction_of(found) == Direction::Reverse;
    }
    Ok(target)
}

/// Makes one change, and returns its outcome with the dictionary's name. `verb` is for the log.
fn edit<T>(
    session: &mut Session,
    verb: &str,
    target: &WordArgs,
    change: impl FnOnce(EntryEditor<'_>) -> Result<T>,
) -> Result<(T, String)> {
    let (outcome, dictionary) = session.transact("", |tx| {
        let dictionary = library::named_or_first_in_use(tx, target.dictionary.as_deref())?;
        tx.describe(format!("{verb} \"{}\" in {}", target.word, dictionary.name));
        let editor = EntryEditor::open(tx, &dictionary, direction(target.reverse), &target.word)?;
        Ok((change(editor)?, dictionary))
    })?;
    if dictionary.is_built_in() {
        let name = &dictionary.name;
        session.tell(format!("Made your own copy of the built-in {name}."));
    }
    Ok((outcome, dictionary.name))
}
