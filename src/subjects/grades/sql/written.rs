//! What the dialog has written into the user's own files.

use rusqlite::{Connection, named_params, params};

use super::statement::run;
use super::values::{read_place, read_score, state_of};
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{CourseId, Score, ScorePlace};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenScore {
    /// The key of the student's surest handle in the file.
    pub student_key: String,
    /// The key of the column's title in the file.
    pub title_key: String,
    pub score: Score,
    pub place: ScorePlace,
}

pub fn scores(db: &Connection, path: &str) -> Result<Vec<WrittenScore>> {
    let sql = "SELECT student_id, assignment_id, student, title, state, earned
               FROM written_score_history WHERE path = ?";
    store::rows(db, sql, [path], |row| {
        Ok(WrittenScore {
            place: read_place(row)?,
            student_key: row.get(2)?,
            title_key: row.get(3)?,
            score: read_score(row, 4)?,
        })
    })
}

pub fn note_file(db: &Connection, path: &str, course: CourseId, fingerprint: i64) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO written_file_history (path, course_id, fingerprint)
               VALUES (?, ?, ?)";
    run(db, sql, params![path, course, fingerprint])
}

pub fn note_score(db: &Connection, path: &str, written: &WrittenScore) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO written_score_history (path, student, title, state, earned,
                                                             student_id, assignment_id)
               VALUES (:path, :student_key, :title_key, :state, :earned, :student, :assignment)";
    let values = named_params! {
        ":path": path,
        ":student_key": written.student_key,
        ":title_key": written.title_key,
        ":state": state_of(written.score),
        ":earned": written.score.number(),
        ":student": written.place.student,
        ":assignment": written.place.assignment,
    };
    run(db, sql, values)
}

/// Notes that a file is no longer as the dialog left it.
pub fn note_edited(db: &Connection, path: &str) -> Result<()> {
    let sql = "UPDATE written_file_history SET fingerprint = NULL WHERE path = ?";
    run(db, sql, [path])
}

pub fn forget_score(db: &Connection, path: &str, written: &WrittenScore) -> Result<()> {
    let sql = "DELETE FROM written_score_history WHERE (path, student, title) = (?, ?, ?)";
    run(db, sql, [path, &written.student_key, &written.title_key])
}
