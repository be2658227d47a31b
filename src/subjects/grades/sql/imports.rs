//! The files that courses have taken in, and those that the dialog has written.

use std::collections::HashMap;

use rusqlite::{Connection, params};

use super::scores::Place;
use super::{run, score_at, state_of};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{Id, Score};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownFile {
    pub course: Id,
    pub path: String,
    pub fingerprint: Option<i64>,
    /// The import, or none for a file that we wrote.
    pub change: Option<Id>,
}

/// A score that we put in a file, under the keys of the name and title that it has there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub student: String,
    pub title: String,
    pub score: Score,
    pub place: Place,
}

/// Those that we wrote come first, even if their course is gone; then imports, the newest first.
pub fn known_files(db: &Connection) -> Result<Vec<KnownFile>> {
    let sql = "SELECT course_id, path, fingerprint, NULL AS change FROM written_file_history
               UNION ALL SELECT course_id, path, fingerprint, change_id FROM grade_import ORDER BY change DESC NULLS FIRST";
    store::rows(db, sql, [], |row| {
        Ok(KnownFile {
            course: row.get(0)?,
            path: row.get(1)?,
            fingerprint: row.get(2)?,
            change: row.get(3)?,
        })
    })
}

pub fn note_import(tx: &Tx<'_>, course: Id, path: &str, fingerprint: i64) -> Result<()> {
    let sql = "INSERT INTO grade_import VALUES (NULL, ?, ?, ?, ?)";
    run(tx, sql, params![course, tx.change_id(), path, fingerprint]).map(drop)
}

pub fn note_points(tx: &Tx<'_>, assignment: Id, old: Decimal, new: Decimal) -> Result<()> {
    let sql = "INSERT INTO grade_import_points VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET new_points = ?4";
    run(tx, sql, params![assignment, tx.change_id(), old, new]).map(drop)
}

/// Notes that a file gives the points possible that an earlier one brought in.
pub fn note_same_points(tx: &Tx<'_>, assignment: Id, points: Decimal) -> Result<()> {
    let sql =
        "INSERT OR IGNORE INTO grade_import_points SELECT ?1, ?2, ?3, ?3 FROM grade_import_points
               WHERE assignment_id = ?1 AND new_points = ?3 LIMIT 1";
    run(tx, sql, params![assignment, tx.change_id(), points]).map(drop)
}

pub fn note_repeat(
    tx: &Tx<'_>,
    Place {
        student,
        assignment,
    }: Place,
    first: Id,
) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO repeated_score VALUES (?, ?, ?, ?)";
    run(tx, sql, [student, assignment, tx.change_id(), first]).map(drop)
}

/// Where later imports gave again what one change had set, each with the later import.
pub fn repeats_of(db: &Connection, first: Id) -> Result<HashMap<Place, Id>> {
    let sql =
        "SELECT student_id, assignment_id, change_id FROM repeated_score WHERE first_change_id = ?";
    Ok(store::rows(db, sql, [first], |row| {
        Ok((super::scores::place(row)?, row.get(2)?))
    })?
    .into_iter()
    .collect())
}

