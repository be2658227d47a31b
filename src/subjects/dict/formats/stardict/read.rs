//! Reading a dictionary from any of its files.

use std::ops::Range;

use super::article;
use super::paths::{self, BODY_ENDINGS, INDEX_ENDINGS, SETTINGS_ENDINGS};
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::{interrupt, limits, names};
use crate::files::{self, Reading, Source};
use crate::subjects::dict::formats::intake::{Intake, Omission};
use crate::subjects::dict::formats::published;
use crate::subjects::dict::model::Side;
use crate::subjects::dict::rules::notes::split_outside_brackets;
use crate::subjects::dict::rules::rank::EntryRole;
use crate::subjects::dict::rules::senses;

const SIGNATURE: &str = "StarDict's dict ifo file";
/// How many times over the articles may be read, since several words may share one.
const MOST_READINGS_OF_BODY: usize = 20;
const PARTS_OF_SPEECH: [&str; 12] = [
    "noun",
    "verb",
    "adjective",
    "adverb",
    "pronoun",
    "preposition",
    "conjunction",
    "interjection",
    "n.",
    "v.",
    "adj.",
    "adv.",
];

pub fn read(intake: &mut Intake<'_>) -> Result<()> {
    let settings = open_part(intake.source, SETTINGS_ENDINGS)?.text()?;
    if !settings.starts_with(SIGNATURE) {
        return Err(Error::new("it is not a StarDict dictionary"));
    }
    let index = open_part(intake.source, INDEX_ENDINGS)?.bytes()?;
    let body = open_part(intake.source, BODY_ENDINGS)?.bytes()?;
    read_entries(intake, &settings, &index, &body)
}

fn open_part(source: &Source, endings: &[&str]) -> Result<Source> {
    match paths::file_beside(source, endings) {
        Some(path) => source.open_companion(&path, &Reading::default()),
        None => Err(Error::new(format!(
            "it needs its {} file beside it",
            endings[0]
        ))),
    }
}

fn setting<'a>(settings: &'a str, name: &str) -> &'a str {
    let mut values = settings.lines().filter_map(|line| line.split_once('='));
    let found = values.find(|(key, _)| key.trim() == name);
    found.map_or("", |(_, value)| value.trim())
}

pub fn read_entries(
    intake: &mut Intake<'_>,
    settings: &str,
    mut index: &[u8],
    body: &[u8],
) -> Result<()> {
    intake.collection.about = names::tidy(setting(settings, "bookname"));
    intake.places_are("entry");
    let types = setting(settings, "sametypesequence").as_bytes();
    let offset_bytes = if setting(settings, "idxoffsetbits") == "64" {
        8
    } else {
        4
    };

    let progress = Progress::new("reading the entries", Some(index.len() as u64));
    let mut room = MOST_READINGS_OF_BODY * body.len();
    let mut number = 0;
    while !index.is_empty() {
        interrupt::check()?;
        number += 1;
        let unread = index.len();
        let (word, place) = take_entry(&mut index, offset_bytes).ok_or_else(|| misfit(number))?;
        progress.advance((unread - index.len()) as u64);
        limits::CELL.check(place.len())?;
        room = room
            .checked_sub(place.len())
            .ok_or_else(|| misfit(number))?;

        let lines = body
            .get(place)
            .and_then(|bytes| article::lines_of(bytes, types));
        let lines = lines.ok_or_else(|| misfit(number))?;
        add_entry(intake, number, &files::decode_bytes(word), &lines)?;
    }
    Ok(())
}

/// A word, a zero byte, and then an offset and a length with their highest bytes first.
fn take_entry<'a>(index: &mut &'a [u8], offset_bytes: usize) -> Option<(&'a [u8], Range<usize>)> {
    let word = index.split_off(..memchr::memchr(0, index)?)?;
    index.split_off_first();
    let start = number_in(index.split_off(..offset_bytes)?)?;
    let length = number_in(index.split_off(..4)?)?;
    Some((word, start..start.checked_add(length)?))
}

fn number_in(bytes: &[u8]) -> Option<usize> {
    let number = bytes
        .iter()
        .fold(0, |sum, &byte| (sum << 8) | u64::from(byte));
    usize::try_from(number).ok()
}

fn misfit(number: usize) -> Error {
    Error::new(format!(
        "entry {number} of the index is cut short or fits no article"
    ))
    .hint("the .ifo, .idx and .dict files may not belong together")
}

fn add_entry(intake: &mut Intake<'_>, number: usize, word: &str, lines: &[String]) -> Result<()> {
    if word.starts_with("00-database") || word.starts_with("00database") {
        return Ok(());
    }
    let words = published::synonyms([word]);
    let senses: Vec<Vec<Side>> = lines
        .iter()
        .filter(|line| !is_heading(line, word) || lines.len() == 1)
        .flat_map(|line| senses::numbered(line).unwrap_or_else(|| vec![line]))
        .map(translations_in)
        .filter(|translations| !translations.is_empty())
        .collect();
    if senses.is_empty() {
        intake.pass_over(Omission::NoTranslation, number, word);
    }

    let mut role = EntryRole::Head { followers: 0 };
    for translations in &senses {
        intake
            .collection
            .add_published(&words, translations, role)?;
        role = EntryRole::LaterSense;
    }
    Ok(())
}

/// An article often starts with its word, its pronunciation or its part of speech.
fn is_heading(line: &str, word: &str) -> bool {
    let after_word = line.strip_prefix(word).unwrap_or(line).trim_start();
    after_word.is_empty() || after_word.starts_with('/') || PARTS_OF_SPEECH.contains(&after_word)
}

fn translations_in(sense: &str) -> Vec<Side> {
    let mut sense = senses::without_sure_number(sense);
    if senses::may_have_a_number(sense) {
        sense = &sense["1. ".len()..];
    }
    published::synonyms(split_outside_brackets(sense, &[", ", "; "]))
}
