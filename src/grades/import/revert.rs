//! Taking back one old import, and leaving whatever has been done since.

use std::collections::HashMap;

use rusqlite::Connection;

use crate::error::{Error, Notices, Result};
use crate::grades::db;
use crate::grades::db::history::Replacement;
use crate::grades::db::scores::{Place, Stored};
use crate::grades::model::{Course, Id, Work};
use crate::names::{self, counted};
use crate::store::Tx;

#[derive(Debug, Clone, Default)]
pub struct Reverted {
    pub courses: Vec<Course>,
    pub restored: usize,
    pub removed: usize,
}

/// What was at each place before a change, looking past imports that have been reverted since.
fn before(db: &Connection, change: Id) -> Result<HashMap<Place, Replacement>> {
    let replaced_by = |change: Id| -> Result<HashMap<Place, Replacement>> {
        Ok(db::history::replacements(db, None, Some(change))?.into_iter().rev().map(|it| (it.place, it)).collect())
    };
    let mut before = replaced_by(change)?;
    for gone in db::imports::reverted(db)? {
        let earlier = replaced_by(gone)?;
        let look_past = |(place, it): (Place, Replacement)| {
            Some((place, if it.old_change == gone { *earlier.get(&place)? } else { it }))
        };
        before = before.into_iter().filter_map(look_past).collect();
    }
    Ok(before)
}

pub fn revert(tx: &Tx<'_>, change: Id, notices: &mut Notices) -> Result<Reverted> {
    let mut imports = db::imports::known_files(tx)?;
    imports.retain(|file| file.change.is_some());
    let mut done = Reverted { courses: db::courses::all(tx)?, ..Reverted::default() };
    done.courses.retain(|course| imports.iter().any(|file| file.change == Some(change) && file.course == course.id));
    if done.courses.is_empty() {
        let mut standing: Vec<Id> = imports.iter().filter_map(|file| file.change).take(8).collect();
        standing.dedup();
        let error = Error::new(format!("change {change} is not an import of grades that still stands"));
        return Err(if standing.is_empty() {
            error
        } else {
            error.hint(format!("the latest are {}; see `log`", names::listed(&standing, "and")))
        });
    }
    let before = before(tx, change)?;
    let mut all = db::history::replacements(tx, None, None)?;
    all.retain(|it| it.old_change == change && it.new.is_some());
    let mut changed_since: std::collections::HashSet<_> = all.iter().map(|it| it.place).collect();
    for course in &done.courses {
        for stored in db::scores::set_by(tx, course.id, change)? {
            changed_since.remove(&stored.place);
            match (before.get(&stored.place), &stored.comment) {
                (None, None) => db::scores::remove(tx, stored.place)?,
                (earlier, _) => {
                    // With its old change, a score can be taken further back by reverting that one too.
                    let (work, change) =
                        earlier.map_or((Work::default(), tx.change_id()), |it| (it.old, it.old_change));
                    db::scores::put(tx, &Stored { work, change, imported: work, ..stored })?;
                }
            }
            *(if before.contains_key(&stored.place) { &mut done.restored } else { &mut done.removed }) += 1;
        }
        if imports.iter().any(|file| file.course == course.id && file.change > Some(change)) {
            notices.note(format!(
                "later files for {} may repeat some of these scores; import the latest again to have them",
                course.name
            ));
        }
    }
    // What the file said is no longer the last word of any file.
    for taken in all.iter().filter(|it| changed_since.contains(&it.place)) {
        let stored = db::scores::at(tx, taken.place)?;
        if stored.change != 0
            && stored.imported == taken.old
            && !imports.iter().any(|file| file.change == Some(stored.change))
        {
            db::scores::put(
                tx,
                &Stored { imported: before.get(&taken.place).map_or(Work::default(), |it| it.old), ..stored },
            )?;
        }
    }
    if !changed_since.is_empty() {
        notices.note(format!("left {} that later work has changed", counted(changed_since.len(), "score")));
    }
    for (title, points) in db::imports::restore_points(tx, change)? {
        notices.note(format!("{title} is out of {points} again"));
    }
    done.courses.iter().try_for_each(|course| db::imports::forget_import(tx, course.id, change))?;
    match db::imports::remove_unused(tx, change)? {
        (0, 0) => {}
        (students, assignments) => {
            notices.note(format!(
                "removed {} and {} that it had added",
                counted(students, "student"),
                counted(assignments, "assignment")
            ));
        }
    }
    Ok(done)
}
