//! Taking back one old import, and leaving whatever has been done since.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::model::{Course, Id, Work};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::history::Replacement;
use crate::subjects::grades::sql::scores::{Place, Stored};

#[derive(Debug, Clone, Default)]
pub struct Reverted {
    pub courses: Vec<Course>,
    pub restored: usize,
    pub removed: usize,
}

/// What was at each place before a change, looking past reverted imports unless a standing one repeats them.
fn before(db: &Connection, change: Id) -> Result<HashMap<Place, Replacement>> {
    let replaced_by = |change: Id| -> Result<HashMap<Place, Replacement>> {
        Ok(sql::history::replacements(db, None, Some(change))?
            .into_iter()
            .rev()
            .map(|it| (it.place, it))
            .collect())
    };
    let mut before = replaced_by(change)?;
    for gone in sql::imports::reverted(db)? {
        let (earlier, repeated) = (replaced_by(gone)?, sql::imports::repeats_of(db, gone)?);
        let look_past = |(place, it): (Place, Replacement)| {
            let is_gone = it.old_change == gone && !repeated.contains_key(&place);
            Some((place, if is_gone { *earlier.get(&place)? } else { it }))
        };
        before = before.into_iter().filter_map(look_past).collect();
    }
    Ok(before)
}

pub fn revert(tx: &Tx<'_>, change: Id, notices: &mut Notices) -> Result<Reverted> {
    let mut imports = sql::imports::known_files(tx)?;
    imports.retain(|file| file.change.is_some());
    let mut done = Reverted {
        courses: sql::courses::all(tx)?,
        ..Reverted::default()
    };
    done.courses.retain(|course| {
        imports
            .iter()
            .any(|file| file.change == Some(change) && file.course == course.id)
    });
    let mut standing: Vec<Id> = imports.iter().filter_map(|file| file.change).collect();
    standing.dedup();
    if done.courses.is_empty() {
        let error = Error::new(format!(
            "change {change} is not an import of grades that still stands"
        ));
        standing.truncate(8);
        return Err(if standing.is_empty() {
            error
        } else {
            error.hint(format!(
                "the latest are {}; see `log`",
                names::listed(&standing, "and")
            ))
        });
    }
    for (title, points) in sql::imports::restore_points(tx, change)? {
        notices.note(format!("{title} is out of {points} again"));
    }
    done.courses
        .iter()
        .try_for_each(|course| sql::imports::forget_import(tx, course.id, change))?;
    let (mut students, mut assignments) = (0, 0);
    // An import that was reverted earlier may have scores that only this one kept in place.
    for gone in sql::imports::reverted(tx)?
        .into_iter()
        .filter(|&gone| gone <= change)
    {
        let repeated = sql::imports::repeats_of(tx, gone)?;
        let (kept, loose): (Vec<_>, Vec<_>) = set_by(tx, &done.courses, gone)?
            .into_iter()
            .partition(|stored| repeated.contains_key(&stored.place));
        if gone != change && loose.is_empty() {
            continue;
        }
        let before = before(tx, gone)?;
        if gone == change {
            leave_later_work(tx, change, &standing, &before, &repeated, notices)?;
        }
        if gone == change && !kept.is_empty() {
            let latest = kept
                .iter()
                .map(|stored| repeated[&stored.place])
                .max()
                .unwrap_or_default();
            notices.note(format!(
                "left {} that later files also give, as late as import {latest}",
                counted(kept.len(), "score")
            ));
        }
        take_back(tx, loose, &before, &mut done)?;
        let unused = sql::imports::remove_unused(tx, gone)?;
        (students, assignments) = (students + unused.0, assignments + unused.1);
    }
    if students + assignments > 0 {
        let (students, assignments) = (
            counted(students, "student"),
            counted(assignments, "assignment"),
        );
        notices.note(format!(
            "removed {students} and {assignments} that it had added"
        ));
    }
    Ok(done)
}

fn set_by(db: &Connection, courses: &[Course], change: Id) -> Result<Vec<Stored>> {
    let by_course: Result<Vec<_>> = courses
        .iter()
        .map(|course| sql::scores::set_by(db, course.id, change))
        .collect();
    Ok(by_course?.concat())
}

fn take_back(
    tx: &Tx<'_>,
    scores: Vec<Stored>,
    before: &HashMap<Place, Replacement>,
    done: &mut Reverted,
) -> Result<()> {
    for stored in scores {
        let earlier = before.get(&stored.place);
        if earlier.is_none() && stored.comment.is_none() {
            sql::scores::remove(tx, stored.place)?;
        } else {
            // With its old change, a score can be taken further back by reverting that one too.
            let (work, change) = earlier.map_or((Work::default(), tx.change_id()), |it| {
                (it.old, it.old_change)
            });
            sql::scores::put(
                tx,
                &Stored {
                    work,
                    change,
                    imported: work,
                    ..stored
                },
            )?;
        }
        *(if earlier.is_some() {
            &mut done.restored
        } else {
            &mut done.removed
        }) += 1;
    }
    Ok(())
}

/// Where a score has been changed since, it stays, but what this import said is no longer any file's last word on it.
fn leave_later_work(
    tx: &Tx<'_>,
    change: Id,
    imports: &[Id],
    before: &HashMap<Place, Replacement>,
    repeated: &HashMap<Place, Id>,
    notices: &mut Notices,
) -> Result<()> {
    let mut left = HashSet::new();
    for taken in sql::history::replacements(tx, None, None)?
        .iter()
        .filter(|it| it.old_change == change && it.new.is_some())
    {
        let stored = sql::scores::at(tx, taken.place)?;
        if stored.change == change || stored.change == 0 {
            continue;
        }
        left.insert(taken.place);
        if stored.imported == taken.old
            && !imports.contains(&stored.change)
            && !repeated.contains_key(&taken.place)
        {
            let imported = before
                .get(&taken.place)
                .map_or(Work::default(), |it| it.old);
            sql::scores::put(tx, &Stored { imported, ..stored })?;
        }
    }
    if !left.is_empty() {
        notices.note(format!(
            "left {} that later work has changed",
            counted(left.len(), "score")
        ));
    }
    Ok(())
}