/// Puts back the points possible that an import changed, where nothing has changed or repeated them since.
pub fn restore_points(db: &Connection, change: Id) -> Result<Vec<(String, Decimal)>> {
    let hand_on = "UPDATE grade_import_points AS later SET old_points = it.old_points FROM grade_import_points it
                   WHERE it.change_id = ?1 AND later.assignment_id = it.assignment_id AND later.old_points = it.new_points
                   AND later.change_id = (SELECT min(change_id) FROM grade_import_points
                                          WHERE assignment_id = it.assignment_id AND change_id > ?1)";
    run(db, hand_on, [change])?;
    let sql = "UPDATE assignment SET points = old_points, imported_points = old_points FROM grade_import_points
               WHERE assignment_id = id AND change_id = ?1 AND points = new_points AND points <> old_points
               AND id NOT IN (SELECT assignment_id FROM grade_import_points WHERE change_id > ?1) RETURNING title, points";
    store::rows(db, sql, [change], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// Forgets an import. Later files of its course may then be imported again, since they may list students or
/// assignments that go with it.
pub fn forget_import(db: &Connection, course: Id, change: Id) -> Result<()> {
    run(
        db,
        "UPDATE grade_import SET fingerprint = NULL WHERE course_id = ? AND change_id > ?",
        [course, change],
    )?;
    run(
        db,
        "INSERT OR IGNORE INTO reverted_import VALUES (?)",
        [change],
    )?;
    for table in [
        "grade_import",
        "grade_import_points",
        "score_conflict",
        "repeated_score",
    ] {
        run(
            db,
            &format!("DELETE FROM {table} WHERE change_id = ?"),
            [change],
        )?;
    }
    let aliases = "DELETE FROM assignment_alias WHERE change_id IN reverted_import
                   AND (assignment_id, change_id) NOT IN (SELECT assignment_id, first_change_id FROM repeated_score)";
    run(db, aliases, []).map(drop)
}

pub fn reverted(db: &Connection) -> Result<Vec<Id>> {
    store::column(
        db,
        "SELECT change_id FROM reverted_import ORDER BY change_id DESC",
        [],
    )
}

/// Removes the students, assignments and categories that a change added and that nothing has been built on, and
/// counts the first two.
pub fn remove_unused(db: &Connection, change: Id) -> Result<(usize, usize)> {
    let students = "DELETE FROM student WHERE added_by = ? AND override_letter IS NULL AND NOT withdrawn
                    AND id NOT IN (SELECT student_id FROM score UNION SELECT student_id FROM extension)";
    let assignments = "DELETE FROM assignment WHERE added_by = ? AND id NOT IN (SELECT assignment_id FROM score
                       UNION SELECT assignment_id FROM extension UNION SELECT assignment_id FROM curve WHERE assignment_id)";
    let categories = "DELETE FROM category WHERE added_by = ? AND pattern IS NULL
                      AND id NOT IN (SELECT category_id FROM assignment WHERE category_id)";
    let counts = (
        run(db, students, [change])?,
        run(db, assignments, [change])?,
    );
    run(db, categories, [change])?;
    Ok(counts)
}

pub fn written_scores(db: &Connection, path: &str) -> Result<Vec<Written>> {
    let sql = "SELECT student_id, assignment_id, student, title, state, earned FROM written_score_history WHERE path = ?";
    store::rows(db, sql, [path], |row| {
        Ok(Written {
            place: super::scores::place(row)?,
            student: row.get(2)?,
            title: row.get(3)?,
            score: score_at(row, 4)?,
        })
    })
}

pub fn note_written(
    db: &Connection,
    path: &str,
    course: Id,
    fingerprint: i64,
    scores: &[Written],
) -> Result<()> {
    run(
        db,
        "INSERT OR REPLACE INTO written_file_history VALUES (?, ?, ?)",
        params![path, course, fingerprint],
    )?;
    for Written {
        student,
        title,
        score,
        place,
    } in scores
    {
        let values = params![
            path,
            student,
            title,
            state_of(*score),
            score.number(),
            place.student,
            place.assignment
        ];
        run(
            db,
            "INSERT OR REPLACE INTO written_score_history VALUES (?, ?, ?, ?, ?, ?, ?)",
            values,
        )?;
    }
    Ok(())
}

pub fn note_edited(db: &Connection, path: &str) -> Result<()> {
    run(
        db,
        "UPDATE written_file_history SET fingerprint = NULL WHERE path = ?",
        [path],
    )
    .map(drop)
}

pub fn forget_written(db: &Connection, path: &str, written: &Written) -> Result<()> {
    let sql = "DELETE FROM written_score_history WHERE (path, student, title) = (?, ?, ?)";
    run(db, sql, [path, &written.student, &written.title]).map(drop)
}
