//! Working out a file's new contents, and proving that they read back rightly.

use foldhash::HashMap;
use rusqlite::Connection;

use super::comparison::{Comparison, IndexedCourse};
use super::encoding;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{BadLines, Reading, Source, VerbatimText};
use crate::subjects::grades::formats::{self, Page, ReadingGuide, Sheet};
use crate::subjects::grades::guide;
use crate::subjects::grades::import::remembered_path;
use crate::subjects::grades::model::{Course, Score, ScorePlace};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::written::WrittenScore;

/// A file's new contents, and what to remember once they are saved.
pub struct Revision {
    pub(super) bytes: Vec<u8>,
    pub(super) fingerprint: i64,
    pub(super) written: Vec<WrittenScore>,
    /// The students with scores that the file once had, that an edit took out, and that go back in.
    pub put_back: Vec<String>,
}

/// `source` is the file, and `bytes` are what the disk holds. None if it needs no change.
pub(super) fn revise(
    db: &Connection,
    course: &Course,
    source: &Source,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Option<Revision>> {
    let indexed = IndexedCourse::load(db, course)?;
    let guide = guide::of_course(db, course)?;
    let (mut old_sheet, form) = formats::read(source, &guide, &mut BadLines::default())?;
    indexed.turn_shares_into_points(&mut old_sheet);
    let before = indexed.compare(&old_sheet)?;
    if before.wanted.is_same_as(&old_sheet) {
        return Ok(None);
    }
    check_may_edit(db, course, source, bytes)?;

    let old_page = Page::of(&source.text()?);
    let mut new_page = old_page.clone();
    formats::update_page(&old_sheet, &form, &before.wanted, &mut new_page)?;
    let bytes = encoding::encode(bytes, reading.encoding, &old_page, &new_page)?;
    let Some(new) = read_back(&indexed, &guide, source.name(), &bytes, reading) else {
        let cause = "its layout cannot hold every score so that it reads back the same";
        return Err(Error::new(cause));
    };

    let old_scores = scores_by_place(&old_sheet, &before);
    let written = changed_scores(&new.sheet, &new.comparison, &old_scores);
    let put_back = students_put_back(db, source, &written, &old_scores)?;
    Ok(Some(Revision {
        bytes,
        fingerprint: new.fingerprint,
        written,
        put_back,
    }))
}

fn check_may_edit(db: &Connection, course: &Course, source: &Source, bytes: &[u8]) -> Result<()> {
    // A compressed file reads as other bytes than the disk holds.
    if source.is_workbook() || source.bytes()? != bytes {
        return Err(Error::new("it is not a plain text file")
            .hint("`export grades -o FILE` writes a new one"));
    }
    if !sql::conflicts::all(db, course.id)?.is_empty() {
        let cause = "some of its scores are in conflict with the course's";
        return Err(Error::new(cause).hint("see `grade conflicts`"));
    }
    Ok(())
}

struct ReadBack {
    /// With its marks and percents as points.
    sheet: Sheet,
    /// As an import would find it.
    fingerprint: i64,
    comparison: Comparison,
}

/// None unless the new bytes can be read, and give every score of the course.
fn read_back(
    course: &IndexedCourse,
    guide: &ReadingGuide,
    name: &str,
    bytes: &[u8],
    reading: &Reading,
) -> Option<ReadBack> {
    let source = if reading.encoding.is_some() {
        let decoded = VerbatimText::decode(bytes, reading.encoding).ok()?;
        Source::from_bytes(name, decoded.text.as_bytes())
    } else {
        Source::from_bytes(name, bytes)
    };
    let (mut sheet, _) = formats::read(&source, guide, &mut BadLines::default()).ok()?;
    let fingerprint = sheet.fingerprint();
    course.turn_shares_into_points(&mut sheet);
    let comparison = course.compare(&sheet).ok()?;
    if !comparison.wanted.is_same_as(&sheet) {
        return None;
    }
    Some(ReadBack {
        sheet,
        fingerprint,
        comparison,
    })
}

/// Without the blanks.
fn scores_by_place(sheet: &Sheet, comparison: &Comparison) -> HashMap<ScorePlace, Score> {
    let mut scores = HashMap::default();
    for &(cell, place) in &comparison.shared {
        let score = sheet.score(cell.person, cell.column);
        if !score.is_ungraded() {
            scores.insert(place, score);
        }
    }
    scores
}

fn changed_scores(
    sheet: &Sheet,
    comparison: &Comparison,
    old_scores: &HashMap<ScorePlace, Score>,
) -> Vec<WrittenScore> {
    let mut changed = Vec::new();
    for &(cell, place) in &comparison.shared {
        let score = sheet.score(cell.person, cell.column);
        if score != old_scores.get(&place).copied().unwrap_or(Score::Ungraded) {
            changed.push(WrittenScore {
                student_key: names::key(sheet.people[cell.person].person.surest_handle()),
                title_key: names::key(&sheet.columns[cell.column].title),
                score,
                place,
            });
        }
    }
    changed
}

/// A score is put back if it fills a blank, and we once wrote it there or read it from a file.
fn students_put_back(
    db: &Connection,
    source: &Source,
    written: &[WrittenScore],
    old_scores: &HashMap<ScorePlace, Score>,
) -> Result<Vec<String>> {
    let written_before = sql::written::scores(db, &remembered_path(source.path()))?;
    let mut students = Vec::new();
    for new in written {
        if old_scores.contains_key(&new.place) {
            continue;
        }
        let words = sql::scores::at(db, new.place)?.words;
        let was_there = written_before.contains(new)
            || words.scored_bases().any(|said| said.score == new.score);
        if was_there && let Some(student) = sql::students::with_id(db, new.place.student)? {
            students.push(student.person.name);
        }
    }
    students.dedup();
    Ok(students)
}
