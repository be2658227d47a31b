//! A file that the dialog has written holds some scores that came from us. They are no news, and
//! one that has since been undone must not come back, even if the file was edited in other ways.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::incoming::IncomingFile;
use super::remarks::FileRemarks;
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::subjects::grades::formats::{Sheet, SheetCell};
use crate::subjects::grades::model::Score;
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::imports::KnownFile;

pub(super) type ScoresByCell = HashMap<SheetCell, Score>;

/// Our record of having written this file, at its path or before it was moved.
pub(super) fn record_of<'a>(file: &IncomingFile, known: &'a [KnownFile]) -> Option<&'a KnownFile> {
    let mut written = known.iter().filter(|known| known.is_written());
    let at_its_path = written.clone().find(|known| file.has_path_of(known));
    at_its_path.or_else(|| written.find(|known| file.has_contents_of(known)))
}

pub(super) fn note_if_edited(
    db: &Connection,
    file: &IncomingFile,
    known: &[KnownFile],
) -> Result<()> {
    let is_as_we_left_it = known
        .iter()
        .any(|known| known.is_written() && file.has_path_of(known) && file.has_contents_of(known));
    if is_as_we_left_it {
        return Ok(());
    }
    sql::written::note_edited(db, &file.path)
}

/// Takes our own scores out of the sheet. Returns what we wrote where the file now says otherwise.
///
/// Unless the file `is_merging` with the course that it was written from, only undone scores go.
pub(super) fn take_out(
    db: &Connection,
    sheet: &mut Sheet,
    file: &IncomingFile,
    record: &KnownFile,
    is_merging: bool,
    remarks: &mut FileRemarks<'_>,
) -> Result<ScoresByCell> {
    let people = indexes_by_key(sheet.people.iter().map(|row| row.person.surest_handle()));
    let columns = indexes_by_key(sheet.columns.iter().map(|column| column.title.as_str()));

    let mut overwritten = ScoresByCell::default();
    let mut ours = HashSet::default();
    let mut undone = 0;
    for written in sql::written::scores(db, &record.path)? {
        let Some(&person) = people.get(&written.student_key) else {
            continue;
        };
        let Some(&column) = columns.get(&written.title_key) else {
            continue;
        };
        let cell = SheetCell { person, column };
        if sheet.score(person, column) != written.score {
            sql::written::forget_score(db, &file.path, &written)?;
            if is_merging {
                overwritten.insert(cell, written.score);
            }
        } else if sql::history::was_undone(db, written.place, written.score)? {
            ours.insert(cell);
            undone += 1;
        } else if is_merging {
            ours.insert(cell);
        }
    }
    if undone > 0 {
        remarks.note(format!(
            "passed over {} that homeroom wrote there and that undo has since taken back",
            counted(undone, "grade")
        ));
    }

    sheet.entries.retain(|entry| !ours.contains(&entry.cell()));
    remove_emptied_columns(sheet, &ours);
    Ok(remove_emptied_people(sheet, &ours, overwritten))
}

fn indexes_by_key<'a>(texts: impl Iterator<Item = &'a str>) -> HashMap<String, usize> {
    texts.map(names::key).zip(0..).collect()
}

/// Only from the end, so that the other columns keep their numbers.
fn remove_emptied_columns(sheet: &mut Sheet, removed: &HashSet<SheetCell>) {
    let last_filled = sheet.entries.iter().map(|entry| entry.cell().column).max();
    while let Some(last) = sheet.columns.len().checked_sub(1) {
        let was_emptied =
            Some(last) > last_filled && removed.iter().any(|cell| cell.column == last);
        if !was_emptied {
            return;
        }
        sheet.columns.pop();
    }
}

/// Those who remain are renumbered, in the sheet and in `scores`.
fn remove_emptied_people(
    sheet: &mut Sheet,
    removed: &HashSet<SheetCell>,
    scores: ScoresByCell,
) -> ScoresByCell {
    let mut emptied: HashSet<usize> = removed.iter().map(|cell| cell.person).collect();
    emptied.retain(|&person| sheet.row(person).is_empty());

    let mut new_numbers = Vec::with_capacity(sheet.people.len());
    for (old_number, person) in std::mem::take(&mut sheet.people).into_iter().enumerate() {
        new_numbers.push(sheet.people.len());
        if !emptied.contains(&old_number) {
            sheet.people.push(person);
        }
    }
    for entry in &mut sheet.entries {
        entry.person = new_numbers[entry.person as usize] as u32;
    }

    let mut renumbered = ScoresByCell::default();
    for (mut cell, score) in scores {
        if !emptied.contains(&cell.person) {
            cell.person = new_numbers[cell.person];
            renumbered.insert(cell, score);
        }
    }
    renumbered
}
