//! The teacher's own marks, and the scores that were given as marks.

use rusqlite::{Connection, params};

use super::statement::run;
use super::values::{read_place, read_score, state_of};
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{
    CourseId, GivenScore, HUNDRED, MarkText, MarkValue, ScoreMark, ScorePlace,
};

/// In the order in which they were set.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<ScoreMark>> {
    let sql = "SELECT text, state, percent FROM mark WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], |row| {
        Ok(ScoreMark {
            text: row.get(0)?,
            value: MarkValue::of(read_score(row, 1)?),
        })
    })
}

pub fn add(db: &Connection, course: CourseId, mark: ScoreMark) -> Result<()> {
    let score = mark.value.score(HUNDRED);
    let sql = "INSERT INTO mark (course_id, text, state, percent) VALUES (?, ?, ?, ?)";
    run(
        db,
        sql,
        params![course, mark.text, state_of(score), score.number()],
    )
}

pub fn replace(db: &Connection, course: CourseId, old: MarkText, new: ScoreMark) -> Result<()> {
    let score = new.value.score(HUNDRED);
    let sql = "UPDATE mark SET text = ?, state = ?, percent = ? WHERE course_id = ? AND text = ?";
    run(
        db,
        sql,
        params![new.text, state_of(score), score.number(), course, old],
    )
}

pub fn remove(db: &Connection, course: CourseId, text: MarkText) -> Result<()> {
    let sql = "DELETE FROM mark WHERE course_id = ? AND text = ?";
    run(db, sql, params![course, text])
}

/// Every score of a course that was given as a mark.
pub fn given(db: &Connection, course: CourseId) -> Result<Vec<(ScorePlace, GivenScore)>> {
    let sql = "SELECT student_id, assignment_id, state, earned, mark
               FROM assignment CROSS JOIN score ON assignment_id = id
               WHERE course_id = ? AND mark IS NOT NULL";
    store::rows(db, sql, [course], |row| {
        let given = GivenScore {
            score: read_score(row, 2)?,
            mark: row.get(4)?,
        };
        Ok((read_place(row)?, given))
    })
}
