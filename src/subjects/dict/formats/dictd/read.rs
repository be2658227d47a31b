//! Reading a dictionary from either of its two files.

use std::borrow::Cow;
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

pub fn read(intake: &mut Intake<'_>, reading: &Reading) -> Result<()> {
    let source = intake.source;
    if paths::is_index(source) {
        let body = source.open_companion(
            &needed(paths::body_of_index(source), USUAL_BODY_ENDING)?,
            reading,
        )?;
        read_entries(intake, source, &body.bytes()?, reading)
    } else {
        let index = source.open_companion(
            &needed(paths::index_of_body(source), INDEX_ENDING)?,
            reading,
        )?;
        read_entries(intake, &index, &source.bytes()?, reading)
    }
}

fn needed(path: Option<PathBuf>, ending: &str) -> Result<PathBuf> {
    path.ok_or_else(|| Error::new(format!("it needs its {ending} file beside it")))
}

fn decode<'a>(bytes: &'a [u8], reading: &Reading) -> Cow<'a, str> {
    match reading.encoding {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0,
        None => files::decode_bytes(bytes),
    }
}

/// The index counts in bytes, so the body is cut into entries before it is decoded.
pub fn read_entries(
    intake: &mut Intake<'_>,
    index_file: &Source,
    body: &[u8],
    reading: &Reading,
) -> Result<()> {
    let index = DictdIndex::read(index_file, body.len())?;
    let title = decode(&body[index.title.unwrap_or_default()], reading);
    // The entry's own key may stand on a line above the title.
    let last_line = title.lines().rfind(|line| !line.trim().is_empty());
    intake.collection.about = names::tidy(last_line.unwrap_or_default());
    let sense_lines = SenseLines::in_dictionary_titled(&title);

    let progress = Progress::new("reading the entries", Some(body.len() as u64));
    let mut done = 0;
    let mut namesakes: Vec<(usize, DictdEntry)> = Vec::new();
    for place in index.entries {
        if place.bytes.start < done {
            return Err(index_file
                .fault(place.line_in_index, "this entry overlaps another")
                .hint("the .index and .dict files may not belong together"));
        }
        interrupt::check()?;
        progress.advance((place.bytes.end - done) as u64);
        done = place.bytes.end;

        let entry = DictdEntry::parse(&decode(&body[place.bytes], reading), sense_lines);
        if namesakes
            .first()
            .is_some_and(|(_, first)| !first.has_word_of(&entry))
        {
            add_namesakes(intake, &std::mem::take(&mut namesakes))?;
        }
        namesakes.push((place.line_in_index, entry));
    }
    add_namesakes(intake, &namesakes)
}

/// Takes the entries of one headword, each with its line in the index.
///
/// Some dictionaries list a phrase under its first word alone, so that `and` is also `etcétera`.
/// Only the longer pronunciation shows it. With none, the first entry is taken for the plain one.
fn add_namesakes(intake: &mut Intake<'_>, entries: &[(usize, DictdEntry)]) -> Result<()> {
    let are_bare = entries.iter().all(|(_, entry)| entry.is_bare());
    let lengths = entries.iter().map(|(_, entry)| entry.pronunciation_length);
    let shortest = lengths.min().unwrap_or(0);
    for (place, (line, entry)) in entries.iter().enumerate() {
        let is_a_phrase = entry.pronunciation_length > shortest || (shortest == 0 && place > 0);
        add_entry(intake, *line, entry, are_bare && is_a_phrase)?;
    }
    Ok(())
}

fn add_entry(
    intake: &mut Intake<'_>,
    line: usize,
    entry: &DictdEntry,
    is_a_phrase: bool,
) -> Result<()> {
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
        if is_a_phrase {
            role = EntryRole::Misfiled;
        }
        intake.collection.add_published(words, translations, role)?;
        role = EntryRole::LaterSense;
    }
    Ok(())
}
