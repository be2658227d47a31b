//! Adding, changing and removing assignments.

use std::collections::HashSet;

use rusqlite::Connection;

use super::categories;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::model::{Assignment, AssignmentId, Course, free_title};
use crate::subjects::grades::rules::{Policy, traps};
use crate::subjects::grades::sql::assignments::AssignmentAlias;
use crate::subjects::grades::{find, sql};

pub fn add(
    tx: &Tx<'_>,
    course: &Course,
    mut new: Assignment,
    notices: &mut Notices,
) -> Result<Assignment> {
    let asked = names::given("assignment", &new.title)?;
    let others = sql::assignments::all(tx, course.id)?;
    let taken = title_keys(&others);
    new.title = free_title(&asked, |key| taken.contains(key));
    if new.title != asked {
        notices.warn(format!(
            "{} already has {asked}, so this one is {}",
            course.name, new.title
        ));
    }
    if new.category.is_none() {
        let all = sql::categories::all(tx, course.id)?;
        new.category = categories::home_for(&all, &new.title, notices);
    }

    let added = sql::assignments::add(tx, course.id, new)?;
    if added.due.is_some() {
        excuse_late_joiners(tx, course, notices)?;
    }
    Ok(added)
}

pub fn title_keys(assignments: &[Assignment]) -> HashSet<String> {
    assignments
        .iter()
        .map(|assignment| names::key(&assignment.title))
        .collect()
}

pub fn warn_if_unweighted(policy: &Policy, assignment: &Assignment, notices: &mut Notices) {
    let outside = traps::outside_weights(policy);
    if outside.iter().any(|other| other.id == assignment.id)
        && let Some(warning) = traps::outside_warning(policy)
    {
        notices.warn(warning);
    }
}

/// Stores anything but a new title, which is for [`rename`].
pub fn change(db: &Connection, changed: &Assignment) -> Result<()> {
    sql::assignments::update(db, changed)
}

/// Call it whenever an assignment may have gained a due date.
pub fn excuse_late_joiners(tx: &Tx<'_>, course: &Course, notices: &mut Notices) -> Result<()> {
    let excused = sql::scores::excuse_late_joiners(tx, course.id)?;
    if excused > 0 {
        let scores = counted(excused, "score");
        notices.note(format!("excused {scores} due before a late joiner came"));
    }
    Ok(())
}

/// Returns the title as it was stored.
pub fn rename(tx: &Tx<'_>, course: &Course, old: &Assignment, title: &str) -> Result<String> {
    let title = names::given("assignment", title)?;
    let all = sql::assignments::all(tx, course.id)?;
    if let Some(other) = find::by_name(&all, &title)
        && other.id != old.id
    {
        let cause = format!("{} already has {}", course.name, other.title);
        return Err(Error::new(cause).hint("`assignment merge` makes two one"));
    }
    if title != old.title {
        let mut renamed = old.clone();
        renamed.title.clone_from(&title);
        sql::assignments::update(tx, &renamed)?;
        remember_title(tx, old.id, &old.title)?;
    }
    Ok(title)
}

/// Files may go on using a former title.
pub(super) fn remember_title(tx: &Tx<'_>, assignment: AssignmentId, title: &str) -> Result<()> {
    let alias = AssignmentAlias {
        assignment,
        title: title.to_owned(),
        ..AssignmentAlias::default()
    };
    sql::assignments::add_alias(tx, &alias)
}

pub fn remove(db: &Connection, assignments: &[Assignment]) -> Result<()> {
    for assignment in assignments {
        sql::assignments::remove(db, assignment.id)?;
    }
    Ok(())
}
