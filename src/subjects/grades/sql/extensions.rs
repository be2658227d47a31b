//! More time for one student on one assignment.

use rusqlite::{Connection, params};

use super::statement::run;
use super::values::read_place;
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{CourseId, Extension, ScorePlace};

pub fn all(db: &Connection, course: CourseId) -> Result<Vec<(ScorePlace, Extension)>> {
    let sql = "SELECT student_id, assignment_id, until, seconds
               FROM extension CROSS JOIN student ON id = student_id WHERE course_id = ?";
    store::rows(db, sql, [course], |row| {
        let extension = match row.get(2)? {
            Some(until) => Extension::Until(until),
            None => Extension::BySeconds(row.get(3)?),
        };
        Ok((read_place(row)?, extension))
    })
}

pub fn put(db: &Connection, place: ScorePlace, extension: Extension) -> Result<()> {
    let (until, seconds) = match extension {
        Extension::Until(until) => (Some(until), None),
        Extension::BySeconds(seconds) => (None, Some(seconds)),
    };
    let sql = "INSERT INTO extension (student_id, assignment_id, until, seconds)
               VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET until = ?3, seconds = ?4";
    let values = params![place.student, place.assignment, until, seconds];
    run(db, sql, values)
}

pub fn remove(db: &Connection, place: ScorePlace) -> Result<()> {
    let sql = "DELETE FROM extension WHERE student_id = ? AND assignment_id = ?";
    run(db, sql, params![place.student, place.assignment])
}
