//! `word score`, `word check` and `word judge`.

use std::path::{Path, PathBuf};

use super::lexicon_flag::{LexiconFlag, tile_set_parser};
use crate::base::error::{Notices, Result};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::{BadLines, Source};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::marking::TableKey;
use crate::subjects::marking::commands::Against;
use crate::subjects::words::rules::score::{self, EntryScore, Lengths};
use crate::subjects::words::tiles::TileSet;
use crate::subjects::words::{formats, lexicons, lists};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("entries").required(true))]
pub struct ScoreArgs {
    /// The words, or files of them
    #[arg(value_name = "WORD|FILE", group = "entries")]
    words: Vec<String>,
    /// Score a stored word list
    #[arg(long, value_name = "LIST", group = "entries")]
    list: Option<String>,
    /// Score a file with an entry a line, without storing it
    #[arg(long, value_name = "FILE", group = "entries")]
    file: Option<PathBuf>,
    /// Also score entries of ten characters or more
    #[arg(long)]
    any_length: bool,
    /// Also say whether each word is in this lexicon
    #[arg(long, value_name = "LEXICON")]
    lexicon: Option<String>,
    /// The tiles to score with (default: the lexicon's)
    #[arg(long, value_name = "SET", value_parser = tile_set_parser(), ignore_case = true)]
    tiles: Option<TileSet>,
    #[command(flatten)]
    against: Against,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn score(session: &mut Session, args: ScoreArgs) -> Result<()> {
    let entries = entries_to_score(session, &args)?;
    let lengths = if args.any_length {
        Lengths::Any
    } else {
        Lengths::UnderTen
    };
    let tile_set = tile_set_to_score_with(session, &args)?;
    if args.against.is_given() {
        return args
            .against
            .mark(session, &answer_key(&entries, lengths, tile_set));
    }
    let validity = match &args.lexicon {
        Some(name) => Some(validity(session, Some(name), &entries)?),
        None => None,
    };
    session.show(score_report(
        &entries,
        lengths,
        tile_set,
        validity.as_deref(),
    ))
}

fn tile_set_to_score_with(session: &mut Session, args: &ScoreArgs) -> Result<TileSet> {
    if let Some(tile_set) = args.tiles {
        return Ok(tile_set);
    }
    // Pupils' marks must not depend on the lexicon in use, and a score needs no new database.
    if args.lexicon.is_none() && (args.against.is_given() || !session.database().exists()) {
        return Ok(TileSet::english());
    }
    let lexicon = session.read(|db| lexicons::named_or_in_use(db, args.lexicon.as_deref()))?;
    Ok(lexicon.tile_set)
}

fn entries_to_score(session: &mut Session, args: &ScoreArgs) -> Result<Vec<String>> {
    if let Some(name) = &args.list {
        return Ok(session.read(|db| lists::named(db, name))?.entries);
    }
    if let Some(path) = &args.file {
        return entries_in_file(session, path, args);
    }
    let mut entries = Vec::new();
    for word in &args.words {
        if names_a_file(word) {
            entries.extend(entries_in_file(session, Path::new(word), args)?);
        } else {
            entries.push(word.clone());
        }
    }
    Ok(entries)
}

/// `cat` is a word even in a folder that has a file of that name.
fn names_a_file(word: &str) -> bool {
    let path = Path::new(word);
    let is_plain_word = path.extension().is_none() && !word.contains(std::path::is_separator);
    !is_plain_word && path.is_file()
}

fn entries_in_file(session: &mut Session, path: &Path, args: &ScoreArgs) -> Result<Vec<String>> {
    let source = Source::open(path, &args.reading.reading(), session.ledger())?;
    let mut notices = Notices::default();
    let entries = formats::list::read(&source, &mut BadLines::default(), &mut notices)?;
    session.notify(notices);
    Ok(entries)
}

/// What pupils' programs should print for these entries.
fn answer_key(entries: &[String], lengths: Lengths, tile_set: TileSet) -> TableKey {
    let mut scores = Vec::new();
    for entry in entries {
        let points = score::of_entry(entry, lengths, tile_set).points;
        scores.push((entry.as_str(), u32::try_from(points).unwrap_or(u32::MAX)));
    }
    TableKey::scores(scores)
}

/// A row for each entry, and their total. `validity`, if given, has a value for each entry.
pub fn score_report(
    entries: &[String],
    lengths: Lengths,
    tile_set: TileSet,
    validity: Option<&[bool]>,
) -> Report {
    let report = match validity {
        Some(_) => Report::new(["word", "points", "valid", "why"]),
        None => Report::new(["word", "points", "why"]),
    };
    let mut report = report
        .with("why", Column::if_filled)
        .when_empty("The list is empty.");
    let mut total = 0;
    for (index, entry) in entries.iter().enumerate() {
        let EntryScore { points, reason } = score::of_entry(entry, lengths, tile_set);
        total += points;
        report.push(match validity {
            Some(validity) => row![entry, points, validity_cell(validity[index]), reason],
            None => row![entry, points, reason],
        });
    }
    report.total(row!["Total", total]);
    report
}

pub fn check(session: &mut Session, words: &[String], lexicon: &LexiconFlag) -> Result<()> {
    let validity = validity(session, lexicon.name(), words)?;
    let mut report = Report::new(["word", "valid"]);
    for (word, is_valid) in words.iter().zip(validity) {
        report.push(row![word, validity_cell(is_valid)]);
    }
    session.show(report)
}

/// One verdict for a whole play. As at a tournament, it never says which word failed.
pub fn judge(session: &mut Session, words: &[String], lexicon: &LexiconFlag) -> Result<()> {
    let is_valid = !validity(session, lexicon.name(), words)?.contains(&false);
    let verdict = if is_valid {
        "acceptable"
    } else {
        "not acceptable"
    };
    let words: Vec<String> = words.iter().map(|word| word.to_uppercase()).collect();
    let mut report =
        Report::new(["words", "valid"]).with("valid", |column| column.headed("The play is"));
    report.push(row![words, validity_cell(is_valid).shown_as(verdict)]);
    session.show(report)
}

/// Whether each word counts, in the lexicon of that name or else the one in use.
fn validity(session: &mut Session, lexicon: Option<&str>, words: &[String]) -> Result<Vec<bool>> {
    session.read(|db| {
        let lexicon = lexicons::named_or_in_use(db, lexicon)?;
        let mut validity = Vec::with_capacity(words.len());
        for word in words {
            validity.push(match lexicon.tile_set.playable(word.trim()) {
                Some(word) => lexicons::is_valid(db, &lexicon, &word)?,
                None => false,
            });
        }
        Ok(validity)
    })
}

fn validity_cell(is_valid: bool) -> Cell {
    let tone = if is_valid { Tone::Good } else { Tone::Bad };
    Cell::from(is_valid).toned(tone)
}
