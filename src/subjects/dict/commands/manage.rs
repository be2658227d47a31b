//! `dict`: looking words up, and the dictionaries as wholes.

use clap::Subcommand;
use rusqlite::Connection;

use super::{Choice, entry, listed, one, translate};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::dict::{Dictionary, Pair, Shelf, library};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Show a word's translations, the preferred one first
    #[command(after_help = "Examples:\n  dict lookup fox\n  dict lookup zorro --reverse")]
    Lookup {
        /// A word or a phrase
        #[arg(value_name = "WORD", required = true)]
        word: Vec<String>,
        #[command(flatten)]
        choice: Choice,
    },
    /// List the dictionaries
    #[command(after_help = "Examples:\n  dict list\n  dict list --builtin")]
    List {
        /// List the built-in one instead
        #[arg(long)]
        builtin: bool,
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// Show a dictionary's words and translations
    #[command(after_help = "Examples:\n  dict show engSpan\n  dict show starter sun*")]
    Show {
        /// Which one (default: the first in use)
        #[arg(value_name = "DICT")]
        dictionary: Option<String>,
        #[command(flatten)]
        filter: NameFilter,
    },
    /// Choose the dictionaries that translate; an earlier one overrides a later
    #[command(after_help = "Examples:\n  dict use engSpan\n  dict use engSpan starter")]
    Use {
        /// One or more, in order of precedence
        #[arg(value_name = "DICT", required = true)]
        names: Vec<String>,
    },
    /// Pin the translation of a word that is to be used
    #[command(
        after_help = "Examples:\n  dict prefer car carro --dict starter\n  dict prefer car --clear"
    )]
    Prefer(entry::Preference),
    /// Show how much of a text is known, and its unknown words by frequency
    #[command(
        after_help = "Examples:\n  dict missing story.txt\n  dict missing story.txt -o new-words.csv"
    )]
    Missing(translate::MissingArgs),
    /// Add, change or remove a word
    #[command(subcommand)]
    Entry(entry::Verb),
    /// Start an empty dictionary
    #[command(after_help = "Example:\n  dict add unit3")]
    Add {
        /// What to call it
        name: String,
    },
    /// Give a dictionary another name
    #[command(after_help = "Example:\n  dict rename engSpan spanish")]
    Rename {
        /// Which one
        #[arg(value_name = "DICT")]
        dictionary: String,
        /// What to call it
        name: String,
    },
    /// Remove a dictionary
    #[command(after_help = "Example:\n  dict remove engSpan")]
    Remove {
        /// Which one
        #[arg(value_name = "DICT")]
        dictionary: String,
    },
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    match verb {
        Verb::Lookup { word, choice } => look_up(session, &names::tidy(&word.join(" ")), &choice),
        Verb::List {
            builtin,
            filter,
            period,
        } => {
            let all = if builtin {
                vec![Dictionary::built_in()]
            } else {
                session.read(library::all)?
            };
            list(session, all, &filter, period)
        }
        Verb::Show { dictionary, filter } => show(session, dictionary.as_ref(), &filter),
        Verb::Use { names } => use_only(session, &names),
        Verb::Prefer(preference) => entry::prefer(session, &preference),
        Verb::Missing(args) => translate::missing(session, &args),
        Verb::Entry(verb) => entry::run(session, verb),
        Verb::Add { name } => add(session, &names::given("dictionary", &name)?),
        Verb::Rename { dictionary, name } => {
            rename(session, &dictionary, &names::given("dictionary", &name)?)
        }
        Verb::Remove { dictionary } => remove(session, &dictionary),
    }
}

fn pairs_report(more: &[&str]) -> Report {
    let note = |column: Column| column.if_filled().toned(Tone::Faint);
    Report::new(
        ["word", "translation", "word_note", "translation_note"]
            .iter()
            .chain(more)
            .copied(),
    )
    .with("word_note", note)
    .with("translation_note", note)
}

fn pair_row(Pair { word, translation }: Pair) -> Vec<Cell> {
    let filled = |note: String| Some(note).filter(|note| !note.is_empty());
    let pinned = translation
        .standing
        .pinned
        .then(|| format!("{} (pinned)", translation.text));
    let answer = Cell::from(translation.text);
    row![
        word.text,
        pinned.into_iter().fold(answer, Cell::shown_as),
        filled(word.note),
        filled(translation.note)
    ]
}

fn look_up(session: &mut Session, word: &str, choice: &Choice) -> Result<()> {
    let report = session.read(|db| {
        let shelf = choice.shelf(db)?;
        let found = shelf.look_up(db, word)?;
        if found.is_empty() {
            return Err(not_found(db, word, choice, &shelf)?);
        }
        let names_dictionaries = if choice.dictionaries(db)?.len() > 1 {
            Column::if_filled
        } else {
            Column::for_programs
        };
        let mut report = pairs_report(&["dictionary"]).with("dictionary", names_dictionaries);
        report.extend(found.into_iter().map(|found| {
            [
                pair_row(found.pair),
                row![&shelf.dictionary(found.volume).name],
            ]
            .concat()
        }));
        Ok(report)
    })?;
    session.show(report)
}

