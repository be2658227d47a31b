//! Courses, with their late policies and letter scales.

use rusqlite::{Connection, Row, named_params, params};

use super::statement::{insert, run};
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{Course, CourseId, LatePolicy};
use crate::subjects::grades::rules::{Scale, ScaleStep};

pub struct CourseSize {
    /// Without the withdrawn.
    pub students: u32,
    pub assignments: u32,
}

fn read_course(row: &Row<'_>) -> rusqlite::Result<Course> {
    Ok(Course {
        id: row.get(0)?,
        name: row.get(1)?,
        late: LatePolicy {
            percent: row.get(2)?,
            unit_seconds: row.get(3)?,
            grace_seconds: row.get(4)?,
            floor: row.get(5)?,
            slip_days: row.get(6)?,
        },
    })
}

pub fn all(db: &Connection) -> Result<Vec<Course>> {
    let sql = "SELECT id, name, late_percent, late_unit, late_grace, late_floor, slip_days
               FROM course ORDER BY id";
    store::rows(db, sql, [], read_course)
}

pub fn in_use(db: &Connection) -> Result<Option<CourseId>> {
    Ok(store::column(db, "SELECT id FROM course WHERE in_use", [])?.pop())
}

pub fn put_in_use(db: &Connection, course: CourseId) -> Result<()> {
    run(db, "UPDATE course SET in_use = (id = ?)", [course])
}

/// The first course becomes the one in use.
pub fn add(db: &Connection, name: &str) -> Result<Course> {
    let sql = "INSERT INTO course (name, in_use) VALUES (?, NOT EXISTS (SELECT 1 FROM course))";
    Ok(Course {
        id: insert(db, sql, [name])?,
        name: name.to_owned(),
        late: LatePolicy::default(),
    })
}

pub fn update(db: &Connection, course: &Course) -> Result<()> {
    let sql = "UPDATE course
               SET name = :name, late_percent = :percent, late_unit = :unit, late_grace = :grace,
                   late_floor = :floor, slip_days = :slip_days
               WHERE id = :id";
    let values = named_params! {
        ":id": course.id,
        ":name": course.name,
        ":percent": course.late.percent,
        ":unit": course.late.unit_seconds,
        ":grace": course.late.grace_seconds,
        ":floor": course.late.floor,
        ":slip_days": course.late.slip_days,
    };
    run(db, sql, values)
}

/// Removes the students, assignments and imports, and leaves the policy.
pub fn empty(db: &Connection, course: CourseId) -> Result<()> {
    // Students first: their scores go by key, whereas each assignment's would take a scan.
    run(db, "DELETE FROM student WHERE course_id = ?", [course])?;
    run(db, "DELETE FROM assignment WHERE course_id = ?", [course])?;
    run(db, "DELETE FROM grade_import WHERE course_id = ?", [course])
}

pub fn remove(db: &Connection, course: CourseId) -> Result<()> {
    empty(db, course)?;
    run(db, "DELETE FROM course WHERE id = ?", [course])
}

pub fn size(db: &Connection, course: CourseId) -> Result<CourseSize> {
    let sql = "SELECT (SELECT count(*) FROM student WHERE course_id = ?1 AND NOT withdrawn),
                      (SELECT count(*) FROM assignment WHERE course_id = ?1)";
    let size = db.query_row(sql, [course], |row| {
        Ok(CourseSize {
            students: row.get(0)?,
            assignments: row.get(1)?,
        })
    })?;
    Ok(size)
}

/// A course with no letters stored has the default scale.
pub fn scale(db: &Connection, course: CourseId) -> Result<Scale> {
    let sql = "SELECT letter, lowest FROM grade_letter WHERE course_id = ?";
    let steps = store::rows(db, sql, [course], |row| {
        Ok(ScaleStep {
            letter: row.get(0)?,
            lowest: row.get(1)?,
        })
    })?;
    if steps.is_empty() {
        return Ok(Scale::default());
    }
    Scale::new(steps)
}

pub fn set_scale(db: &Connection, course: CourseId, new: &Scale) -> Result<()> {
    // A stored scale that cannot be read is simply replaced.
    if scale(db, course).is_ok_and(|old| old == *new) {
        return Ok(());
    }
    run(db, "DELETE FROM grade_letter WHERE course_id = ?", [course])?;
    let sql = "INSERT INTO grade_letter (course_id, lowest, letter) VALUES (?, ?, ?)";
    for step in new.steps() {
        run(db, sql, params![course, step.lowest, step.letter])?;
    }
    Ok(())
}
