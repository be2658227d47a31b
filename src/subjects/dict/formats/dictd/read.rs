//! Reading a dictionary from either of its two files.

use std::path::PathBuf;

use super::entry::{DictdEntry, SenseLines};
use super::index::{self, DictdIndex};
use super::paths::{self, INDEX_ENDING, USUAL_BODY_ENDING};
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::{interrupt, names};
use crate::files::{self, Reading, Source};
use crate::subjects::dict::formats::intake::{Intake, Omission};
use crate::subjects::dict::rules::rank::EntryRole;

pub fn is_dictd(source: &Source) -> Result<bool> {
    if paths::is_index(source) {
        let first_line = source.head()?.lines().next();
        return Ok(first_line.and_then(index::parse_line).is_some());
    }
    Ok(source.name().ends_with(USUAL_BODY_ENDING) || paths::index_of_body(source).is_some())
}

pub fn read(intake: &mut Intake<'_>) -> Result<()> {
    let source = intake.source;
    if paths::is_index(source) {
        let body = open_other_file(source, paths::body_of_index(source), USUAL_BODY_ENDING)?;
        read_entries(intake, source, &body.bytes()?)
    } else {
        let index = open_other_file(source, paths::index_of_body(source), INDEX_ENDING)?;
        read_entries(intake, &index, &source.bytes()?)
    }
}

fn open_other_file(source: &Source, path: Option<PathBuf>, ending: &str) -> Result<Source> {
    match path {
        Some(path) => source.open_companion(&path, &Reading::default()),
        None => Err(Error::new(format!("it needs its {ending} file beside it"))),
    }
}

/// The index counts in bytes, so the body is cut into entries before it is decoded.
pub fn read_entries(intake: &mut Intake<'_>, index_file: &Source, body: &[u8]) -> Result<()> {
    let index = DictdIndex::read(index_file, body.len())?;
    let title = files::decode_bytes(&body[index.title.unwrap_or_default()]);
    // The entry's own key may stand on a line above the title.
    let last_line = title.lines().rfind(|line| !line.trim().is_empty());
    intake.collection.about = names::tidy(last_line.unwrap_or_default());
    let sense_lines = SenseLines::in_dictionary_titled(&title);

    let progress = Progress::new("reading the entries", Some(body.len() as u64));
    let mut done = 0;
    for place in index.entries {
        if place.bytes.start < done {
            return Err(index_file
                .fault(place.line_in_index, "this entry overlaps another")
                .hint("the .index and .dict files may not belong together"));
        }
        interrupt::check()?;
        progress.advance((place.bytes.end - done) as u64);
        done = place.bytes.end;

        let text = files::decode_bytes(&body[place.bytes]);
        let entry = DictdEntry::parse(&text, sense_lines);
        add_entry(intake, place.line_in_index, &entry)?;
    }
    Ok(())
}

fn add_entry(intake: &mut Intake<'_>, line: usize, entry: &DictdEntry) -> Result<()> {
    let Some(headword) = &entry.headword else {
        return Ok(());
    };
    if entry.senses.is_empty() {
        intake.pass_over(Omission::NoTranslation, line, &headword.text);
    }

    let words = std::slice::from_ref(headword);
    let mut role = EntryRole::Head {
        followers: entry.followers,
    };
    for translations in &entry.senses {
        intake.collection.add_published(words, translations, role)?;
        role = EntryRole::LaterSense;
    }
    Ok(())
}
