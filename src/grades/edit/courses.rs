//! Starting and renaming courses.

use rusqlite::Connection;

use crate::error::{Error, Result};
use crate::grades::db;
use crate::grades::find::{self, CourseChoice};
use crate::grades::model::{Course, Id};
use crate::names;
use crate::store::Tx;

/// What a course is called when a grade is added before there is one.
pub const FIRST_COURSE: &str = "gradebook";

fn free_name(db: &Connection, name: &str, own: Option<Id>) -> Result<String> {
    let name = names::given("course", name)?;
    match find::by_name(&db::courses::all(db)?, &name, |course| &course.name) {
        Some(other) if Some(other.id) != own => Err(Error::new(format!(
            "there is already a course named \"{}\"",
            other.name
        ))),
        _ => Ok(name),
    }
}

pub fn add(db: &Connection, name: &str) -> Result<Course> {
    db::courses::add(db, &free_name(db, name, None)?)
}

/// The chosen course, or a new one if there is no course at all.
pub fn chosen_or_first(db: &Connection, choice: &CourseChoice) -> Result<Course> {
    match db::courses::all(db)?.is_empty() {
        true => add(db, choice.named.as_deref().unwrap_or(FIRST_COURSE)),
        false => choice.course(db),
    }
}

/// The categories, scale and late policy. Curves answer to one term's results, so they stay behind.
pub fn copy_policy(tx: &Tx<'_>, from: &Course, to: &mut Course) -> Result<()> {
    to.late = from.late;
    db::courses::update(tx, to)?;
    db::courses::set_scale(tx, to.id, &db::courses::scale(tx, from.id)?)?;
    for category in db::courses::categories(tx, from.id)? {
        db::courses::add_category(tx, to.id, category)?;
    }
    Ok(())
}

pub fn rename(db: &Connection, course: &Course, name: &str) -> Result<String> {
    let renamed = Course {
        name: free_name(db, name, Some(course.id))?,
        ..course.clone()
    };
    db::courses::update(db, &renamed)?;
    Ok(renamed.name)
}
