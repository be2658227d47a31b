//! Adding, changing and removing students.

use rusqlite::Connection;

use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted, quoted};
use crate::store::Tx;
use crate::subjects::grades::model::{Course, Handle, Override, Person, Student, filled};
use crate::subjects::grades::wording::some_titles;
use crate::subjects::grades::{find, sql};

const LONGEST_MARK: usize = 3;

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
    warn_of_refitted_curves(db, course, notices)?;
    sql::students::remove(db, student.id)
}

/// Gives a student a letter whatever their scores. Returns the letter as it was stored.
pub fn override_letter(
    db: &Connection,
    course: &Course,
    mut student: Student,
    typed: &str,
    reason: Option<&str>,
    notices: &mut Notices,
) -> Result<String> {
    let Some(reason) = reason.and_then(filled) else {
        return Err(Error::usage("an override needs a --reason"));
    };
    let letter = letter_or_mark(db, course, typed, notices)?;
    student.overridden = Some(Override {
        letter: letter.clone(),
        reason,
    });
    sql::students::update(db, &student)?;
    Ok(letter)
}

pub fn remove_override(db: &Connection, mut student: Student) -> Result<()> {
    student.overridden = None;
    sql::students::update(db, &student)
}

/// A letter of the scale, or a short mark that stands outside it.
fn letter_or_mark(
    db: &Connection,
    course: &Course,
    typed: &str,
    notices: &mut Notices,
) -> Result<String> {
    let scale = sql::courses::scale(db, course.id)?;
    if let Some(step) = scale.step(typed) {
        return Ok(step.letter.clone());
    }
    let unknown = scale.unknown_letter(typed);
    let mark = typed.trim();
    if !typed.starts_with(char::is_alphabetic) || mark.chars().count() > LONGEST_MARK {
        return Err(unknown);
    }
    notices.warn(format!(
        "{unknown}; it stands as a mark such as I or W would"
    ));
    Ok(mark.to_uppercase())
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
    let course = &course.name;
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
    let name = &student.person.name;
    let excused = sql::scores::excuse_late_joiners(tx, course.id)?;
    let excused = counted(excused, "assignment");
    notices.note(format!("{name} is excused from {excused} due before {day}"));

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
