//! Taking back one old import, and leaving whatever has been done since. An import is known by the
//! change that made it.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::store::{ChangeId, Tx};
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::model::{Assignment, Course, ScorePlace, Work};
use crate::subjects::grades::sql::history::Replacement;
use crate::subjects::grades::sql::scores::StoredScore;
use crate::subjects::grades::{edit, sql};

const MOST_IMPORTS_SUGGESTED: usize = 8;

type Replacements = HashMap<ScorePlace, Replacement>;
/// The scores that a later import gave again, each with that import.
type Repeats = HashMap<ScorePlace, ChangeId>;

#[derive(Debug, Clone, Default)]
pub struct Reverted {
    pub courses: Vec<Course>,
    pub scores_restored: usize,
    pub scores_removed: usize,
    students_removed: usize,
    assignments_removed: usize,
}

pub fn revert(tx: &Tx<'_>, import: ChangeId, notices: &mut Notices) -> Result<Reverted> {
    let files = sql::imports::known_files(tx)?;
    let mut standing: Vec<ChangeId> = files.iter().filter_map(|file| file.import).collect();
    standing.dedup();
    let mut courses = sql::courses::all(tx)?;
    courses.retain(|course| {
        files
            .iter()
            .any(|file| file.import == Some(import) && file.course == course.id)
    });
    if courses.is_empty() {
        return Err(not_standing(import, standing));
    }

    let closed = closed_work(tx, &courses)?;
    for (title, points) in sql::imports::restore_points(tx, import)? {
        notices.note(format!("{title} is out of {points} again"));
    }
    for course in &courses {
        sql::imports::forget_import(tx, course.id, import)?;
    }

    let mut reverted = Reverted {
        courses,
        ..Reverted::default()
    };
    take_back_own_scores(tx, import, &mut reverted, notices)?;
    for earlier in sql::imports::reverted(tx)? {
        if earlier < import {
            take_back_leftovers(tx, earlier, &mut reverted)?;
        }
    }

    check_untouched(tx, &reverted.courses, &closed)?;
    for course in &reverted.courses {
        edit::marks::regrade(tx, course, notices)?;
    }

    if reverted.students_removed + reverted.assignments_removed > 0 {
        let students = counted(reverted.students_removed, "student");
        let assignments = counted(reverted.assignments_removed, "assignment");
        notices.note(format!(
            "removed {students} and {assignments} that it had added"
        ));
    }
    Ok(reverted)
}

/// The assignments of closed terms, each with its scores.
type ClosedWork = Vec<(Assignment, Vec<(ScorePlace, Work)>)>;

fn closed_work(db: &Connection, courses: &[Course]) -> Result<ClosedWork> {
    let mut closed = Vec::new();
    for course in courses {
        let calendar = load_calendar(db, course)?;
        for assignment in sql::assignments::all(db, course.id)? {
            if calendar.is_closed(&assignment) {
                let scores = sql::scores::of_assignment(db, course.id, assignment.id)?;
                let work = scores.iter().map(|stored| (stored.place, stored.work));
                closed.push((assignment, work.collect()));
            }
        }
    }
    Ok(closed)
}

fn check_untouched(db: &Connection, courses: &[Course], before: &ClosedWork) -> Result<()> {
    let after = closed_work(db, courses)?;
    let Some((touched, _)) = before.iter().find(|work| !after.contains(work)) else {
        return Ok(());
    };
    let cause = format!("that would change {}, whose term is closed", touched.title);
    Err(Error::new(cause).hint("`term reopen` lets its grades change"))
}

fn not_standing(change: ChangeId, mut standing: Vec<ChangeId>) -> Error {
    let cause = format!("change {change} is not an import of grades that still stands");
    if standing.is_empty() {
        return Error::new(cause);
    }
    standing.truncate(MOST_IMPORTS_SUGGESTED);
    let latest = names::listed(&standing, "and");
    Error::new(cause).hint(format!("the latest are {latest}; see `log`"))
}

fn take_back_own_scores(
    tx: &Tx<'_>,
    import: ChangeId,
    reverted: &mut Reverted,
    notices: &mut Notices,
) -> Result<()> {
    let repeats = sql::imports::repeats_of(tx, import)?;
    let mut scores = forget_words(tx, &reverted.courses, import, &repeats)?;
    let replaced = what_it_replaced(tx, import)?;

    let changed_since = count_changed_since(tx, import)?;
    if changed_since > 0 {
        let left = counted(changed_since, "score");
        notices.note(format!("left {left} that later work has changed"));
    }

    let repeated_by: Vec<&ChangeId> = scores
        .iter()
        .filter_map(|score| repeats.get(&score.place))
        .collect();
    if let Some(latest) = repeated_by.iter().max() {
        let left = counted(repeated_by.len(), "score");
        notices.note(format!(
            "left {left} that later files also give, as late as import {latest}"
        ));
    }
    scores.retain(|score| !repeats.contains_key(&score.place));
    take_back(tx, import, scores, &replaced, reverted)
}

