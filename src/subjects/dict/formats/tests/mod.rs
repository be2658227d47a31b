mod lists;
mod published;
mod seeded_files;

use super::intake::Intake;
use super::{DictionaryLayout, ReadOptions, anki, dictd, likeness, read, stardict};
use crate::base::error::{Notices, Result};
use crate::base::names::tidy;
use crate::base::seeded;
use crate::files::{BadLines, Likeness, Reading, Source};
use crate::subjects::dict::model::{BySide, Direction, Pair, Side};

fn read_with(text: &str, options: &ReadOptions<'_>) -> Result<Vec<Pair>> {
    let source = Source::from_bytes("list.txt", text);
    let collection = read(&source, options, &mut Notices::default())?;
    Ok(collection.pairs().map(Pair::owned).collect())
}

/// As `word=translation|word=translation`.
fn written_out(pairs: &[Pair]) -> String {
    let written: Vec<String> = pairs
        .iter()
        .map(|pair| format!("{}={}", pair.word.text, pair.translation.text))
        .collect();
    written.join("|")
}

#[track_caller]
fn pairs_with(text: &str, options: &ReadOptions<'_>) -> String {
    match read_with(text, options) {
        Ok(pairs) => written_out(&pairs),
        Err(error) => panic!("{text:?}: {error}"),
    }
}

#[track_caller]
fn pairs(text: &str) -> String {
    pairs_with(text, &ReadOptions::default())
}

fn notes_of(pair: &Pair) -> [&str; 2] {
    [&pair.word.note, &pair.translation.note]
}

#[track_caller]
fn refusal(text: &str, options: &ReadOptions<'_>) -> String {
    read_with(text, options).expect_err(text).to_string()
}

fn layout(layout: DictionaryLayout) -> ReadOptions<'static> {
    ReadOptions {
        layout: Some(layout),
        ..ReadOptions::default()
    }
}

fn likeness_of(text: &str) -> Likeness {
    likeness(&Source::from_bytes("file.txt", text)).unwrap()
}

const THREE_PAIRS: &str = "the=el|fox=zorro|tree=árbol";
