//! Adding, changing and removing students.

use rusqlite::Connection;

use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted, quoted};
use crate::store::Tx;
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::model::{Course, Handle, Person, Student};
use crate::subjects::grades::wording::some_titles;
use crate::subjects::grades::{find, sql};

pub fn add(tx: &Tx<'_>, course: &Course, new: Student, notices: &mut Notices) -> Result<Student> {
    check_distinct(tx, course, &new, notices)?;
    let student = sql::students::add(tx, course.id, new)?;
    excuse_earlier_work(tx, course, &student, notices)?;
    Ok(student)
}

/// The student, who is added if nobody is called that.
pub fn student_or_new(
    tx: &Tx<'_>,
    course: &Course,
    typed: &str,
    notices: &mut Notices,
) -> Result<Student> {
    if let Some(student) = find::student_if_any(tx, course, typed)? {
        return Ok(student);
    }
    let near_names = names::nearest(typed, find::student_names(tx, course)?);
    let student = add(tx, course, Student::named(typed), notices)?;
    if let Some(near) = near_names.first() {
        let name = &student.person.name;
        let merge = format!("student merge {} {}", quoted(name), quoted(near));
        notices.note(format!(
            "{name} is a new student; if you meant {near}, `undo`, or `{merge}`"
        ));
    }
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
    // Files will go on using the old name. An old id is not kept: it was more likely a mistake, and
    // may be someone else's.
    if names::key(&old.person.name) != names::key(&new.person.name) {
        sql::students::add_alias(tx, old.id, Handle::Name, &old.person.name)?;
    }
    if old.joined_on != new.joined_on {
        excuse_earlier_work(tx, course, new, notices)?;
    }
    Ok(())
}

pub fn remove(
    db: &Connection,
    course: &Course,
    student: &Student,
    notices: &mut Notices,
) -> Result<()> {
    let calendar = load_calendar(db, course)?;
    for (term, grade) in sql::term_grades::closed(db, student.id)? {
        if grade.letter.is_some() {
            let name = &student.person.name;
            let cause = format!(
                "{name} has a grade in {}, which is closed",
                calendar.name(term)
            );
            let hint =
                "`student withdraw` keeps it; to remove it too, `term reopen` first, or --purge";
            return Err(Error::new(cause).hint(hint));
        }
    }
    warn_of_refitted_curves(db, course, notices)?;
    sql::students::remove(db, student.id)
}

/// An id, login or email is one student's alone. A name may be shared by those who have one.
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

    for other in sql::students::all(db, course.id)? {
        if other.id == student.id {
            continue;
        }
        let Some(shared) = first_shared(&keys, &other.person) else {
            continue;
        };
        let label = other.person.label();
        if shared != Handle::Name {
            let cause = format!("{label} already has that {}", shared.word());
            return Err(Error::new(cause));
        }
        check_namesakes(course, person, &other.person)?;
        notices.note(format!("{label} has the same name, so name each by id"));
    }
    Ok(())
}

fn first_shared(keys: &[(Handle, String)], other: &Person) -> Option<Handle> {
    for (handle, key) in keys {
        if let Some(text) = other.handle(*handle)
            && names::key(text) == *key
        {
            return Some(*handle);
        }
    }
    None
}

fn check_namesakes(course: &Course, new: &Person, old: &Person) -> Result<()> {
    let course = &course.label;
    let name = &old.name;
    if new.has_only_a_name() {
        let cause = format!("{course} already has a student named {name}");
        let hint = "give a namesake an --id, --login or --email; \
                    `student merge` makes two records one";
        return Err(Error::new(cause).hint(hint));
    }
    if old.has_only_a_name() {
        let cause = format!("{course} already has a {name}, with no id to tell them apart");
        let hint = format!(
            "first give that one an id: `student set {} --id ID`",
            quoted(name)
        );
        return Err(Error::new(cause).hint(hint));
    }
    Ok(())
}

/// A curve to a mean or a top score follows the enrolled students, so one who leaves or returns
/// moves everyone.
fn warn_of_refitted_curves(db: &Connection, course: &Course, notices: &mut Notices) -> Result<()> {
    let curves = sql::curves::all(db, course.id)?;
    if curves.iter().any(|curve| curve.rule.is_fitted()) {
        notices.warn(format!(
            "{}'s curves are fitted to those enrolled, so others' grades may have moved",
            course.label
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
    let name = &student.person.name;
    let excused = sql::scores::excuse_late_joiners(tx, course.id)?;
    if excused > 0 {
        let excused = counted(excused, "assignment");
        notices.note(format!("{name} is excused from {excused} due before {day}"));
    }

    let mut undated = sql::assignments::all(tx, course.id)?;
    undated.retain(|assignment| assignment.due.is_none());
    if !undated.is_empty() {
        notices.warn(format!(
            "work with no due date was not excused: {}; \
             it will be once `assignment set TITLE --due DATE` shows it earlier",
            some_titles(&undated)
        ));
    }
    Ok(())
}
