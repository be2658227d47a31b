//! Starting, renaming and removing courses, and setting their letters and late policy.

use rusqlite::Connection;

use super::marks;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::book::load_marks;
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::{Course, CourseId, HUNDRED, LatePolicy};
use crate::subjects::grades::rules::Scale;
use crate::subjects::grades::sql;

/// What a course is called when a grade is added before there is one.
pub const FIRST_COURSE: &str = "gradebook";

const ONE_PERCENT: Decimal = Decimal::whole(1);

/// The name, tidied, unless a course other than `own` has it.
fn free_name(db: &Connection, name: &str, own: Option<CourseId>) -> Result<String> {
    let name = names::given("course", name)?;
    if let Some(other) = find::course_if_any(db, &name)?
        && Some(other.id) != own
    {
        let cause = format!("there is already a course named \"{}\"", other.name);
        return Err(Error::new(cause));
    }
    Ok(name)
}

pub fn add(db: &Connection, name: &str) -> Result<Course> {
    sql::courses::add(db, &free_name(db, name, None)?)
}

/// The chosen course, or a new one if there is no course at all.
pub fn chosen_or_first(db: &Connection, choice: &CourseChoice) -> Result<Course> {
    if sql::courses::all(db)?.is_empty() {
        return add(db, choice.named.as_deref().unwrap_or(FIRST_COURSE));
    }
    choice.course(db)
}

pub fn named_or_new(db: &Connection, name: &str) -> Result<Course> {
    match find::course_if_any(db, name)? {
        Some(course) => Ok(course),
        None => add(db, name),
    }
}

/// The categories, scale, marks and late policy. Curves answer to one class's results, so they
/// stay behind.
pub fn copy_policy(tx: &Tx<'_>, from: &Course, to: &mut Course) -> Result<()> {
    to.late = from.late;
    sql::courses::update(tx, to)?;
    sql::courses::set_scale(tx, to.id, &sql::courses::scale(tx, from.id)?)?;
    for category in sql::categories::all(tx, from.id)? {
        sql::categories::add(tx, to.id, category)?;
    }
    for mark in sql::marks::all(tx, from.id)? {
        sql::marks::add(tx, to.id, mark)?;
    }
    Ok(())
}

pub fn put_in_use(db: &Connection, course: &Course) -> Result<()> {
    sql::courses::put_in_use(db, course.id)
}

/// Returns the name as it was stored.
pub fn rename(db: &Connection, course: &Course, name: &str) -> Result<String> {
    let mut renamed = course.clone();
    renamed.name = free_name(db, name, Some(course.id))?;
    sql::courses::update(db, &renamed)?;
    Ok(renamed.name)
}

pub fn remove(db: &Connection, course: &Course) -> Result<()> {
    sql::courses::remove(db, course.id)
}

pub fn set_scale(tx: &Tx<'_>, course: &Course, scale: &Scale, notices: &mut Notices) -> Result<()> {
    if let [best, _, ..] = scale.steps()
        && best.lowest <= ONE_PERCENT
    {
        notices.warn(
            "the scale is in percents, so nearly everyone will have the top letter; \
             write 90, not 0.9",
        );
    }
    let before = load_marks(tx, course)?;
    sql::courses::set_scale(tx, course.id, scale)?;
    marks::keep_lost_letters(tx, course, &before, notices)?;
    marks::regrade(tx, course, notices)
}

pub fn set_late_policy(
    db: &Connection,
    course: &Course,
    late: LatePolicy,
    notices: &mut Notices,
) -> Result<()> {
    let percent = late.percent;
    if percent > HUNDRED || late.floor > HUNDRED {
        return Err(Error::new("a percent here is at most 100"));
    }
    if late.is_daily() && percent > Decimal::ZERO && percent < ONE_PERCENT {
        notices.warn(format!(
            "that is {percent} percent a day; a tenth of the points is written 10"
        ));
    }
    let mut changed = course.clone();
    changed.late = late;
    sql::courses::update(db, &changed)
}
