//! Scores that were changed both here and in a file, and that the user has yet to settle.

use foldhash::HashMap;
use rusqlite::{Connection, named_params, params};

use super::statement::run;
use super::values::{read_place, read_work, state_of};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{CourseId, ScorePlace, WordSource, Work};

/// A place has at most one for each source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScoreConflict {
    pub place: ScorePlace,
    pub source: WordSource,
    /// What both sides started from.
    pub was: Work,
    /// What the file says.
    pub theirs: Work,
    pub file: String,
}

/// Each place's are in the order in which they came.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<ScoreConflict>> {
    let sql = "SELECT student_id, assignment_id, state, earned, late_seconds, mark, file, source,
                      was_state, was_earned, was_late, was_mark
               FROM score_conflict CROSS JOIN student ON id = student_id WHERE course_id = ?
               ORDER BY student_id, assignment_id, change_id";
    store::rows(db, sql, [course], |row| {
        Ok(ScoreConflict {
            place: read_place(row)?,
            theirs: read_work(row, 2)?,
            file: row.get(6)?,
            source: row.get(7)?,
            was: read_work(row, 8)?,
        })
    })
}

pub fn by_place(
    db: &Connection,
    course: CourseId,
) -> Result<HashMap<ScorePlace, Vec<ScoreConflict>>> {
    let mut by_place: HashMap<ScorePlace, Vec<ScoreConflict>> = HashMap::default();
    for conflict in all(db, course)? {
        by_place.entry(conflict.place).or_default().push(conflict);
    }
    Ok(by_place)
}

/// A conflict that is already known stays with the file and the change that first brought it.
pub fn put(tx: &Tx<'_>, conflict: &ScoreConflict) -> Result<()> {
    let sql = "
        INSERT INTO score_conflict (student_id, assignment_id, source, state, earned, late_seconds,
                                    mark, file, change_id, was_state, was_earned, was_late, was_mark)
        VALUES (:student, :assignment, :source, :state, :earned, :late,
                :mark, :file, :change, :was_state, :was_earned, :was_late, :was_mark)
        ON CONFLICT DO UPDATE
        SET state = :state, earned = :earned, late_seconds = :late, mark = :mark, file = :file,
            change_id = :change
        WHERE (state, earned, late_seconds, mark) IS NOT (:state, :earned, :late, :mark)";
    let ScoreConflict { theirs, was, .. } = conflict;
    let values = named_params! {
        ":student": conflict.place.student,
        ":assignment": conflict.place.assignment,
        ":source": conflict.source,
        ":state": state_of(theirs.score),
        ":earned": theirs.score.number(),
        ":late": theirs.late_seconds,
        ":mark": theirs.mark,
        ":file": conflict.file,
        ":change": tx.change_id(),
        ":was_state": state_of(was.score),
        ":was_earned": was.score.number(),
        ":was_late": was.late_seconds,
        ":was_mark": was.mark,
    };
    run(tx, sql, values)
}

pub fn remove(db: &Connection, conflict: &ScoreConflict) -> Result<()> {
    let sql = "DELETE FROM score_conflict WHERE (student_id, assignment_id, source) = (?, ?, ?)";
    let ScoreConflict { place, source, .. } = conflict;
    run(db, sql, params![place.student, place.assignment, source])
}

pub fn remove_all_at(db: &Connection, place: ScorePlace) -> Result<()> {
    let sql = "DELETE FROM score_conflict WHERE student_id = ? AND assignment_id = ?";
    run(db, sql, params![place.student, place.assignment])
}
