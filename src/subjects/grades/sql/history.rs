//! The permanent records of scores and names, and erasing a student from them.

use rusqlite::{Connection, params};

use super::scores::{Place, place};
use super::{run, state_of, work_at};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{Id, Score, Work};
use crate::subjects::grades::person::Person;

/// A score that was replaced or removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Replacement {
    pub place: Place,
    pub old: Work,
    pub old_change: Id,
    pub new: Option<Work>,
    /// None if another tool did it.
    pub change: Option<Id>,
}

/// Who a student once was.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FormerSelf {
    pub student: Id,
    pub course: Id,
    pub person: Person,
}

/// The oldest first.
pub fn replacements(
    db: &Connection,
    student: Option<Id>,
    change: Option<Id>,
) -> Result<Vec<Replacement>> {
    let sql = "SELECT student_id, assignment_id, old_state, old_earned, old_late, old_change_id, new_state, new_earned,
               new_late, change_id FROM score_history
               WHERE (?1 IS NULL OR student_id = ?1) AND (?2 IS NULL OR change_id = ?2) ORDER BY id";
    store::rows(db, sql, [student, change], |row| {
        let new = row
            .get::<_, Option<i64>>(6)?
            .map(|_| work_at(row, 6))
            .transpose()?;
        Ok(Replacement {
            place: place(row)?,
            old: work_at(row, 2)?,
            old_change: row.get(5)?,
            new,
            change: row.get(9)?,
        })
    })
}

/// Whether this score is gone from its place, and it was undo that last took it away.
pub fn was_undone(db: &Connection, place: Place, score: Score) -> Result<bool> {
    let sql = "SELECT action = 'undo' AND NOT EXISTS (SELECT 1 FROM score
                   WHERE (student_id, assignment_id, state, earned) IS (?1, ?2, ?3, ?4))
               FROM score_history h JOIN change_log c ON c.id = change_id
               WHERE (student_id, assignment_id, old_state, old_earned) IS (?1, ?2, ?3, ?4) ORDER BY h.id DESC LIMIT 1";
    let values = params![
        place.student,
        place.assignment,
        state_of(score),
        score.number()
    ];
    Ok(store::column(db, sql, values)?.pop().unwrap_or(false))
}

pub fn note_exported(db: &Connection, scores: &[(Place, Decimal)]) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO exported_score_history VALUES (?, ?, ?)";
    scores.iter().try_for_each(|(place, earned)| {
        run(db, sql, params![place.student, place.assignment, earned]).map(drop)
    })
}

/// The adjusted scores that have ever been exported for a place.
pub fn exported(db: &Connection, place: Place) -> Result<Vec<Decimal>> {
    let sql =
        "SELECT earned FROM exported_score_history WHERE student_id = ? AND assignment_id = ?";
    store::column(db, sql, [place.student, place.assignment])
}

/// The oldest first.
pub fn former_selves(db: &Connection) -> Result<Vec<FormerSelf>> {
    let sql = "SELECT student_id, course_id, name, school_id, login, email FROM student_history ORDER BY id";
    store::rows(db, sql, [], |row| {
        let (name, school_id, login, email) = (row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?);
        let person = Person {
            name,
            school_id,
            login,
            email,
            ..Person::default()
        };
        Ok(FormerSelf {
            student: row.get(0)?,
            course: row.get(1)?,
            person,
        })
    })
}

pub fn former_titles(db: &Connection, course: Id) -> Result<Vec<(Id, String)>> {
    let sql = "SELECT assignment_id, title FROM assignment_history WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// Call it after the student's own row is gone, since removing that adds to the history.
pub fn erase_student(db: &Connection, student: Id) -> Result<()> {
    for table in [
        "score_history",
        "student_history",
        "written_score_history",
        "exported_score_history",
    ] {
        run(
            db,
            &format!("DELETE FROM {table} WHERE student_id = ?"),
            [student],
        )?;
    }
    Ok(())
}

pub fn reword_log_entry(db: &Connection, change: Id, description: &str) -> Result<()> {
    run(
        db,
        "UPDATE change_log SET description = ?, command = '' WHERE id = ?",
        params![description, change],
    )
    .map(drop)
}

/// Replaces each stored file name that `is_doomed` picks. Our own records keep their rows, under a name that says nothing.
pub fn erase_file_names(db: &Connection, is_doomed: impl Fn(&str) -> bool) -> Result<()> {
    let paths: Vec<String> = store::column(
        db,
        "SELECT path FROM file_history UNION SELECT path FROM grade_import
        UNION SELECT path FROM written_file_history UNION SELECT file FROM score_conflict",
        [],
    )?;
    let statements = [
        "DELETE FROM file_history WHERE path = ?",
        "DELETE FROM written_file_history WHERE path = ?",
        "DELETE FROM written_score_history WHERE path = ?",
        "UPDATE grade_import SET path = '(erased)' WHERE path = ?",
        "UPDATE score_conflict SET file = '(erased)' WHERE file = ?",
    ];
    for path in paths.iter().filter(|path| is_doomed(path)) {
        statements
            .iter()
            .try_for_each(|sql| run(db, sql, [path]).map(drop))?;
    }
    Ok(())
}
