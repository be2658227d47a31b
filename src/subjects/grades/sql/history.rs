//! The permanent records of scores and names, and erasing a student from them.

use rusqlite::{Connection, Row, params};

use super::statement::run;
use super::values::{read_place, read_work, state_of};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::store::{self, ChangeId};
use crate::subjects::grades::model::{
    AssignmentId, CourseId, Person, Score, ScorePlace, StudentId, Work,
};

const SELECT_REPLACEMENTS: &str = "
    SELECT student_id, assignment_id, old_state, old_earned, old_late, old_mark, old_change_id,
           new_state, new_earned, new_late, new_mark, change_id
    FROM score_history";

/// A score that was replaced or removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Replacement {
    pub place: ScorePlace,
    pub old: Work,
    /// The change that had set the old work.
    pub old_change: ChangeId,
    /// None if the score was removed.
    pub new: Option<Work>,
    /// None if another tool did it.
    pub change: Option<ChangeId>,
}

/// A student as they were before an edit or a removal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FormerStudent {
    pub student: StudentId,
    pub course: CourseId,
    pub person: Person,
}

fn read_replacement(row: &Row<'_>) -> rusqlite::Result<Replacement> {
    let new_state: Option<i64> = row.get(7)?;
    let new = match new_state {
        Some(_) => Some(read_work(row, 7)?),
        None => None,
    };
    Ok(Replacement {
        place: read_place(row)?,
        old: read_work(row, 2)?,
        old_change: row.get(6)?,
        new,
        change: row.get(11)?,
    })
}

/// The oldest first.
pub fn replacements_of(db: &Connection, student: StudentId) -> Result<Vec<Replacement>> {
    let sql = format!("{SELECT_REPLACEMENTS} WHERE student_id = ? ORDER BY id");
    store::rows(db, &sql, [student], read_replacement)
}

/// Those of the scores that one change had set. The oldest first.
pub fn replacements_after(db: &Connection, change: ChangeId) -> Result<Vec<Replacement>> {
    let sql = format!("{SELECT_REPLACEMENTS} WHERE old_change_id = ? ORDER BY id");
    store::rows(db, &sql, [change], read_replacement)
}

/// Those that one change made. The oldest first.
pub fn replacements_by(db: &Connection, change: ChangeId) -> Result<Vec<Replacement>> {
    let sql = format!("{SELECT_REPLACEMENTS} WHERE change_id = ? ORDER BY id");
    store::rows(db, &sql, [change], read_replacement)
}

/// Whether this score is gone from its place, and it was undo that last took it away.
pub fn was_undone(db: &Connection, place: ScorePlace, score: Score) -> Result<bool> {
    let sql = "
        SELECT action = 'undo' AND NOT EXISTS (
            SELECT 1 FROM score
            WHERE (student_id, assignment_id, state, earned) IS (?1, ?2, ?3, ?4))
        FROM score_history h JOIN change_log c ON c.id = change_id
        WHERE (student_id, assignment_id, old_state, old_earned) IS (?1, ?2, ?3, ?4)
        ORDER BY h.id DESC LIMIT 1";
    let values = params![
        place.student,
        place.assignment,
        state_of(score),
        score.number()
    ];
    Ok(store::column(db, sql, values)?.pop().unwrap_or(false))
}

/// Whether a place has had this score, and something took its place. What was undone is passed over.
pub fn was_replaced(db: &Connection, place: ScorePlace, score: Score) -> Result<bool> {
    let sql = "SELECT 1 FROM score_history LEFT JOIN change_log log ON log.id = change_id
               WHERE student_id = ? AND (assignment_id, old_state, old_earned) IS (?, ?, ?)
                 AND new_state IS NOT NULL AND action IS NOT 'undo'
                 AND old_change_id NOT IN reverted_import";
    let values = params![
        place.student,
        place.assignment,
        state_of(score),
        score.number()
    ];
    Ok(db.prepare_cached(sql)?.exists(values)?)
}

/// Notes adjusted scores that have gone out, so that they are known when a file brings them back.
pub fn note_exported(db: &Connection, scores: &[(ScorePlace, Decimal)]) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO exported_score_history (student_id, assignment_id, earned)
               VALUES (?, ?, ?)";
    for (place, earned) in scores {
        run(db, sql, params![place.student, place.assignment, earned])?;
    }
    Ok(())
}

/// The adjusted scores that have ever been exported for a place.
pub fn exported(db: &Connection, place: ScorePlace) -> Result<Vec<Decimal>> {
    let sql = "SELECT earned FROM exported_score_history
               WHERE student_id = ? AND assignment_id = ?";
    store::column(db, sql, params![place.student, place.assignment])
}

/// Of every course. The oldest first.
pub fn former_students(db: &Connection) -> Result<Vec<FormerStudent>> {
    let sql = "SELECT student_id, course_id, name, school_id, login, email
               FROM student_history ORDER BY id";
    store::rows(db, sql, [], |row| {
        let person = Person {
            name: row.get(2)?,
            school_id: row.get(3)?,
            login: row.get(4)?,
            email: row.get(5)?,
            ..Person::default()
        };
        Ok(FormerStudent {
            student: row.get(0)?,
            course: row.get(1)?,
            person,
        })
    })
}

/// The titles of removed assignments. The oldest first.
pub fn former_titles(db: &Connection, course: CourseId) -> Result<Vec<(AssignmentId, String)>> {
    let sql = "SELECT assignment_id, title FROM assignment_history WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// Call it after the student's own row is gone, since removing that adds to the history.
pub fn erase_student(db: &Connection, student: StudentId) -> Result<()> {
    for table in [
        "score_history",
        "student_history",
        "written_score_history",
        "exported_score_history",
        "exported_word_history",
    ] {
        let sql = format!("DELETE FROM {table} WHERE student_id = ?");
        run(db, &sql, [student])?;
    }
    Ok(())
}

/// Also erases the command as it was typed.
pub fn reword_log_entry(db: &Connection, change: ChangeId, description: &str) -> Result<()> {
    let sql = "UPDATE change_log SET description = ?, command = '' WHERE id = ?";
    run(db, sql, params![description, change])
}

/// Every file's path that is stored anywhere.
pub fn file_paths(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT path FROM file_history
               UNION SELECT path FROM grade_import
               UNION SELECT path FROM written_file_history
               UNION SELECT path FROM exported_sheet_history WHERE path IS NOT NULL
               UNION SELECT file FROM score_conflict";
    store::column(db, sql, [])
}

/// Imports and conflicts keep their rows, under a name that says nothing.
pub fn erase_file_path(db: &Connection, path: &str) -> Result<()> {
    for sql in [
        "DELETE FROM file_history WHERE path = ?",
        "DELETE FROM written_file_history WHERE path = ?",
        "DELETE FROM written_score_history WHERE path = ?",
        "UPDATE exported_sheet_history SET path = NULL WHERE path = ?",
        "UPDATE grade_import SET path = '(erased)' WHERE path = ?",
        "UPDATE score_conflict SET file = '(erased)' WHERE file = ?",
    ] {
        run(db, sql, [path])?;
    }
    Ok(())
}
