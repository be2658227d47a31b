//! Scores that were changed both here and in a file, and that the user has yet to settle.

use rusqlite::{Connection, named_params, params};

use super::statement::run;
use super::values::{read_place, read_work, state_of};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{CourseId, ScorePlace, Work};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScoreConflict {
    pub place: ScorePlace,
    /// What the file says.
    pub theirs: Work,
    pub file: String,
}

pub fn all(db: &Connection, course: CourseId) -> Result<Vec<ScoreConflict>> {
    let sql = "SELECT student_id, assignment_id, state, earned, late_seconds, mark, file
               FROM score_conflict CROSS JOIN student ON id = student_id WHERE course_id = ?";
    store::rows(db, sql, [course], |row| {
        Ok(ScoreConflict {
            place: read_place(row)?,
            theirs: read_work(row, 2)?,
            file: row.get(6)?,
        })
    })
}

/// A conflict that is already known stays with the file and the change that first brought it.
pub fn put(tx: &Tx<'_>, conflict: &ScoreConflict) -> Result<()> {
    let sql = "
        INSERT INTO score_conflict (student_id, assignment_id, state, earned, late_seconds, mark,
                                    file, change_id)
        VALUES (:student, :assignment, :state, :earned, :late, :mark, :file, :change)
        ON CONFLICT DO UPDATE
        SET state = :state, earned = :earned, late_seconds = :late, mark = :mark, file = :file,
            change_id = :change
        WHERE (state, earned, late_seconds, mark) IS NOT (:state, :earned, :late, :mark)";
    let values = named_params! {
        ":student": conflict.place.student,
        ":assignment": conflict.place.assignment,
        ":state": state_of(conflict.theirs.score),
        ":earned": conflict.theirs.score.number(),
        ":late": conflict.theirs.late_seconds,
        ":mark": conflict.theirs.mark,
        ":file": conflict.file,
        ":change": tx.change_id(),
    };
    run(tx, sql, values)
}

/// Removes the conflict at a place, and gives what the file said.
pub fn take(db: &Connection, place: ScorePlace) -> Result<Option<Work>> {
    let sql = "DELETE FROM score_conflict WHERE student_id = ? AND assignment_id = ?
               RETURNING state, earned, late_seconds, mark";
    let key = params![place.student, place.assignment];
    Ok(store::rows(db, sql, key, |row| read_work(row, 0))?.pop())
}
