//! Students, and what files call them.

use std::collections::HashMap;

use rusqlite::{Connection, Row, named_params, params};

use super::statement::{insert, run};
use super::values::{day_text, read_day, read_remark};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{CourseId, Handle, Person, Student, StudentId};

const SELECT_STUDENTS: &str = "
    SELECT id, name, last_name, school_id, login, email, section, imported_section, joined_on,
           withdrawn, override_letter, override_reason, comment
    FROM student";

/// A system's identity columns for one student, as headings and values.
pub type IdentityColumns = Vec<(String, String)>;

/// Another name or id that a student is known by.
pub struct StudentAlias {
    pub student: StudentId,
    pub handle: Handle,
    pub text: String,
}

fn read_student(row: &Row<'_>) -> rusqlite::Result<Student> {
    let person = Person {
        name: row.get(1)?,
        last_name: row.get(2)?,
        school_id: row.get(3)?,
        login: row.get(4)?,
        email: row.get(5)?,
        section: row.get(6)?,
    };
    Ok(Student {
        id: row.get(0)?,
        person,
        imported_section: row.get(7)?,
        joined_on: read_day(row, 8)?,
        withdrawn: row.get(9)?,
        remark: read_remark(row, 10)?,
    })
}

/// The withdrawn too, in the order of their ids.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<Student>> {
    let sql = format!("{SELECT_STUDENTS} WHERE course_id = ? ORDER BY id");
    store::rows(db, &sql, [course], read_student)
}

/// Those whose name, id, login or email is this text, but for ASCII case. It spares loading a large
/// roster.
pub fn called(db: &Connection, course: CourseId, text: &str) -> Result<Vec<Student>> {
    // The `+` makes SQLite scan the table, and not go through the index on the course.
    let sql = format!(
        "{SELECT_STUDENTS}
         WHERE +course_id = ? AND ? COLLATE NOCASE IN (name, school_id, login, email)"
    );
    store::rows(db, &sql, params![course, text], read_student)
}

pub fn with_id(db: &Connection, student: StudentId) -> Result<Option<Student>> {
    let sql = format!("{SELECT_STUDENTS} WHERE id = ?");
    Ok(store::rows(db, &sql, [student], read_student)?.pop())
}

pub fn add(tx: &Tx<'_>, course: CourseId, new: Student) -> Result<Student> {
    let sql = "INSERT INTO student (course_id, name, last_name, school_id, login, email, section,
                                    imported_section, joined_on, withdrawn, added_by)
               VALUES (:course, :name, :last_name, :school_id, :login, :email, :section,
                       :imported_section, :joined_on, 0, :change)";
    let values = named_params! {
        ":course": course,
        ":name": new.person.name,
        ":last_name": new.person.last_name,
        ":school_id": new.person.school_id,
        ":login": new.person.login,
        ":email": new.person.email,
        ":section": new.person.section,
        ":imported_section": new.imported_section,
        ":joined_on": day_text(new.joined_on),
        ":change": tx.change_id(),
    };
    let id = insert(tx, sql, values)?;
    Ok(Student { id, ..new })
}

pub fn update(db: &Connection, student: &Student) -> Result<()> {
    let sql = "UPDATE student
               SET name = :name, last_name = :last_name, school_id = :school_id, login = :login,
                   email = :email, section = :section, imported_section = :imported_section,
                   joined_on = :joined_on, withdrawn = :withdrawn, override_letter = :letter,
                   override_reason = :reason, comment = :comment
               WHERE id = :id";
    let overridden = student.remark.overridden.as_ref();
    let values = named_params! {
        ":id": student.id,
        ":name": student.person.name,
        ":last_name": student.person.last_name,
        ":school_id": student.person.school_id,
        ":login": student.person.login,
        ":email": student.person.email,
        ":section": student.person.section,
        ":imported_section": student.imported_section,
        ":joined_on": day_text(student.joined_on),
        ":withdrawn": student.withdrawn,
        ":letter": overridden.map(|overridden| &overridden.letter),
        ":reason": overridden.map(|overridden| &overridden.reason),
        ":comment": student.remark.comment,
    };
    run(db, sql, values)
}

pub fn remove(db: &Connection, student: StudentId) -> Result<()> {
    run(db, "DELETE FROM student WHERE id = ?", [student])
}

pub fn aliases(db: &Connection, course: CourseId) -> Result<Vec<StudentAlias>> {
    let sql = "SELECT id, kind, value
               FROM student JOIN student_alias ON student_id = id WHERE course_id = ?";
    store::rows(db, sql, [course], |row| {
        let kind = row.get_ref(1)?.as_str()?;
        Ok(StudentAlias {
            student: row.get(0)?,
            handle: kind.parse().unwrap_or(Handle::Name),
            text: row.get(2)?,
        })
    })
}

pub fn add_alias(db: &Connection, student: StudentId, handle: Handle, text: &str) -> Result<()> {
    let sql = "INSERT INTO student_alias (student_id, kind, value) VALUES (?, ?, ?)
               ON CONFLICT DO NOTHING";
    run(db, sql, params![student, handle.word(), text])
}

pub fn identity_columns(
    db: &Connection,
    course: CourseId,
    system: &str,
) -> Result<HashMap<StudentId, IdentityColumns>> {
    let sql = "SELECT id, heading, value FROM student JOIN student_column ON student_id = id
               WHERE course_id = ? AND system = ? ORDER BY id, position";
    let mut query = db.prepare_cached(sql)?;
    let mut rows = query.query(params![course, system])?;

    let mut by_student: HashMap<StudentId, IdentityColumns> = HashMap::new();
    while let Some(row) = rows.next()? {
        let columns = by_student.entry(row.get(0)?).or_default();
        columns.push((row.get(1)?, row.get(2)?));
    }
    Ok(by_student)
}

pub fn set_identity_columns(
    db: &Connection,
    student: StudentId,
    system: &str,
    columns: &IdentityColumns,
) -> Result<()> {
    let clear = "DELETE FROM student_column WHERE student_id = ? AND system = ?";
    run(db, clear, params![student, system])?;

    let add = "INSERT INTO student_column (student_id, system, position, heading, value)
               VALUES (?, ?, ?, ?, ?)";
    for (position, (heading, value)) in (0..).zip(columns) {
        run(db, add, params![student, system, position, heading, value])?;
    }
    Ok(())
}

/// For a merge: gives one student the rows about another, except where they have their own. The
/// scores themselves are left to the caller.
pub fn hand_over(db: &Connection, from: StudentId, to: StudentId) -> Result<()> {
    // One system's columns go together, so two students' are never mixed.
    let drop_doubled_columns = "
        DELETE FROM student_column
        WHERE student_id = ?1
          AND system IN (SELECT system FROM student_column WHERE student_id = ?2)";
    run(db, drop_doubled_columns, [from, to])?;

    // Undo does not watch the history, so its rows are copied and not moved.
    let copy_exported = "
        INSERT OR IGNORE INTO exported_score_history (student_id, assignment_id, earned)
        SELECT ?2, assignment_id, earned FROM exported_score_history WHERE student_id = ?1";
    run(db, copy_exported, [from, to])?;

    for table in [
        "student_alias",
        "student_column",
        "extension",
        "score_conflict",
        "repeated_score",
        "student_person",
    ] {
        let sql = format!("UPDATE OR IGNORE {table} SET student_id = ?2 WHERE student_id = ?1");
        run(db, &sql, [from, to])?;
    }
    Ok(())
}