fn not_found(db: &Connection, word: &str, choice: &Choice, shelf: &Shelf) -> Result<Error> {
    let dictionaries = choice.dictionaries(db)?;
    let mut error = Error::new(format!(
        "\"{word}\" is not in {}",
        listed(&dictionaries, "or")
    ));
    if !Shelf::new(db, dictionaries, choice.direction().opposite())?
        .look_up(db, word)?
        .is_empty()
    {
        return Ok(error.hint(format!(
            "it is on the other side: {} --reverse",
            if choice.reverse { "leave out" } else { "add" }
        )));
    }
    let near: Vec<String> = shelf
        .near(db, word)?
        .iter()
        .map(|word| format!("\"{word}\""))
        .collect();
    if !near.is_empty() {
        error = error.hint(format!("did you mean {}?", names::listed(&near, "or")));
    }
    Ok(error)
}

fn list(
    session: &mut Session,
    dictionaries: Vec<Dictionary>,
    filter: &NameFilter,
    period: Period,
) -> Result<()> {
    let mut report = Report::new(["name", "pairs", "in_use", "precedence", "added", "about"])
        .with("precedence", Column::for_programs)
        .with("added", Column::if_filled)
        .with("about", Column::if_filled)
        .when_empty(if dictionaries.is_empty() {
            "There are no dictionaries of yours yet, so the built-in starter is used."
        } else {
            "No dictionary fits."
        });
    session.read(|db| {
        let in_use = library::in_use(db)?;
        for dictionary in dictionaries
            .iter()
            .filter(|dictionary| filter.admits(&dictionary.name))
        {
            let summary = dictionary.summary(db)?;
            let precedence = in_use
                .iter()
                .position(|used| used == dictionary)
                .map(|place| place + 1);
            let shown = match precedence {
                Some(place) if in_use.len() > 1 => format!("{place} of {}", in_use.len()),
                Some(_) => "yes".into(),
                None => String::new(),
            };
            if period.admits(summary.added_at.as_deref()) {
                let added = summary
                    .added_at
                    .as_deref()
                    .and_then(|stamp| stamp.get(..10));
                let pairs = Cell::from(summary.pairs).shown_as(names::grouped(summary.pairs));
                let about = Some(summary.about).filter(|about| !about.is_empty());
                report.push(row![
                    &dictionary.name,
                    pairs,
                    Cell::from(precedence.is_some()).shown_as(shown),
                    precedence,
                    added,
                    about
                ]);
            }
        }
        Ok(())
    })?;
    session.show(report)
}

fn show(session: &mut Session, name: Option<&String>, filter: &NameFilter) -> Result<()> {
    let (dictionary, pairs) = session.read(|db| {
        let dictionary = one(db, name)?;
        dictionary
            .pairs(db, |pair| filter.admits(pair.word.text))
            .map(|pairs| (dictionary, pairs))
    })?;
    let mut report =
        pairs_report(&[]).when_empty(format!("There are no such words in {}.", dictionary.name));
    report.extend(library::by_word(pairs).into_iter().map(pair_row));
    if dictionary.is_built_in() {
        report.note(session.read(|db| dictionary.summary(db))?.about);
    }
    session.show(report)
}

fn use_only(session: &mut Session, names: &[String]) -> Result<()> {
    let chosen = session.transact("", |tx| {
        let chosen = library::chosen(tx, names)?;
        library::use_only(tx, &chosen)?;
        let names = chosen
            .iter()
            .map(|dictionary| &*dictionary.name)
            .collect::<Vec<_>>()
            .join(", then ");
        tx.describe(format!("translate with {names}"));
        Ok(names)
    })?;
    session.tell(format!("Now translating with {chosen}."));
    Ok(())
}

fn add(session: &mut Session, name: &str) -> Result<()> {
    session.transact(&format!("add dictionary {name}"), |tx| {
        library::create(tx, name)
    })?;
    session.tell(format!("Added the dictionary {name}."));
    Ok(())
}

fn rename(session: &mut Session, old: &str, name: &str) -> Result<()> {
    let old = session.transact(&format!("rename dictionary {old} to {name}"), |tx| {
        let dictionary = library::named(tx, old)?;
        library::rename(tx, &dictionary, name).map(|()| dictionary.name)
    })?;
    session.tell(format!("Renamed the dictionary {old} to {name}."));
    Ok(())
}

fn remove(session: &mut Session, name: &str) -> Result<()> {
    let (name, pairs) = session.transact(&format!("remove dictionary {name}"), |tx| {
        let dictionary = library::named(tx, name)?;
        let pairs = dictionary.summary(tx)?.pairs;
        library::remove(tx, &dictionary).map(|()| (dictionary.name, pairs))
    })?;
    session.tell(format!(
        "Removed the dictionary {name} and its {}.",
        counted(pairs, "pair")
    ));
    Ok(())
}
