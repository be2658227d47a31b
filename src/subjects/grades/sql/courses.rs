//! Courses, with their late policies and letter scales.

use std::collections::HashMap;

use rusqlite::{Connection, Row, named_params, params};

use super::statement::{insert, run};
use super::values::read_late;
use crate::base::error::Result;
use crate::base::names;
use crate::store;
use crate::subjects::grades::model::{Course, CourseId, SchoolYear};
use crate::subjects::grades::rules::{Scale, ScaleStep};

pub struct CourseSize {
    /// Without the withdrawn.
    pub students: u32,
    pub assignments: u32,
}

fn read_course(row: &Row<'_>) -> rusqlite::Result<Course> {
    let year: Option<i32> = row.get(7)?;
    Ok(Course {
        id: row.get(0)?,
        name: row.get(1)?,
        label: row.get(1)?,
        late: read_late(row, 2)?.unwrap_or_default(),
        slip_days: row.get(6)?,
        year: year.map(SchoolYear),
        archived: row.get(8)?,
    })
}

/// The archived too, in the order in which they were added.
pub fn all(db: &Connection) -> Result<Vec<Course>> {
    let sql = "SELECT id, name, late_percent, late_unit, late_grace, late_floor, slip_days, year,
                      archived
               FROM course ORDER BY id";
    let mut courses = store::rows(db, sql, [], read_course)?;

    let mut bearers: HashMap<String, usize> = HashMap::new();
    for course in &courses {
        *bearers.entry(names::key(&course.name)).or_default() += 1;
    }
    for course in &mut courses {
        if bearers[&names::key(&course.name)] > 1 {
            course.label = course.name_and_year();
        }
    }
    Ok(courses)
}

pub fn in_use(db: &Connection) -> Result<Option<CourseId>> {
    Ok(store::column(db, "SELECT id FROM course WHERE in_use", [])?.pop())
}

pub fn put_in_use(db: &Connection, course: CourseId) -> Result<()> {
    run(db, "UPDATE course SET in_use = (id = ?)", [course])
}

pub fn take_out_of_use(db: &Connection, course: CourseId) -> Result<()> {
    run(db, "UPDATE course SET in_use = 0 WHERE id = ?", [course])
}

/// It becomes the one in use, if every other is archived.
pub fn add(db: &Connection, name: &str, year: Option<SchoolYear>) -> Result<CourseId> {
    let sql = "INSERT INTO course (name, year, in_use)
               VALUES (?, ?, NOT EXISTS (SELECT 1 FROM course WHERE in_use OR NOT archived))";
    insert(db, sql, params![name, year.map(|year| year.0)])
}

pub fn update(db: &Connection, course: &Course) -> Result<()> {
    let sql = "UPDATE course
               SET name = :name, late_percent = :percent, late_unit = :unit, late_grace = :grace,
                   late_floor = :floor, slip_days = :slip_days, year = :year, archived = :archived
               WHERE id = :id";
    let values = named_params! {
        ":id": course.id,
        ":name": course.name,
        ":percent": course.late.percent,
        ":unit": course.late.unit_seconds,
        ":grace": course.late.grace_seconds,
        ":floor": course.late.floor,
        ":slip_days": course.slip_days,
        ":year": course.year.map(|year| year.0),
        ":archived": course.archived,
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
