//! What terms mean for an import: a closed one is left alone, and work in none is pointed out.

use rusqlite::Connection;

use super::placed::PlacedSheet;
use super::remarks::FileRemarks;
use super::summary::ScoreNews;
use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::names::{counted, quoted};
use crate::subjects::grades::book::load_policy;
use crate::subjects::grades::edit::assignments::warn_if_unplaced;
use crate::subjects::grades::formats::System;
use crate::subjects::grades::model::{Assignment, Course, Term};
use crate::subjects::grades::rules::{Calendar, reopen_hint};
use crate::subjects::grades::sql;
use crate::subjects::grades::syllabus::check_titles;
use crate::subjects::grades::wording::{some_of, some_titles};

pub(super) fn check_may_be_emptied(calendar: &Calendar) -> Result<()> {
    match calendar.terms().iter().find(|term| term.is_closed()) {
        Some(closed) => {
            let cause = format!(
                "--replace would remove the grades of {}, which is closed",
                closed.name
            );
            Err(Error::new(cause).hint(reopen_hint(closed)))
        }
        None => Ok(()),
    }
}

/// Tells of the file's scores in closed terms that are not as we have them. Returns how many.
pub(super) fn tell_what_was_left_alone(
    db: &Connection,
    calendar: &Calendar,
    placed: &PlacedSheet<'_>,
    remarks: &mut FileRemarks<'_>,
) -> Result<usize> {
    let mut left_alone = 0;
    for term in calendar.terms().iter().filter(|term| term.is_closed()) {
        let differing = differing_scores(db, calendar, term, placed)?;
        if differing.is_empty() {
            continue;
        }
        left_alone += differing.len();
        remarks.warn(format!(
            "{0} is closed, so {1} in it stayed as before: {2}; \
             `term reopen {3}` and import again to take them, or add --term if they are new work",
            term.name,
            counted(differing.len(), "score"),
            some_of(&differing),
            quoted(&term.name)
        ));
    }
    Ok(left_alone)
}

fn differing_scores(
    db: &Connection,
    calendar: &Calendar,
    term: &Term,
    placed: &PlacedSheet<'_>,
) -> Result<Vec<String>> {
    let is_in_term: Vec<bool> = placed
        .assignments
        .iter()
        .map(|assignment| calendar.period_of(assignment) == Some(term))
        .collect();
    let mut differing = Vec::new();
    for entry in &placed.sheet.entries {
        if !is_in_term[entry.cell().column] || entry.only_fills || entry.score.is_ungraded() {
            continue;
        }
        let theirs = placed.given(entry);
        let stored = sql::scores::at(db, placed.place(entry))?;
        let is_known = theirs.score == stored.work.score
            || theirs.is_same_as(stored.work.given())
            || stored
                .words
                .scored_bases()
                .any(|said| theirs.is_same_as(said.given()));
        if !is_known {
            differing.push(format!("{} ({theirs} in the file)", placed.label(entry)));
        }
    }
    Ok(differing)
}

/// A plain file has only titles to go by, and a new quarter's may be the last one's.
pub(super) fn warn_of_earlier_periods(
    calendar: &Calendar,
    placed: &PlacedSheet<'_>,
    news: &ScoreNews,
    remarks: &mut FileRemarks<'_>,
) {
    let Some(present) = calendar.present_period(clock::today()) else {
        return;
    };
    let changed = (0..placed.assignments.len()).filter(|&column| news.has_changed(column));
    let mut elsewhere: Vec<&Assignment> =
        changed.map(|column| &placed.assignments[column]).collect();
    elsewhere.retain(|one| {
        calendar
            .period_of(one)
            .is_some_and(|period| period != present)
    });
    if placed.sheet.system == System::Plain && !placed.sheet.is_own_sheet && !elsewhere.is_empty() {
        remarks.warn(format!(
            "it changed scores outside {0}, on {1}; if it is new work, `undo` and add --term {2}",
            present.name,
            some_titles(elsewhere),
            quoted(&present.name)
        ));
    }
}

pub(super) fn review(
    db: &Connection,
    course: &Course,
    placed: &PlacedSheet<'_>,
    remarks: &mut FileRemarks<'_>,
) -> Result<()> {
    check_titles(db, course)?;
    warn_if_unplaced(
        &load_policy(db, course)?,
        placed.assignments,
        remarks.notices,
    );
    Ok(())
}
