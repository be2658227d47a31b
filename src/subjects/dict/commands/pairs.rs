//! `dict lookup` and `dict show`: tables of pairs.

use rusqlite::Connection;

use super::flags::{DictionaryFlags, direction};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::model::Pair;
use crate::subjects::dict::{library, starter};

#[derive(clap::Args)]
pub struct DictLookupArgs {
    /// A word or a phrase
    #[arg(value_name = "WORD", required = true)]
    word: Vec<String>,
    #[command(flatten)]
    flags: DictionaryFlags,
}

#[derive(clap::Args)]
pub struct DictShowArgs {
    /// Which one (default: the first in use)
    #[arg(value_name = "DICT")]
    dictionary: Option<String>,
    #[command(flatten)]
    filter: NameFilter,
}

pub fn look_up(session: &mut Session, args: &DictLookupArgs) -> Result<()> {
    let word = names::tidy(&args.word.join(" "));
    let report = session.read(|db| translations_report(db, &word, &args.flags))?;
    session.show(report)
}

fn translations_report(db: &Connection, word: &str, flags: &DictionaryFlags) -> Result<Report> {
    let search = flags.search(db)?;
    let all_found = search.look_up(db, word)?;
    if all_found.is_empty() {
        return Err(not_found(db, word, flags, &search)?);
    }

    let mut columns = pair_columns();
    if flags.dictionaries(db)?.len() > 1 {
        columns.push(Column::new("dictionary").if_filled());
    } else {
        columns.push(Column::new("dictionary").for_programs());
    }

    let mut report = Report::new(columns);
    for found in all_found {
        let dictionary = search.dictionary_of(&found);
        let mut row = pair_row(found.pair);
        row.push(Cell::from(&dictionary.name));
        report.push(row);
    }
    Ok(report)
}

/// The refusal for a word that the search lacks, with a hint if there is one to give.
fn not_found(
    db: &Connection,
    word: &str,
    flags: &DictionaryFlags,
    search: &DictionarySearch,
) -> Result<Error> {
    let error = Error::new(format!("\"{word}\" is not in {}", flags.listed(db, "or")?));

    let other_way = direction(flags.reverse).opposite();
    let other_side = DictionarySearch::new(db, &flags.dictionaries(db)?, other_way)?;
    if !other_side.look_up(db, word)?.is_empty() {
        let remedy = if flags.reverse { "leave out" } else { "add" };
        return Ok(error.hint(format!("it is on the other side: {remedy} --reverse")));
    }

    let near_words = search.near_words(db, word)?;
    if near_words.is_empty() {
        return Ok(error);
    }
    let quoted: Vec<String> = near_words
        .iter()
        .map(|near| format!("\"{near}\""))
        .collect();
    Ok(error.hint(format!("did you mean {}?", names::listed(&quoted, "or"))))
}

pub fn show(session: &mut Session, args: &DictShowArgs) -> Result<()> {
    let dictionary =
        session.read(|db| library::named_or_first_in_use(db, args.dictionary.as_deref()))?;
    let no_words = format!("There are no such words in {}.", dictionary.name);
    let mut report = Report::new(pair_columns()).when_empty(no_words);
    if dictionary.has_built_in_words {
        report.note(starter::ABOUT);
    }
    let mut report = session.long_report(report);
    session.read(|db| {
        library::each_word(db, &dictionary, |pairs| {
            for pair in pairs {
                if args.filter.admits(&pair.word.text) {
                    report.push(pair_row(pair.clone()))?;
                }
            }
            Ok(())
        })
    })?;
    session.show_long(report)
}

fn pair_columns() -> Vec<Column> {
    vec![
        Column::new("word"),
        Column::new("translation"),
        note_column("word_note"),
        note_column("translation_note"),
    ]
}

fn note_column(key: &str) -> Column {
    Column::new(key).if_filled().toned(Tone::Faint)
}

fn pair_row(Pair { word, translation }: Pair) -> Vec<Cell> {
    let translation_cell = if translation.priority.pinned {
        let shown = format!("{} (pinned)", translation.text);
        Cell::from(translation.text).shown_as(shown)
    } else {
        Cell::from(translation.text)
    };
    row![
        word.text,
        translation_cell,
        null_if_empty(word.note),
        null_if_empty(translation.note)
    ]
}

pub fn null_if_empty(text: String) -> Cell {
    if text.is_empty() {
        Cell::Null
    } else {
        Cell::from(text)
    }
}
