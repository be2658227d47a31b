//! Adding, changing and merging students.

use rusqlite::Connection;

use super::Keep;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::model::{Course, CurveKind, Student};
use crate::subjects::grades::person::{Handle, Person};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::scores::{Place, Stored};
use crate::subjects::grades::wording::some_of;

/// Ids, logins and emails are one student's alone. A name may be shared by those who have one of them.
fn check_distinct(
    db: &Connection,
    course: &Course,
    student: &Student,
    notices: &mut Notices,
) -> Result<()> {
    let person = &student.person;
    names::given("student", &person.name)?;
    let keys: Vec<(Handle, String)> = person
        .handles()
        .map(|(handle, text)| (handle, names::key(text)))
        .collect();
    for other in sql::students::all(db, course.id)?
        .iter()
        .filter(|other| other.id != student.id)
    {
        let shared = keys.iter().find(|(handle, key)| {
            other
                .person
                .handle(*handle)
                .is_some_and(|it| names::key(it) == *key)
        });
        match shared.map(|(handle, _)| *handle) {
            None => {}
            Some(Handle::Name) if keys.len() == 1 => {
                return Err(Error::new(format!("{} already has a student named {}", course.name, other.person.name))
                    .hint("give a namesake an --id, --login or --email; `student merge` makes two records one"));
            }
            Some(Handle::Name) if other.person.handles().count() == 1 => {
                return Err(Error::new(format!(
                    "{} already has a {}, with no id to tell them apart",
                    course.name, other.person.name
                ))
                .hint(format!(
                    "first give that one an id: `student set {} --id ID`",
                    names::quoted(&other.person.name)
                )));
            }
            Some(Handle::Name) => notices.note(format!(
                "{} has the same name, so name each by id",
                other.person.label()
            )),
            Some(handle) => {
                return Err(Error::new(format!(
                    "{} already has that {}",
                    other.person.label(),
                    handle.word()
                )));
            }
        }
    }
    Ok(())
}

pub fn add(tx: &Tx<'_>, course: &Course, new: Student, notices: &mut Notices) -> Result<Student> {
    check_distinct(tx, course, &new, notices)?;
    let student = sql::students::add(tx, course.id, new)?;
    excuse_earlier_work(tx, course, &student, notices)?;
    Ok(student)
}

pub fn change(
    tx: &Tx<'_>,
    course: &Course,
    old: &Student,
    new: &Student,
    notices: &mut Notices,
) -> Result<()> {
    if !old.person.handles().eq(new.person.handles()) {
        check_distinct(tx, course, new, notices)?;
    }
    sql::students::update(tx, new)?;
    if old.withdrawn != new.withdrawn {
        warn_of_refitted_curves(tx, course, notices)?;
    }
    // Files will go on using the old name. An old id was more likely a mistake, and may be someone else's.
    if names::key(&old.person.name) != names::key(&new.person.name) {
        sql::students::add_alias(tx, old.id, Handle::Name, &old.person.name)?;
    }
    if old.joined_on == new.joined_on {
        Ok(())
    } else {
        excuse_earlier_work(tx, course, new, notices)
    }
}

/// A curve to a mean or a top score follows the enrolled students, so one who leaves or returns moves everyone.
pub fn warn_of_refitted_curves(
    db: &Connection,
    course: &Course,
    notices: &mut Notices,
) -> Result<()> {
    if sql::courses::curves(db, course.id)?
        .iter()
        .any(|curve| curve.kind != CurveKind::Add)
    {
        notices.warn(format!(
            "{}'s curves are fitted to those enrolled, so others' grades may have moved",
            course.name
        ));
    }
    Ok(())
}

fn excuse_earlier_work(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    notices: &mut Notices,
) -> Result<()> {
    let Some(day) = student.joined_on else {
        return Ok(());
    };
    let excused = names::counted(
        sql::scores::excuse_late_joiners(tx, course.id)?,
        "assignment",
    );
    notices.note(format!(
        "{} is excused from {excused} due before {day}",
        student.person.name
    ));
    let assignments = sql::assignments::all(tx, course.id)?;
    let undated: Vec<&str> = assignments
        .iter()
        .filter(|it| it.due.is_none())
        .map(|it| &*it.title)
        .collect();
    if !undated.is_empty() {
        notices.warn(format!(
            "work with no due date was not excused: {}; it will be once `assignment set TITLE --due DATE` shows it earlier",
            some_of(&undated)
        ));
    }
    Ok(())
}

/// Makes two records one, under the second's name. Returns how many scores moved.
pub fn merge(
    tx: &Tx<'_>,
    course: &Course,
    from: &Student,
    into: &Student,
    keep: Option<Keep>,
) -> Result<usize> {
    if from.id == into.id {
        return Err(Error::new(format!(
            "both names mean {}",
            into.person.label()
        )));
    }
    let assignments = sql::assignments::all(tx, course.id)?;
    let title = |score: &Stored| {
        assignments
            .iter()
            .find(|it| it.id == score.place.assignment)
            .map(|it| it.title.clone())
            .unwrap_or_default()
    };
    let moved = |score: Stored| Stored {
        place: Place {
            student: into.id,
            ..score.place
        },
        ..score
    };
    let count = super::merge_scores(
        tx,
        sql::scores::of_student(tx, from.id)?.into_iter().map(moved),
        keep,
        title,
    )?;
    sql::students::hand_over(tx, from.id, into.id)?;
    sql::students::remove(tx, from.id)?;
    let mut merged = into.clone();
    merged.person.complete_from(&from.person);
    merged.overridden = merged.overridden.or_else(|| from.overridden.clone());
    sql::students::update(tx, &merged)?;
    for (handle, text) in from
        .person
        .handles()
        .filter(|&(handle, text)| merged.person.handle(handle) != Some(text))
    {
        sql::students::add_alias(tx, into.id, handle, text)?;
    }
    Ok(count)
}

pub fn newcomer(name: &str) -> Student {
    Student {
        person: Person::named(name),
        ..Student::default()
    }
}
