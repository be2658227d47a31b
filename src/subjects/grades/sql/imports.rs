//! The files that courses have taken in, and what reverting one needs.

use std::collections::HashMap;

use rusqlite::{Connection, params};

use super::statement::{count_changed, run};
use super::values::read_place;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::store::{self, ChangeId, Tx};
use crate::subjects::grades::model::{AssignmentId, CourseId, ScorePlace, WordSource};

/// A file that was imported, or that the dialog wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownFile {
    pub course: CourseId,
    pub path: String,
    /// None once it no longer stands for what the course has.
    pub fingerprint: Option<i64>,
    /// None for a file that the dialog wrote.
    pub import: Option<ChangeId>,
    /// None for that too, and where format 1 did not note it.
    pub source: Option<WordSource>,
}

impl KnownFile {
    pub fn is_import(&self) -> bool {
        self.import.is_some()
    }

    pub fn is_written(&self) -> bool {
        self.import.is_none()
    }
}

/// Those that the dialog wrote come first, even if their course is gone. Then come the imports, the
/// newest first.
pub fn known_files(db: &Connection) -> Result<Vec<KnownFile>> {
    let sql = "SELECT course_id, path, fingerprint, NULL AS change, NULL FROM written_file_history
               UNION ALL SELECT course_id, path, fingerprint, change_id, source FROM grade_import
               ORDER BY change DESC NULLS FIRST";
    store::rows(db, sql, [], |row| {
        Ok(KnownFile {
            course: row.get(0)?,
            path: row.get(1)?,
            fingerprint: row.get(2)?,
            import: row.get(3)?,
            source: row.get(4)?,
        })
    })
}

/// With no fingerprint, the same file is taken in again if it comes again.
pub fn note_import(
    tx: &Tx<'_>,
    course: CourseId,
    path: &str,
    fingerprint: Option<i64>,
    source: &WordSource,
) -> Result<()> {
    let sql = "INSERT INTO grade_import (course_id, change_id, path, fingerprint, source)
               VALUES (?, ?, ?, ?, ?)";
    run(
        tx,
        sql,
        params![course, tx.change_id(), path, fingerprint, source],
    )
}

/// Notes that this import changes an assignment's points possible.
pub fn note_points(
    tx: &Tx<'_>,
    assignment: AssignmentId,
    old: Decimal,
    new: Decimal,
) -> Result<()> {
    let sql = "INSERT INTO grade_import_points (assignment_id, change_id, old_points, new_points)
               VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET new_points = ?4";
    run(tx, sql, params![assignment, tx.change_id(), old, new])
}

/// Notes that this import repeats the points possible, if an earlier one changed them to that.
pub fn note_same_points(tx: &Tx<'_>, assignment: AssignmentId, points: Decimal) -> Result<()> {
    let sql = "
        INSERT OR IGNORE INTO grade_import_points (assignment_id, change_id, old_points, new_points)
        SELECT ?1, ?2, ?3, ?3 FROM grade_import_points
        WHERE assignment_id = ?1 AND new_points = ?3 LIMIT 1";
    run(tx, sql, params![assignment, tx.change_id(), points])
}

/// Notes that this import repeats a score that an earlier change set.
pub fn note_repeat(tx: &Tx<'_>, place: ScorePlace, first: ChangeId) -> Result<()> {
    let sql = "
        INSERT OR IGNORE INTO repeated_score (student_id, assignment_id, change_id, first_change_id)
        VALUES (?, ?, ?, ?)";
    let values = params![place.student, place.assignment, tx.change_id(), first];
    run(tx, sql, values)
}

/// Where later imports gave again what one change had set, each with the later import.
pub fn repeats_of(db: &Connection, first: ChangeId) -> Result<HashMap<ScorePlace, ChangeId>> {
    let sql = "SELECT student_id, assignment_id, change_id
               FROM repeated_score WHERE first_change_id = ?";
    let repeats = store::rows(db, sql, [first], |row| Ok((read_place(row)?, row.get(2)?)))?;
    Ok(repeats.into_iter().collect())
}

