//! `dict list`, `use`, `languages`, `add`, `rename` and `remove`: the dictionaries as wholes.

use rusqlite::Connection;

use super::flags::parse_language;
use super::pairs::null_if_empty;
use crate::base::error::{Notices, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{Dictionary, DictionarySummary, Languages};
use crate::subjects::dict::{library, starter};

const LIST_COLUMNS: [&str; 8] = [
    "name",
    "pairs",
    "in_use",
    "precedence",
    "added",
    "about",
    "from",
    "to",
];

#[derive(clap::Args)]
pub struct DictListArgs {
    /// List the built-in one instead
    #[arg(long)]
    builtin: bool,
    #[command(flatten)]
    filter: NameFilter,
    #[command(flatten)]
    period: Period,
}

#[derive(clap::Args)]
pub struct DictLanguagesArgs {
    /// Which one
    #[arg(value_name = "DICT")]
    dictionary: String,
    /// The language of its words, as a name or a code
    #[arg(value_parser = parse_language)]
    words: Language,
    /// The language of their translations
    #[arg(value_parser = parse_language)]
    translations: Language,
}

pub fn list(session: &mut Session, args: &DictListArgs) -> Result<()> {
    let report = session.read(|db| list_report(db, args))?;
    session.show(report)
}

fn list_report(db: &Connection, args: &DictListArgs) -> Result<Report> {
    let dictionaries = if args.builtin {
        vec![starter::dictionary()]
    } else {
        library::stored(db)?
    };
    let when_empty = if dictionaries.is_empty() {
        "There are no dictionaries of yours yet, so the built-in starter is used."
    } else {
        "No dictionary fits."
    };
    let mut report = Report::new(LIST_COLUMNS)
        .with("precedence", Column::for_programs)
        .with("added", Column::if_filled)
        .with("about", Column::if_filled)
        .with("from", Column::if_filled)
        .with("to", Column::if_filled)
        .when_empty(when_empty);

    let in_use = library::in_use(db)?;
    for dictionary in &dictionaries {
        if !args.filter.admits(&dictionary.name) {
            continue;
        }
        let summary = library::summary(db, dictionary)?;
        if args.period.admits(summary.added_at.as_deref()) {
            let languages = library::languages(db, dictionary)?;
            report.push(list_row(dictionary, summary, languages, &in_use));
        }
    }
    Ok(report)
}

fn list_row(
    dictionary: &Dictionary,
    summary: DictionarySummary,
    languages: Languages,
    in_use: &[Dictionary],
) -> Vec<Cell> {
    let index = in_use.iter().position(|used| used == dictionary);
    let precedence = index.map(|index| index + 1);
    let shown_use = match precedence {
        Some(place) if in_use.len() > 1 => format!("{place} of {}", in_use.len()),
        Some(_) => "yes".into(),
        None => String::new(),
    };
    let added_at = summary.added_at.as_deref();
    let added_on = added_at.and_then(|stamp| stamp.get(.."YYYY-MM-DD".len()));
    row![
        &dictionary.name,
        Cell::from(summary.pair_count).shown_as(names::grouped(summary.pair_count)),
        Cell::from(precedence.is_some()).shown_as(shown_use),
        precedence,
        added_on,
        null_if_empty(summary.about),
        languages.word.map(Language::name),
        languages.translation.map(Language::name)
    ]
}

pub fn use_only(session: &mut Session, names: &[String]) -> Result<()> {
    let in_order = session.transact("", |tx| {
        let dictionaries = library::named_or_in_use(tx, names)?;
        library::use_only(tx, &dictionaries)?;

        let names: Vec<String> = dictionaries.into_iter().map(|used| used.name).collect();
        let in_order = names.join(", then ");
        tx.describe(format!("translate with {in_order}"));
        Ok(in_order)
    })?;
    session.tell(format!("Now translating with {in_order}."));
    let notices = session.read(language_notices)?;
    session.notify(notices);
    Ok(())
}

/// Says which of the dictionaries in use are turned round, and which have other languages.
fn language_notices(db: &Connection) -> Result<Notices> {
    let mut notices = Notices::default();
    let mut first = None;
    for dictionary in library::in_use(db)? {
        let languages = library::languages(db, &dictionary)?;
        let (Some(from), Some(to)) = (languages.word, languages.translation) else {
            continue;
        };
        let name = dictionary.name;
        let (first_name, usual) = first.get_or_insert((name.clone(), languages));
        if !languages.is_same_pair(*usual) {
            notices.warn(format!("{name} is {from} to {to}, unlike {first_name}"));
        } else if languages != *usual {
            notices.note(format!(
                "{name} will be read from {to} to {from}, as {first_name} is"
            ));
        }
    }
    Ok(notices)
}

pub fn set_languages(session: &mut Session, args: &DictLanguagesArgs) -> Result<()> {
    let languages = Languages {
        word: Some(args.words),
        translation: Some(args.translations),
    };
    let description = format!("set the languages of {}", args.dictionary);
    let name = session.transact(&description, |tx| {
        let dictionary = library::named(tx, &args.dictionary)?;
        library::set_languages(tx, &dictionary, languages)?;
        Ok(dictionary.name)
    })?;
    session.tell(format!(
        "{name} goes from {} to {}.",
        args.words, args.translations
    ));
    Ok(())
}

pub fn add(session: &mut Session, name: &str) -> Result<()> {
    let name = names::given("dictionary", name)?;
    let description = format!("add dictionary {name}");
    session.transact(&description, |tx| library::create(tx, &name))?;
    session.tell(format!("Added the dictionary {name}."));
    Ok(())
}

pub fn rename(session: &mut Session, name: &str, new_name: &str) -> Result<()> {
    let new_name = names::given("dictionary", new_name)?;
    let description = format!("rename dictionary {name} to {new_name}");
    let old_name = session.transact(&description, |tx| {
        let dictionary = library::named(tx, name)?;
        library::rename(tx, &dictionary, &new_name)?;
        Ok(dictionary.name)
    })?;
    session.tell(format!("Renamed the dictionary {old_name} to {new_name}."));
    Ok(())
}

pub fn remove(session: &mut Session, name: &str) -> Result<()> {
    let (name, pair_count) = session.transact(&format!("remove dictionary {name}"), |tx| {
        let dictionary = library::named(tx, name)?;
        let pair_count = library::summary(tx, &dictionary)?.pair_count;
        library::remove(tx, &dictionary)?;
        Ok((dictionary.name, pair_count))
    })?;
    let pairs = counted(pair_count, "pair");
    session.tell(format!("Removed the dictionary {name} and its {pairs}."));
    Ok(())
}
