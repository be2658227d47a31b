//! Bringing the dialog's file up to date with its course.
//!
//! The database is the record and the file is the user's own, so the file is changed only when that is certainly safe.
//! The new text is read back with the ordinary importer first, and must give every score exactly.

mod encoding;

use rusqlite::Connection;

use super::book::{Book, Record};
use super::formats::page::{Page, Wanted, WantedRow};
use super::formats::{self, Corrections};
use super::import::columns::Coursework;
use super::import::people::Roster;
use super::model::{Course, Score};
use super::sheet::Sheet;
use super::sql;
use super::sql::imports::Written;
use super::sql::scores::Place;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Reading, Source};

/// A file's new contents, and what to remember once they are saved.
pub struct Revision {
    pub bytes: Vec<u8>,
    pub fingerprint: i64,
    pub written: Vec<Written>,
    /// The students with scores that the file once had, that an edit took out, and that go back in.
    pub put_back: Vec<String>,
}

/// A course laid against a sheet.
struct Comparison {
    wanted: Wanted,
    /// For each score that the sheet and the course both have a place for.
    shared: Vec<(usize, usize, Place)>,
    is_same: bool,
}

/// `source` is the file as we last read it, and `bytes` are what the disk holds. None if it needs no change.
pub fn revise(
    db: &Connection,
    course: &Course,
    source: &Source,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Option<Revision>> {
    let (roster, work) = (Roster::of(db, course)?, Coursework::of(db, course)?);
    let book = Book::of(db, course.clone(), roster.students.clone())?;
    let sheet = formats::read(source, &Corrections::default())?;
    let before = compare(&book, &roster, &work, &sheet)?;
    if before.is_same {
        return Ok(None);
    }
    if source.is_workbook() || source.bytes()? != bytes {
        return Err(Error::new("it is not a plain text file")
            .hint("`export grades -o FILE` writes a new one"));
    }
    if !sql::scores::conflicts(db, course.id)?.is_empty() {
        return Err(
            Error::new("some of its scores are in conflict with the course's")
                .hint("see `grade conflicts`"),
        );
    }
    let old = Page::of(&source.text()?);
    let mut new = old.clone();
    formats::update(&sheet, &before.wanted, &mut new)?;
    let bytes = encoding::encode(bytes, reading.encoding, &old, &new)?;
    let decoded = reading
        .encoding
        .map(|encoding| encoding.decode(&bytes).0.into_owned().into_bytes());
    let reread = formats::read(
        &Source::from_bytes(source.name(), decoded.as_ref().unwrap_or(&bytes)),
        &Corrections::default(),
    );
    let checked = reread
        .and_then(|sheet| Ok((compare(&book, &roster, &work, &sheet)?, sheet)))
        .ok();
    let Some((after, reread)) = checked.filter(|(after, _)| after.is_same) else {
        return Err(Error::new(
            "its layout cannot hold every score so that it reads back the same",
        ));
    };
    let had: foldhash::HashMap<Place, Score> = before
        .shared
        .iter()
        .map(|&(person, column, place)| (place, sheet.score(person, column)))
        .collect();
    let written = |&(person, column, place): &(usize, usize, Place)| {
        let score = reread.score(person, column);
        let keys = || {
            (
                names::key(reread.people[person].person.surest_handle()),
                names::key(&reread.columns[column].title),
            )
        };
        (score != had.get(&place).copied().unwrap_or_default())
            .then(keys)
            .map(|(student, title)| Written {
                student,
                title,
                score,
                place,
            })
    };
    let written: Vec<Written> = after.shared.iter().filter_map(written).collect();
    let (once_written, mut put_back) = (
        sql::imports::written_scores(db, &super::import::full_path(source.path()))?,
        Vec::new(),
    );
    for it in written
        .iter()
        .filter(|it| had.get(&it.place).is_none_or(|had| *had == Score::Ungraded))
    {
        if once_written.contains(it) || sql::scores::at(db, it.place)?.imported.score == it.score {
            put_back.extend(
                sql::students::with_id(db, it.place.student)?.map(|student| student.person.name),
            );
        }
    }
    put_back.dedup();
    Ok(Some(Revision {
        bytes,
        fingerprint: reread.fingerprint(),
        written,
        put_back,
    }))
}

fn compare(book: &Book, roster: &Roster, work: &Coursework, sheet: &Sheet) -> Result<Comparison> {
    let (people, mut columns) = (roster.matches(sheet)?, work.matches(sheet, Vec::new()));
    let assignments = &book.policy.assignments;
    let has_scores = |at: usize| {
        book.records
            .iter()
            .any(|record| record.work[at].score != Score::Ungraded)
    };
    let mut new: Vec<usize> = (0..assignments.len())
        .filter(|&at| !columns.contains(&Some(at)) && has_scores(at))
        .collect();
    new.sort_by_key(|&at| assignments[at].number());
    let gone_columns = (0..columns.len())
        .filter(|&at| {
            columns[at].is_none() && sheet.entries.iter().any(|it| it.column as usize == at)
        })
        .collect();
    let mut new_columns = Vec::new();
    for &at in &new {
        // A numbered grade that nobody has still takes up its place.
        let gap = assignments[at]
            .number()
            .filter(|_| sheet.is_numbered || sheet.columns.is_empty())
            .map_or(0, |number| number.min(20_000) - 1);
        for number in columns.len()..gap {
            columns.push(None);
            new_columns.push(super::model::Assignment::titled((number + 1).to_string()));
        }
        columns.push(Some(at));
        new_columns.push(assignments[at].clone());
    }
    let row = |record: &Record| WantedRow {
        person: record.student.person.clone(),
        scores: columns
            .iter()
            .map(|at| at.map_or(Score::Ungraded, |at| record.work[at].score))
            .collect(),
    };
    let listed: Vec<Option<WantedRow>> = people
        .iter()
        .map(|at| at.map(|at| row(&book.records[at])))
        .collect();
    let is_listed: foldhash::HashSet<usize> = people.iter().flatten().copied().collect();
    let unlisted = book
        .records
        .iter()
        .enumerate()
        .filter(|(at, _)| !is_listed.contains(at));
    let newcomers: Vec<WantedRow> = unlisted
        .map(|(_, record)| row(record))
        .filter(|row| !row.up_to_last_score(0).is_empty())
        .collect();
    let agrees = |(person, row): (usize, &Option<WantedRow>)| {
        row.as_ref().is_some_and(|row| {
            row.scores
                .iter()
                .enumerate()
                .all(|(column, &score)| score == sheet.score(person, column))
        })
    };
    let is_same = newcomers.is_empty() && listed.iter().enumerate().all(agrees);
    let mut shared = Vec::new();
    for (person, student) in people
        .iter()
        .enumerate()
        .filter_map(|(person, at)| Some((person, book.records[(*at)?].student.id)))
    {
        let known = columns
            .iter()
            .take(sheet.columns.len())
            .enumerate()
            .filter_map(|(column, at)| Some((column, assignments[(*at)?].id)));
        shared.extend(known.map(|(column, assignment)| {
            (
                person,
                column,
                Place {
                    student,
                    assignment,
                },
            )
        }));
    }
    Ok(Comparison {
        wanted: Wanted {
            listed,
            newcomers,
            gone_columns,
            new_columns,
        },
        shared,
        is_same,
    })
}
