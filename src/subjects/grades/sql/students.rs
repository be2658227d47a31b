//! Students, and what files call them.

use std::collections::HashMap;

use rusqlite::{Connection, Row, params};

use super::{insert, run};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{Id, Override, Student};
use crate::subjects::grades::person::{Handle, Person};

const SELECT: &str =
    "SELECT id, name, last_name, school_id, login, email, section, imported_section, joined_on, withdrawn,
                      override_letter, override_reason FROM student";

/// A system's identity columns for one student, as headings and values.
pub type Columns = Vec<(String, String)>;

fn student(row: &Row<'_>) -> rusqlite::Result<Student> {
    let person = Person {
        name: row.get(1)?,
        last_name: row.get(2)?,
        school_id: row.get(3)?,
        login: row.get(4)?,
        email: row.get(5)?,
        section: row.get(6)?,
    };
    let (letter, reason): (Option<String>, Option<String>) = (row.get(10)?, row.get(11)?);
    Ok(Student {
        id: row.get(0)?,
        person,
        imported_section: row.get(7)?,
        joined_on: row
            .get::<_, Option<String>>(8)?
            .and_then(|day| day.parse().ok()),
        withdrawn: row.get(9)?,
        overridden: letter.map(|letter| Override {
            letter,
            reason: reason.unwrap_or_default(),
        }),
    })
}

/// The withdrawn too.
pub fn all(db: &Connection, course: Id) -> Result<Vec<Student>> {
    store::rows(
        db,
        &format!("{SELECT} WHERE course_id = ? ORDER BY id"),
        [course],
        student,
    )
}

/// Those whose name, id, login or email is this text, but for ASCII case. It spares loading a large roster.
pub fn called(db: &Connection, course: Id, text: &str) -> Result<Vec<Student>> {
    let sql = format!(
        "{SELECT} WHERE +course_id = ? AND ? COLLATE NOCASE IN (name, school_id, login, email)"
    );
    store::rows(db, &sql, params![course, text], student)
}

pub fn with_id(db: &Connection, id: Id) -> Result<Option<Student>> {
    Ok(store::rows(db, &format!("{SELECT} WHERE id = ?"), [id], student)?.pop())
}

pub fn add(tx: &Tx<'_>, course: Id, new: Student) -> Result<Student> {
    let Person {
        name,
        last_name,
        school_id,
        login,
        email,
        section,
    } = &new.person;
    let joined_on = new.joined_on.map(|day| day.to_string());
    let sql = "INSERT INTO student VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, NULL, NULL, ?)";
    let values = params![
        course,
        name,
        last_name,
        school_id,
        login,
        email,
        section,
        new.imported_section,
        joined_on,
        tx.change_id()
    ];
    Ok(Student {
        id: insert(tx, sql, values)?,
        ..new
    })
}

pub fn update(db: &Connection, student: &Student) -> Result<()> {
    let Person {
        name,
        last_name,
        school_id,
        login,
        email,
        section,
    } = &student.person;
    let sql = "UPDATE student SET name = ?, last_name = ?, school_id = ?, login = ?, email = ?, section = ?,
               imported_section = ?, joined_on = ?, withdrawn = ?, override_letter = ?, override_reason = ? WHERE id = ?";
    let (letter, reason) = student
        .overridden
        .as_ref()
        .map(|it| (&it.letter, &it.reason))
        .unzip();
    let values = params![
        name,
        last_name,
        school_id,
        login,
        email,
        section,
        student.imported_section,
        student.joined_on.map(|day| day.to_string()),
        student.withdrawn,
        letter,
        reason,
        student.id
    ];
    run(db, sql, values).map(drop)
}

pub fn remove(db: &Connection, student: Id) -> Result<()> {
    run(db, "DELETE FROM student WHERE id = ?", [student]).map(drop)
}

pub fn aliases(db: &Connection, course: Id) -> Result<Vec<(Id, Handle, String)>> {
    let sql = "SELECT id, kind, value FROM student JOIN student_alias ON student_id = id WHERE course_id = ?";
    store::rows(db, sql, [course], |row| {
        let kind = row.get_ref(1)?.as_str()?;
        let handle = Handle::ALL
            .into_iter()
            .find(|handle| handle.word() == kind)
            .unwrap_or(Handle::Name);
        Ok((row.get(0)?, handle, row.get(2)?))
    })
}

pub fn add_alias(db: &Connection, student: Id, handle: Handle, value: &str) -> Result<()> {
    let sql = "INSERT INTO student_alias VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    run(db, sql, params![student, handle.word(), value]).map(drop)
}

pub fn columns(db: &Connection, course: Id, system: &str) -> Result<HashMap<Id, Columns>> {
    let sql = "SELECT id, heading, value FROM student JOIN student_column ON student_id = id
               WHERE course_id = ? AND system = ? ORDER BY id, position";
    let mut found: HashMap<Id, Columns> = HashMap::new();
    for (student, column) in store::rows(db, sql, params![course, system], |row| {
        Ok((row.get(0)?, (row.get(1)?, row.get(2)?)))
    })? {
        found.entry(student).or_default().push(column);
    }
    Ok(found)
}

pub fn set_columns(db: &Connection, student: Id, system: &str, columns: &Columns) -> Result<()> {
    run(
        db,
        "DELETE FROM student_column WHERE student_id = ? AND system = ?",
        params![student, system],
    )?;
    for (position, (heading, value)) in (0..).zip(columns) {
        run(
            db,
            "INSERT INTO student_column VALUES (?, ?, ?, ?, ?)",
            params![student, system, position, heading, value],
        )?;
    }
    Ok(())
}

/// Gives one student another's aliases, identity columns and extensions, except where they have their own.
pub fn hand_over(db: &Connection, from: Id, to: Id) -> Result<()> {
    let doubled = "DELETE FROM student_column WHERE student_id = ?2
                   AND system IN (SELECT system FROM student_column WHERE student_id = ?1)";
    run(db, doubled, [to, from])?;
    let exported = "INSERT OR IGNORE INTO exported_score_history
                    SELECT ?, assignment_id, earned FROM exported_score_history WHERE student_id = ?";
    run(db, exported, [to, from])?;
    for table in [
        "student_alias",
        "student_column",
        "extension",
        "score_conflict",
        "repeated_score",
    ] {
        run(
            db,
            &format!("UPDATE OR IGNORE {table} SET student_id = ? WHERE student_id = ?"),
            [to, from],
        )?;
    }
    Ok(())
}
