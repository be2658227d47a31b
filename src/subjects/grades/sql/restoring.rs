//! Comparing a course with a backup's, and what restoring it must see to beyond the foreign keys.
//!
//! A `backup` here is a copy in memory, which may be edited before its rows are brought over.

use rusqlite::types::Value;
use rusqlite::{Connection, params, params_from_iter};

use super::statement::run;
use crate::base::error::Result;
use crate::store::{self, ChangeId, SharedPast, Transplant, Tx};
use crate::subjects::grades::model::{CourseId, StudentId};

/// Each gives a name and a value for everything of one kind in the course `?1`.
const FACT_QUERIES: [&str; 7] = [
    "SELECT 'the course', name || iif(archived, ', archived', '') FROM course WHERE id = ?1",
    "SELECT 'student ' || name || coalesce(' (' || school_id || ')', ''),
            iif(withdrawn, 'withdrawn', 'enrolled')
     FROM student WHERE course_id = ?1 ORDER BY id",
    "SELECT 'category ' || name, coalesce('weight ' || format('%.10g', weight / 1e6), 'no weight')
     FROM category WHERE course_id = ?1 ORDER BY id",
    "SELECT 'term ' || name, iif(closed_on IS NULL, 'open', 'closed')
     FROM term WHERE course_id = ?1 ORDER BY id",
    "SELECT 'assignment ' || title, format('out of %.10g', points / 1e6)
     FROM assignment WHERE course_id = ?1 ORDER BY id",
    "SELECT s.name || ', ' || a.title,
            coalesce(mark, CASE state WHEN 1 THEN format('%.10g', earned / 1e6)
                                      WHEN 2 THEN 'missing' ELSE 'excused' END)
            || iif(late_seconds > 0, ', late', '')
     FROM student s JOIN score ON student_id = s.id JOIN assignment a ON a.id = assignment_id
     WHERE s.course_id = ?1 AND state > 0 ORDER BY s.id, a.id",
    "SELECT s.name || ', ' || a.title || ', attempt ' || attempt, format('%.10g', earned / 1e6)
     FROM student s JOIN retake ON student_id = s.id JOIN assignment a ON a.id = assignment_id
     WHERE s.course_id = ?1 ORDER BY s.id, a.id, attempt",
];

/// What a person would want to compare, as names and values.
pub fn facts(db: &Connection, course: CourseId) -> Result<Vec<(String, String)>> {
    let mut facts = Vec::new();
    for sql in FACT_QUERIES {
        facts.append(&mut store::rows(db, sql, [course], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })?);
    }
    Ok(facts)
}

/// The backup's students of whom the database once knew and now has no trace. A removal leaves a
/// trace, so they were purged.
pub fn purged_since(
    present: &Connection,
    backup: &Connection,
    past: SharedPast,
) -> Result<Vec<(StudentId, CourseId)>> {
    let sql = "SELECT id FROM student UNION SELECT student_id FROM student_history ORDER BY 1";
    let known: Vec<StudentId> = store::column(present, sql, [])?;

    let sql = "SELECT id, course_id FROM student WHERE added_by <= ?";
    let mut students = store::rows(backup, sql, [past.last_change], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })?;
    students.retain(|(student, _)| known.binary_search(student).is_err());
    Ok(students)
}

pub fn set_in_use(backup: &Connection, course: CourseId, is_in_use: bool) -> Result<()> {
    let sql = "UPDATE course SET in_use = ? WHERE id = ?";
    run(backup, sql, params![is_in_use, course])
}

/// The number that links a student to their records in other courses.
pub fn person(db: &Connection, student: StudentId) -> Result<Option<i64>> {
    let sql = "SELECT person FROM student_person WHERE student_id = ?";
    Ok(store::column(db, sql, [student])?.pop())
}

pub fn highest_person(db: &Connection) -> Result<i64> {
    let sql = "SELECT coalesce(max(person), 0) FROM student_person";
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}

pub fn records_of_person(db: &Connection, person: i64) -> Result<Vec<StudentId>> {
    let sql = "SELECT student_id FROM student_person WHERE person = ? ORDER BY student_id";
    store::column(db, sql, [person])
}

pub fn set_person(db: &Connection, student: StudentId, person: Option<i64>) -> Result<()> {
    run(
        db,
        "DELETE FROM student_person WHERE student_id = ?",
        [student],
    )?;
    let sql = "INSERT INTO student_person (student_id, person) SELECT ?1, ?2 WHERE ?2 NOT NULL";
    run(db, sql, params![student, person])
}

pub fn forget_imports(backup: &Connection, course: CourseId) -> Result<()> {
    run(
        backup,
        "DELETE FROM grade_import WHERE course_id = ?",
        [course],
    )
}

/// A purge takes a student's name out of the names of imported files too.
pub fn carry_import_paths(present: &Connection, backup: &Connection) -> Result<()> {
    let sql = "SELECT id, path FROM grade_import";
    let paths: Vec<(i64, String)> =
        store::rows(present, sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    for (id, path) in paths {
        let sql = "UPDATE grade_import SET path = ? WHERE id = ?";
        run(backup, sql, params![path, id])?;
    }
    Ok(())
}

/// Makes each of the course's imports reverted or not, as it is in the backup.
pub fn carry_reverts(tx: &Tx<'_>, backup: &Connection, course: CourseId) -> Result<()> {
    let sql =
        "SELECT change_id, change_id IN reverted_import FROM grade_import WHERE course_id = ?";
    let imports: Vec<(ChangeId, bool)> =
        store::rows(backup, sql, [course], |row| Ok((row.get(0)?, row.get(1)?)))?;
    for (change, is_reverted) in imports {
        let sql = if is_reverted {
            "INSERT OR IGNORE INTO reverted_import (change_id) VALUES (?)"
        } else {
            "DELETE FROM reverted_import WHERE change_id = ?"
        };
        run(tx, sql, [change])?;
    }
    Ok(())
}

/// Adds to the history each score that is about to come back, since no trigger sees an insert.
pub fn note_returning_scores(tx: &Tx<'_>, backup: &Connection, course: CourseId) -> Result<()> {
    let select = "SELECT student_id, assignment_id, state, earned, late_seconds, mark
                  FROM student JOIN score ON student_id = id WHERE course_id = ?";
    let insert = "
        INSERT INTO score_history (student_id, assignment_id, old_state, old_late, old_change_id,
                                   new_state, new_earned, new_late, new_mark, change_id)
        SELECT ?1, ?2, 0, 0, ?7, ?3, ?4, ?5, ?6, ?7
        WHERE NOT EXISTS (SELECT 1 FROM score WHERE student_id = ?1 AND assignment_id = ?2)";
    let mut select = backup.prepare(select)?;
    let width = select.column_count();
    let mut scores = select.query([course])?;
    while let Some(score) = scores.next()? {
        let mut values: Vec<Value> = Vec::new();
        for index in 0..width {
            values.push(score.get(index)?);
        }
        values.push(tx.change_id().0.into());
        run(tx, insert, params_from_iter(&values))?;
    }
    Ok(())
}

/// Returns the course's id here.
pub fn bring_course(
    tx: &Tx<'_>,
    backup: &Connection,
    past: SharedPast,
    course: CourseId,
    in_place_of: Option<CourseId>,
) -> Result<CourseId> {
    let transplant = Transplant {
        backup,
        past,
        table: "course",
        id: course.0,
        in_place_of: in_place_of.map(|old| old.0),
    };
    transplant.make(tx).map(CourseId)
}
