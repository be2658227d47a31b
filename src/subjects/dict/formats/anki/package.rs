//! An `.apkg` deck or a `.colpkg` collection: a zip archive that holds an SQLite database.

use std::io::{self, Cursor, Read};

use tempfile::NamedTempFile;
use zip::ZipArchive;

use super::fields::{NOTES_LOOKED_AT, add_note, choose_sides};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::limits::Limit;
use crate::files::Source;
use crate::subjects::dict::formats::html::Markup;
use crate::subjects::dict::formats::intake::Intake;
use crate::subjects::dict::formats::options::ReadOptions;
use crate::subjects::dict::model::BySide;
use crate::subjects::dict::sql::anki::{self, AnkiNote};

const COLLECTION: Limit = Limit::bytes("an unpacked Anki collection", 500_000_000);

/// The newest first. Beside a newer one, the oldest holds only a card that asks for an update.
const COLLECTION_NAMES: [&str; 3] = [ZSTD_COLLECTION, "collection.anki21", "collection.anki2"];
const ZSTD_COLLECTION: &str = "collection.anki21b";
const BETWEEN_FIELDS: char = '\u{1f}';

pub fn is_package(source: &Source) -> bool {
    matches!(source.extension().as_str(), "apkg" | "colpkg")
}

pub fn read(intake: &mut Intake<'_>, options: &ReadOptions<'_>) -> Result<()> {
    let collection = unpack(&intake.source.bytes()?)?;
    let notes = anki::notes_in(collection.path()).map_err(|_| damaged())?;
    intake.places_are("note");

    let mut number = 0;
    for of_one_type in notes.chunk_by(|one, other| one.note_type == other.note_type) {
        let sides = match options.columns {
            Some(sides) => sides,
            None => sides_of(intake, of_one_type),
        };
        for note in of_one_type {
            interrupt::check()?;
            number += 1;
            let fields = fields_of(note);
            let texts = BySide {
                word: fields.get(sides.word).copied().unwrap_or_default(),
                translation: fields.get(sides.translation).copied().unwrap_or_default(),
            };
            add_note(intake, number, texts, Markup::Html)?;
        }
    }
    Ok(())
}

fn fields_of(note: &AnkiNote) -> Vec<&str> {
    note.fields.split(BETWEEN_FIELDS).collect()
}

fn sides_of(intake: &mut Intake<'_>, notes: &[AnkiNote]) -> BySide<usize> {
    let sample: Vec<Vec<&str>> = notes.iter().take(NOTES_LOOKED_AT).map(fields_of).collect();
    let candidates: Vec<usize> = (0..sample[0].len()).collect();
    choose_sides(intake, &sample, &candidates, Markup::Html)
}

/// SQLite reads only from a file.
fn unpack(package: &[u8]) -> Result<NamedTempFile> {
    let mut archive = ZipArchive::new(Cursor::new(package)).map_err(|_| damaged())?;
    let mut names = COLLECTION_NAMES.into_iter();
    let name = names.find(|name| archive.index_for_name(name).is_some());
    let name = name.ok_or_else(damaged)?;
    let part = archive.by_name(name).map_err(|_| damaged())?;
    let contents: Box<dyn Read> = if name == ZSTD_COLLECTION {
        Box::new(zstd::Decoder::new(part)?)
    } else {
        Box::new(part)
    };

    let mut file = NamedTempFile::new()?;
    let mut within_limit = contents.take(COLLECTION.most as u64 + 1);
    let size = io::copy(&mut within_limit, &mut file).map_err(|_| damaged())?;
    COLLECTION.check(size as usize)?;
    Ok(file)
}

fn damaged() -> Error {
    Error::new("it is not an Anki deck, or it is damaged")
        .hint("export it again from Anki, as a deck package or as Notes in Plain Text")
}
