//! The user's own links between students of different courses.

use foldhash::HashMap;
use rusqlite::{Connection, params};

use super::statement::run;
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{Handle, PersonId, StudentId};

pub fn links(db: &Connection) -> Result<HashMap<StudentId, PersonId>> {
    let sql = "SELECT student_id, person FROM student_person";
    let links = store::rows(db, sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(links.into_iter().collect())
}

/// Makes these students one person, and nobody else that person.
pub fn link(db: &Connection, students: &[StudentId]) -> Result<()> {
    let next = "SELECT coalesce(max(person), 0) + 1 FROM student_person";
    let person: PersonId = db.query_row(next, [], |row| row.get(0))?;
    let sql = "INSERT INTO student_person (student_id, person) VALUES (?1, ?2)
               ON CONFLICT DO UPDATE SET person = ?2";
    for student in students {
        run(db, sql, params![student, person])?;
    }
    Ok(())
}

/// In every course.
pub fn former_names(db: &Connection) -> Result<HashMap<StudentId, Vec<String>>> {
    let sql = "SELECT student_id, value FROM student_alias WHERE kind = ?";
    let aliases = store::rows(db, sql, [Handle::Name.word()], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })?;
    let mut names: HashMap<StudentId, Vec<String>> = HashMap::default();
    for (student, name) in aliases {
        names.entry(student).or_default().push(name);
    }
    Ok(names)
}
