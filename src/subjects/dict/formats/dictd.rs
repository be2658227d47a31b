//! dictd, as FreeDict publishes it: an `.index` of keys with byte ranges in a `.dict` or `.dict.dz` beside it.
//!
//! The keys have lost their case and punctuation, so the headword comes from each entry's own first line.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::{Intake, Omission, published};
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::{interrupt, limits, names};
use crate::files::{Reading, Source};
use crate::subjects::dict::Side;
use crate::subjects::dict::notes::{self, split_outside};
use crate::subjects::dict::rank::Place;

pub(super) const DIGITS: &[u8] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BODY_ENDINGS: [&str; 3] = [".dict.dz", ".dict", ".dict.gz"];
const INDEX_ENDING: &str = ".index";

/// The path without its ending, if it has one of the format's.
fn base(path: &Path) -> Option<&str> {
    let path = path.to_str()?;
    BODY_ENDINGS
        .into_iter()
        .chain([INDEX_ENDING])
        .find_map(|ending| path.strip_suffix(ending))
}

pub(super) fn stem(source: &Source) -> Option<String> {
    Some(
        Path::new(base(source.path())?)
            .file_name()?
            .to_str()?
            .to_owned(),
    )
}

fn sibling(source: &Source, endings: &[&str]) -> Option<PathBuf> {
    let base = base(source.path())?;
    endings
        .iter()
        .map(|ending| PathBuf::from(format!("{base}{ending}")))
        .find(|path| path.is_file())
}

fn is_index(source: &Source) -> bool {
    source.extension() == INDEX_ENDING[1..]
}

/// The body that belongs to an index.
pub(super) fn body_of(source: &Source) -> Option<PathBuf> {
    sibling(source, &BODY_ENDINGS).filter(|_| is_index(source))
}

pub(super) fn is_one(source: &Source) -> Result<bool> {
    Ok(if is_index(source) {
        source.head()?.lines().next().and_then(index_row).is_some()
    } else {
        source.name().ends_with(BODY_ENDINGS[0]) || sibling(source, &[INDEX_ENDING]).is_some()
    })
}

/// Base 64, the most significant digit first.
fn number(digits: &str) -> Option<usize> {
    let add = |sum: usize, digit: u8| {
        sum.checked_mul(64)?
            .checked_add(memchr::memchr(digit, DIGITS)?)
    };
    digits
        .bytes()
        .try_fold(0, add)
        .filter(|_| !digits.is_empty())
}

/// A key, and where its entry starts and ends.
fn index_row(line: &str) -> Option<(&str, usize, usize)> {
    let mut cells = line.split('\t');
    let (key, start) = (cells.next()?, number(cells.next()?)?);
    Some((
        key,
        start,
        start.checked_add(number(cells.next()?.trim_end())?)?,
    ))
}

pub(super) fn read(intake: &mut Intake<'_>) -> Result<()> {
    let source = intake.source;
    let (endings, wanted) = if is_index(source) {
        (&BODY_ENDINGS[..], BODY_ENDINGS[0])
    } else {
        (&[INDEX_ENDING][..], INDEX_ENDING)
    };
    let missing = || Error::new(format!("it needs its {wanted} file beside it"));
    let other = source.open_companion(
        &sibling(source, endings).ok_or_else(missing)?,
        &Reading::default(),
    )?;
    let (index, body) = if is_index(source) {
        (source, &other)
    } else {
        (&other, source)
    };
    read_both(intake, index, &body.bytes()?)
}

fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

pub(super) fn read_both(intake: &mut Intake<'_>, index: &Source, body: &[u8]) -> Result<()> {
    let (mut lines, mut entries, mut senses) = (index.lines()?, Vec::new(), Senses::EveryLine);
    while let Some(line) = lines.next_line()? {
        if line.text.trim().is_empty() {
            continue;
        }
        let (key, start, end) = index_row(line.text)
            .ok_or_else(|| index.fault(line.number, "this is not a key, an offset and a length"))?;
        let entry = body.get(start..end).ok_or_else(|| {
            index.fault(
                line.number,
                "this entry lies beyond the end of the .dict file",
            )
        })?;
        limits::ROWS.check(entries.len())?;
        limits::CELL
            .check(entry.len())
            .map_err(|error| error.at_line(line.number))?;
        if !key.starts_with("00database") && !key.starts_with("00-database") {
            entries.push((start, end, line.number));
        } else if key.ends_with("short") {
            let title = decoded(entry);
            intake.collection.about = names::tidy(
                title
                    .lines()
                    .rfind(|line| !line.trim().is_empty())
                    .unwrap_or_default(),
            );
            senses = if title.contains("WikDict") {
                Senses::Numbered
            } else {
                Senses::EveryLine
            };
        }
    }
    // Several keys may lead to one entry.
    entries.sort_unstable();
    entries.dedup_by_key(|&mut (start, ..)| start);
    let (progress, mut done) = (
        Progress::new("reading the entries", Some(body.len() as u64)),
        0,
    );
    for (start, end, line) in entries {
        if start < done {
            return Err(index
                .fault(line, "this entry overlaps another")
                .hint("the .index and .dict files may not belong together"));
        }
        interrupt::check()?;
        progress.advance((end - done) as u64);
        done = end;
        add_entry(intake, line, &decoded(&body[start..end]), senses)?;
    }
    Ok(())
}