/// An import that was reverted earlier may have scores that only the present one kept in place.
fn take_back_leftovers(tx: &Tx<'_>, earlier: ChangeId, reverted: &mut Reverted) -> Result<()> {
    let repeats = sql::imports::repeats_of(tx, earlier)?;
    let mut scores = forget_words(tx, &reverted.courses, earlier, &repeats)?;
    scores.retain(|score| !repeats.contains_key(&score.place));
    if scores.is_empty() {
        return Ok(());
    }
    let replaced = what_it_replaced(tx, earlier)?;
    take_back(tx, earlier, scores, &replaced, reverted)
}

/// Forgets what an import said, but for what a later one has said again. Returns the scores that it
/// was the last to set.
fn forget_words(
    db: &Connection,
    courses: &[Course],
    import: ChangeId,
    repeats: &Repeats,
) -> Result<Vec<StoredScore>> {
    let mut set_by_it = Vec::new();
    for course in courses {
        for mut stored in sql::scores::of_course(db, course.id)? {
            let has_its_word = stored
                .words
                .as_slice()
                .iter()
                .any(|word| word.change == import);
            if has_its_word && !repeats.contains_key(&stored.place) {
                stored.words.forget_change(import);
                sql::scores::put(db, &stored)?;
            }
            if stored.change == import {
                set_by_it.push(stored);
            }
        }
    }
    Ok(set_by_it)
}

/// What was at each place before an import. A score from a reverted import is looked past, unless a
/// standing import repeats it.
fn what_it_replaced(db: &Connection, import: ChangeId) -> Result<Replacements> {
    let mut replaced = first_replacements(db, import)?;
    for gone in sql::imports::reverted(db)? {
        let replaced_by_gone = first_replacements(db, gone)?;
        let repeats = sql::imports::repeats_of(db, gone)?;
        let stale: Vec<ScorePlace> = replaced
            .values()
            .filter(|step| step.old_change == gone && !repeats.contains_key(&step.place))
            .map(|step| step.place)
            .collect();
        for place in stale {
            match replaced_by_gone.get(&place) {
                Some(&earlier) => replaced.insert(place, earlier),
                None => replaced.remove(&place),
            };
        }
    }
    Ok(replaced)
}

/// One import of several files may have replaced a score twice.
fn first_replacements(db: &Connection, import: ChangeId) -> Result<Replacements> {
    let mut first = Replacements::new();
    for step in sql::history::replacements_by(db, import)? {
        first.entry(step.place).or_insert(step);
    }
    Ok(first)
}

/// Puts back what the scores replaced, and removes what the import added and nothing now uses.
fn take_back(
    tx: &Tx<'_>,
    import: ChangeId,
    scores: Vec<StoredScore>,
    replaced: &Replacements,
    reverted: &mut Reverted,
) -> Result<()> {
    for score in scores {
        if let Some(earlier) = replaced.get(&score.place) {
            // With its old change, a score can be taken further back by reverting that one too.
            reset(tx, score, earlier.old, earlier.old_change)?;
            reverted.scores_restored += 1;
            continue;
        }
        if score.comment.is_some() {
            reset(tx, score, Work::default(), tx.change_id())?;
        } else {
            sql::scores::remove(tx, score.place)?;
        }
        reverted.scores_removed += 1;
    }
    reverted.students_removed += sql::imports::remove_unused_students(tx, import)?;
    reverted.assignments_removed += sql::imports::remove_unused_assignments(tx, import)?;
    sql::imports::remove_unused_categories(tx, import)
}

fn reset(db: &Connection, mut score: StoredScore, work: Work, change: ChangeId) -> Result<()> {
    score.work = work;
    score.stand_in_for = None;
    score.change = change;
    sql::scores::put(db, &score)
}

/// How many of the scores that an import set have been changed since, and so stay.
fn count_changed_since(db: &Connection, import: ChangeId) -> Result<usize> {
    let mut left = HashSet::new();
    for step in sql::history::replacements_after(db, import)? {
        let stored = sql::scores::at(db, step.place)?;
        if step.new.is_some() && stored.change != import && stored.has_row() {
            left.insert(step.place);
        }
    }
    Ok(left.len())
}