/// Puts back the points possible that an import changed, where nothing has changed or repeated them
/// since. Returns those assignments' titles and points.
pub fn restore_points(db: &Connection, import: ChangeId) -> Result<Vec<(String, Decimal)>> {
    // Reverting the next import must then go back past this one.
    let pass_to_next_import = "
        UPDATE grade_import_points AS later SET old_points = reverted.old_points
        FROM grade_import_points reverted
        WHERE reverted.change_id = ?1
          AND later.assignment_id = reverted.assignment_id
          AND later.old_points = reverted.new_points
          AND later.change_id = (SELECT min(change_id) FROM grade_import_points
                                 WHERE assignment_id = reverted.assignment_id AND change_id > ?1)";
    run(db, pass_to_next_import, [import])?;

    let restore = "
        UPDATE assignment SET points = old_points, imported_points = old_points
        FROM grade_import_points
        WHERE assignment_id = id AND change_id = ?1 AND points = new_points AND points <> old_points
          AND id NOT IN (SELECT assignment_id FROM grade_import_points WHERE change_id > ?1)
        RETURNING title, points";
    store::rows(db, restore, [import], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// Marks an import as reverted, and removes what was noted about it.
pub fn forget_import(db: &Connection, course: CourseId, import: ChangeId) -> Result<()> {
    // Later files may list students or assignments that go with it, so they may be imported again.
    let allow_later_files = "UPDATE grade_import SET fingerprint = NULL
                             WHERE course_id = ? AND change_id > ?";
    run(db, allow_later_files, params![course, import])?;

    let mark = "INSERT OR IGNORE INTO reverted_import (change_id) VALUES (?)";
    run(db, mark, [import])?;

    for table in [
        "grade_import",
        "grade_import_points",
        "score_conflict",
        "repeated_score",
    ] {
        let sql = format!("DELETE FROM {table} WHERE change_id = ?");
        run(db, &sql, [import])?;
    }

    // An alias stays while a later import repeats the scores that came in with it.
    let remove_aliases = "
        DELETE FROM assignment_alias
        WHERE change_id IN reverted_import
          AND (assignment_id, change_id) NOT IN
              (SELECT assignment_id, first_change_id FROM repeated_score)";
    run(db, remove_aliases, [])
}

/// The newest first.
pub fn reverted(db: &Connection) -> Result<Vec<ChangeId>> {
    let sql = "SELECT change_id FROM reverted_import ORDER BY change_id DESC";
    store::column(db, sql, [])
}

/// Removes and counts the students that an import added and that nothing has been built on.
pub fn remove_unused_students(db: &Connection, import: ChangeId) -> Result<usize> {
    let sql = "DELETE FROM student
               WHERE added_by = ? AND override_letter IS NULL AND comment IS NULL AND NOT withdrawn
                 AND id NOT IN (SELECT student_id FROM score
                                UNION SELECT student_id FROM extension
                                UNION SELECT student_id FROM retake
                                UNION SELECT student_id FROM term_grade
                                UNION SELECT student_id FROM term_remark)";
    count_changed(db, sql, [import])
}

/// The same, for assignments.
pub fn remove_unused_assignments(db: &Connection, import: ChangeId) -> Result<usize> {
    let sql = "DELETE FROM assignment
               WHERE added_by = ?
                 AND id NOT IN (SELECT assignment_id FROM score
                                UNION SELECT assignment_id FROM extension
                                UNION SELECT assignment_id FROM retake
                                UNION SELECT assignment_id FROM curve WHERE assignment_id)";
    count_changed(db, sql, [import])
}

/// Removes the categories that an import added and that have no pattern and no assignment.
pub fn remove_unused_categories(db: &Connection, import: ChangeId) -> Result<()> {
    let sql = "DELETE FROM category
               WHERE added_by = ? AND pattern IS NULL AND late_percent IS NULL
                 AND id NOT IN (SELECT category_id FROM assignment WHERE category_id)";
    run(db, sql, [import])
}