/// Which lines of an entry hold translations.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Senses {
    EveryLine,
    /// The first and those with a number. WikDict puts a definition under each.
    Numbered,
}

/// `go /ɡəʊ/ (went /wɛnt/) <v>` is `go`, with the note `<v>`.
fn headword(line: &str) -> Vec<Side> {
    let sound = line
        .match_indices(" /")
        .map(|(at, _)| at)
        .find(|&at| !line[at + 2..].starts_with(' '));
    let (word, rest) = line.split_at(sound.unwrap_or(line.len()));
    let mut words = published::synonyms([word]);
    for note in notes::each(rest).filter(|note| note.starts_with(['<', '['])) {
        words
            .iter_mut()
            .for_each(|word| notes::append(&mut word.note, note));
    }
    words
}

/// What follows a sense's number.
fn after_number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix('.')
        .filter(|after| rest.len() < line.len() && (after.is_empty() || after.starts_with(' ')))
}

fn translations(line: &str) -> Vec<Side> {
    let parts = split_outside(line, &[", "])
        .into_iter()
        .filter(|part| !part.starts_with('/'));
    // An abbreviation or a symbol may be glued on after the grammar: `Dollar-Zeichen <neut>$`.
    let unglued = |part: &str| match part.rsplit_once('>') {
        Some((before, after)) if before.contains('<') && after.starts_with(|c: char| c != ' ') => {
            format!("{before}> <{after}>")
        }
        _ => part.to_owned(),
    };
    published::synonyms(
        parts
            .map(unglued)
            .collect::<Vec<_>>()
            .iter()
            .map(String::as_str),
    )
}

fn add_entry(intake: &mut Intake<'_>, line: usize, entry: &str, senses: Senses) -> Result<()> {
    const MOST_REMARKS: usize = 4;
    let mut lines = entry.lines().filter(|line| !line.trim().is_empty());
    let mut words = headword(lines.next().unwrap_or_default().trim());
    let (mut rows, mut remarks, mut followers) = (Vec::new(), Vec::new(), 0);
    for whole in lines {
        let text = whole.trim();
        let is_aside = whole.starts_with(' ');
        if let Some(remark) = text.strip_prefix("Note:") {
            remarks.push(format!("({})", names::tidy(remark)));
        } else if let Some(related) = text.strip_prefix("see:") {
            followers += related.matches('{').count();
        } else if is_aside && text.starts_with('"') {
            followers += 1;
        } else if !["Synonym:", "Synonyms:", "Antonym:", "Antonyms:"]
            .iter()
            .any(|label| text.starts_with(label))
        {
            let numbered = after_number(text);
            if senses == Senses::EveryLine {
                rows.push(translations(numbered.unwrap_or(text)));
            } else if rows.is_empty() || (numbered.is_some() && !is_aside) {
                rows.push(translations(
                    numbered.unwrap_or(text).trim_end_matches(" 2."),
                ));
            }
        }
    }
    for remark in remarks.iter().take(MOST_REMARKS) {
        words
            .iter_mut()
            .for_each(|word| notes::append(&mut word.note, remark));
    }
    rows.retain(|row| !row.is_empty());
    if let (Some(word), []) = (words.first(), &rows[..]) {
        intake.pass_over(Omission::NoTranslation, line, &word.text);
    }
    let place = |sense| {
        if sense == 0 {
            Place::Head { followers }
        } else {
            Place::LaterSense
        }
    };
    rows.iter()
        .enumerate()
        .try_for_each(|(sense, row)| intake.collection.add_entry(&words, row, place(sense)))
}
