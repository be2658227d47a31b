//! What a course remembers of its files' layout.

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::subjects::grades::model::{CourseId, Remembered};

pub fn all(db: &Connection, course: CourseId) -> Result<Vec<Remembered>> {
    let sql = "SELECT system, part, label, role FROM course_layout WHERE course_id = ?";
    let mut statement = db.prepare(sql)?;
    let rows = statement.query_map([course], |row| {
        Ok(Remembered {
            system: row.get("system")?,
            part: row.get("part")?,
            label: row.get("label")?,
            role: row.get("role")?,
        })
    })?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

pub fn set(db: &Connection, course: CourseId, remembered: &Remembered) -> Result<()> {
    let Remembered {
        system,
        part,
        label,
        role,
    } = remembered;
    db.execute(
        "INSERT INTO course_layout (course_id, system, part, label, role) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET role = excluded.role WHERE role != excluded.role",
        params![course, system, part, label, role],
    )?;
    Ok(())
}

pub fn forget(db: &Connection, course: CourseId) -> Result<()> {
    db.execute("DELETE FROM course_layout WHERE course_id = ?", [course])?;
    Ok(())
}
