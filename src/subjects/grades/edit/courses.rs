//! Starting and renaming courses.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::{Course, Id};
use crate::subjects::grades::sql;

/// What a course is called when a grade is added before there is one.
pub const FIRST_COURSE: &str = "gradebook";

fn free_name(db: &Connection, name: &str, own: Option<Id>) -> Result<String> {
    let name = names::given("course", name)?;
    match find::by_name(&sql::courses::all(db)?, &name, |course| &course.name) {
        Some(other) if Some(other.id) != own => Err(Error::new(format!(
            "there is already a course named \"{}\"",
            other.name
        ))),
        _ => Ok(name),
    }
}

pub fn add(db: &Connection, name: &str) -> Result<Course> {
    sql::courses::add(db, &free_name(db, name, None)?)
}

/// The chosen course, or a new one if there is no course at all.
pub fn chosen_or_first(db: &Connection, choice: &CourseChoice) -> Result<Course> {
    match sql::courses::all(db)?.is_empty() {
        true => add(db, choice.named.as_deref().unwrap_or(FIRST_COURSE)),
        false => choice.course(db),
    }
}

/// The categories, scale and late policy. Curves answer to one term's results, so they stay behind.
pub fn copy_policy(tx: &Tx<'_>, from: &Course, to: &mut Course) -> Result<()> {
    to.late = from.late;
    sql::courses::update(tx, to)?;
    sql::courses::set_scale(tx, to.id, &sql::courses::scale(tx, from.id)?)?;
    for category in sql::courses::categories(tx, from.id)? {
        sql::courses::add_category(tx, to.id, category)?;
    }
    Ok(())
}

pub fn rename(db: &Connection, course: &Course, name: &str) -> Result<String> {
    let renamed = Course {
        name: free_name(db, name, Some(course.id))?,
        ..course.clone()
    };
    sql::courses::update(db, &renamed)?;
    Ok(renamed.name)
}
