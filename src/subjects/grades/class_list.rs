//! All that another subject may learn of a course: who is in it.

use rusqlite::Connection;

use super::{find, sql};
use crate::base::error::Result;

/// The names of a course's students, less those who have withdrawn.
pub fn class_list(db: &Connection, course: &str) -> Result<Vec<String>> {
    let course = find::course(db, course)?;
    let mut students = sql::students::all(db, course.id)?;
    students.retain(|student| !student.withdrawn);
    Ok(students
        .into_iter()
        .map(|student| student.person.name)
        .collect())
}
