//! `dict vocab`

use std::path::PathBuf;

use rusqlite::Connection;

use super::flags::DictionaryFlags;
use super::pairs::null_if_empty;
use super::text::whole_text;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::stream;
use crate::report::{Column, Report, Tone, row};
use crate::subjects::dict::import::{self, IfNameTaken, StoreOutcome};
use crate::subjects::dict::lesson::{self, VocabularyWord};
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::model::{Dictionary, Direction, Gender, Languages};
use crate::subjects::dict::rules::forms::PartOfSpeech;
use crate::subjects::dict::translate::Translator;
use crate::subjects::dict::{library, starter};

#[derive(clap::Args)]
pub struct DictVocabArgs {
    /// The text; - is standard input
    #[arg(value_name = "FILE")]
    text: PathBuf,
    /// Leave out the words of a dictionary that the class knows; repeat it for several
    #[arg(long, value_name = "DICT")]
    known: Vec<String>,
    /// Leave out the built-in dictionary's articles, pronouns, prepositions and the like
    #[arg(long)]
    no_grammar: bool,
    /// Store the list as a dictionary of this name
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Replace what is stored under that name
    #[arg(long, requires = "save")]
    replace: bool,
    #[command(flatten)]
    flags: DictionaryFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn vocabulary(session: &mut Session, args: &DictVocabArgs) -> Result<()> {
    let blocks = stream(&args.text, &args.reading.reading(), session.ledger())?;
    let text = whole_text(blocks)?;
    let (mut words, languages) = session.read(|db| words_of(db, args, &text))?;
    if args.no_grammar {
        words.retain(|word| word.headword.part != Some(PartOfSpeech::Grammar));
    }
    if let Some(name) = &args.save {
        words.truncate(session.row_limit().unwrap_or(usize::MAX));
        save(session, name, args.replace, &words, languages)?;
    }
    session.show(report_of(words))
}

fn words_of(
    db: &Connection,
    args: &DictVocabArgs,
    text: &str,
) -> Result<(Vec<VocabularyWord>, Languages)> {
    let dictionaries = dictionaries_for_meanings(db, &args.flags)?;
    let mut direction = Direction::Reverse;
    let mut search = DictionarySearch::new(db, &dictionaries, direction)?;
    if !args.flags.reverse {
        let forward = DictionarySearch::new(db, &dictionaries, Direction::Forward)?;
        let known_forward = lesson::count_known_words(db, &forward, text)?;
        if known_forward >= lesson::count_known_words(db, &search, text)? {
            direction = Direction::Forward;
            search = forward;
        }
    }

    let languages = search.languages();
    let mut known = Vec::new();
    for name in &args.known {
        known.push(library::named(db, name)?);
    }
    let mut known = DictionarySearch::matching(db, &known, direction, languages)?;
    known.load_small_dictionaries(db)?;
    let words = lesson::vocabulary_of(db, &mut Translator::new(search), &known, text)?;
    Ok((words, languages))
}

/// A class's own list lacks the new words, so the built-in dictionary follows those in use if it
/// has their languages.
fn dictionaries_for_meanings(db: &Connection, flags: &DictionaryFlags) -> Result<Vec<Dictionary>> {
    let mut dictionaries = flags.dictionaries(db)?;
    if !flags.names.is_empty() || dictionaries.iter().any(|each| each.has_built_in_words) {
        return Ok(dictionaries);
    }
    if library::languages(db, &dictionaries[0])?.is_same_pair(starter::LANGUAGES) {
        dictionaries.push(library::built_in(db)?);
    }
    Ok(dictionaries)
}

fn save(
    session: &mut Session,
    name: &str,
    replace: bool,
    words: &[VocabularyWord],
    languages: Languages,
) -> Result<()> {
    let name = names::given("dictionary", name)?;
    let pairs = lesson::as_collection(words, languages)?;
    if pairs.is_empty() {
        return Err(Error::new("there is no new word with a meaning to store"));
    }
    let if_taken = if replace {
        IfNameTaken::Replace
    } else {
        IfNameTaken::Keep
    };
    session.transact(&format!("store the vocabulary {name}"), |tx| {
        // A list to learn is not one to translate with, even if it is the user's first.
        let in_use = library::in_use(tx)?;
        if let StoreOutcome::NameTaken = import::store(tx, &name, &pairs, if_taken)? {
            let cause = format!("there is already a different dictionary named \"{name}\"");
            return Err(Error::new(cause).hint("give another name, or add --replace"));
        }
        library::use_only(tx, &in_use)
    })?;

    let without_meaning = words
        .iter()
        .filter(|word| word.headword.meanings.is_empty());
    let left_out = without_meaning.count();
    let stored = counted(words.len() - left_out, "word");
    session.tell(format!("Stored {stored} as {name}."));
    if left_out > 0 {
        session.warn(format!(
            "left out {} with no meaning",
            counted(left_out, "word")
        ));
    }
    Ok(())
}

fn report_of(words: Vec<VocabularyWord>) -> Report {
    let mut report = Report::new([
        Column::new("word"),
        Column::new("gender").if_filled(),
        Column::new("meaning"),
        Column::new("count").highest_first(),
        Column::new("sentence").toned(Tone::Faint),
        Column::new("pos").for_programs(),
        Column::new("forms").for_programs(),
    ])
    .when_empty("There are no new words.");
    for word in words {
        let headword = word.headword;
        report.push(row![
            headword.word,
            headword.gender.map(Gender::label),
            null_if_empty(headword.meanings.join("; ")),
            word.count,
            word.sentence,
            headword.part.and_then(PartOfSpeech::name),
            word.forms.join(", ")
        ]);
    }
    report
}
