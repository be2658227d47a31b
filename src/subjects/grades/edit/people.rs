//! The user's word on which students are one person.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::subjects::grades::model::StudentId;
use crate::subjects::grades::people::{Enrolment, People};
use crate::subjects::grades::sql;

/// Makes two students, with every other enrolment of each, one person.
pub fn link(db: &Connection, one: StudentId, other: StudentId) -> Result<()> {
    let people = People::load(db)?;
    let ones = people.same_person(one);
    let mut others = people.same_person(other);
    others.retain(|enrolment| ones.iter().all(|own| own.person != enrolment.person));
    for own in &ones {
        for enrolment in &others {
            check_may_be_linked(own, enrolment)?;
        }
    }
    sql::people::link(db, &student_ids(ones.into_iter().chain(others)))
}

fn check_may_be_linked(one: &Enrolment, other: &Enrolment) -> Result<()> {
    let both = format!("{} and {}", one.label(), other.label());
    if one.course.id == other.course.id {
        let cause = format!("{both} are in one course");
        return Err(Error::new(cause).hint("`student merge` makes two records of a course one"));
    }
    if one.has_another_id_than(other) {
        let cause = format!("{both} have different ids, so they are two people");
        return Err(Error::new(cause).hint("correct or clear one with `student set STUDENT --id`"));
    }
    Ok(())
}

/// Makes a student someone else than those who are, or look like, the same person. Returns those.
pub fn unlink(db: &Connection, student: StudentId) -> Result<Vec<String>> {
    let people = People::load(db)?;
    let Some(own) = people.enrolment(student) else {
        return Ok(Vec::new());
    };
    let file = people.file_on(own);
    let mut rest = file.sure;
    rest.retain(|other| other.student.id != student);
    if rest.is_empty() && file.by_name.is_empty() {
        return Err(Error::new(format!(
            "nobody else is taken for {}",
            own.label()
        )));
    }

    sql::people::link(db, &[student])?;
    sql::people::link(db, &student_ids(rest.iter().copied()))?;
    for other in &file.by_name {
        sql::people::link(db, &student_ids(people.same_person(other.student.id)))?;
    }
    Ok(rest
        .iter()
        .chain(&file.by_name)
        .map(|one| one.label())
        .collect())
}

fn student_ids<'a>(enrolments: impl IntoIterator<Item = &'a Enrolment>) -> Vec<StudentId> {
    enrolments.into_iter().map(|one| one.student.id).collect()
}
