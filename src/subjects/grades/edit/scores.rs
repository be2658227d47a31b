//! Entering scores, granting extensions, and settling conflicts with a file.

use rusqlite::Connection;

use super::assignments;
use crate::base::clock;
use crate::base::dates::{self, Moment};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::quoted;
use crate::store::Tx;
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::model::{
    Assignment, Course, DAY, Due, Extension, GivenScore, HUNDRED, Score, ScorePlace, Student, Work,
    are_all_numbered,
};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::conflicts::ScoreConflict;

/// What to change at one place. Whatever is None stays as it is.
#[derive(Debug, Clone, Default)]
pub struct ScoreEdit {
    pub score: Option<GivenScore>,
    pub late_seconds: Option<i64>,
    /// Blank removes it.
    pub comment: Option<String>,
}

impl ScoreEdit {
    pub fn of(score: GivenScore) -> Self {
        Self {
            score: Some(score),
            ..Self::default()
        }
    }

    /// The comment, trimmed, unless there is none or it is blank.
    pub fn new_comment(&self) -> Option<&str> {
        let comment = self.comment.as_deref().map(str::trim);
        comment.filter(|comment| !comment.is_empty())
    }
}

pub struct ChangedWork {
    pub old: Work,
    pub new: Work,
}

/// Giving a score settles any conflict over it.
pub fn set(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    assignment: &Assignment,
    edit: &ScoreEdit,
    notices: &mut Notices,
) -> Result<ChangedWork> {
    if edit.score.is_some() || edit.late_seconds.is_some() {
        load_calendar(tx, course)?.check_open(assignment)?;
    }
    if let Some(given) = edit.score {
        warn_if_doubtful(assignment, given.score, notices);
    }
    if student.withdrawn {
        let name = &student.person.name;
        notices.warn(format!("{name} has withdrawn, and is in no report"));
    }
    let place = ScorePlace::new(student.id, assignment.id);
    if edit.score.is_some() && sql::retakes::count_at(tx, place)? > 0 {
        notices.warn("that is the first attempt, and there is a retake; see `grade show`");
    }
    store_edit(tx, place, edit)
}

pub(super) fn warn_if_doubtful(assignment: &Assignment, score: Score, notices: &mut Notices) {
    if let Some(doubt) = assignment.doubt_about(score) {
        notices.warn(doubt);
    }
}

pub(super) fn store_edit(tx: &Tx<'_>, place: ScorePlace, edit: &ScoreEdit) -> Result<ChangedWork> {
    let old = sql::scores::at(tx, place)?;
    let mut new = old.clone();
    if edit.comment.is_some() {
        new.comment = edit.new_comment().map(String::from);
    }
    if edit.score.is_some() {
        sql::conflicts::remove_all_at(tx, place)?;
    }
    // An excusal that the teacher gives is theirs, and no longer the system's N/A.
    if edit
        .score
        .is_some_and(|given| given.score == old.work.score)
        && let Some(source) = new.stand_in_for.take()
    {
        new.words.forget_source(&source);
    }
    let given = edit.score.unwrap_or(old.work.given());
    let work = given.late_by(edit.late_seconds.unwrap_or(old.work.late_seconds));
    if work != old.work || new != old {
        new.set_work(work, tx);
        sql::scores::put(tx, &new)?;
    }
    Ok(ChangedWork {
        old: old.work,
        new: work,
    })
}

/// In seconds. Work with only a day to go by is taken to have come at the due time of that day.
pub fn lateness_of(assignment: &Assignment, handed_in: Moment) -> Result<i64> {
    const MOST_DAYS_EARLY: i64 = 180;
    let Some(due) = assignment.due else {
        let title = &assignment.title;
        return Err(
            Error::new(format!("{title} has no due date to be late for")).hint(format!(
                "set one with `assignment set {} --due DATE`",
                quoted(title)
            )),
        );
    };
    if handed_in.date > clock::today() {
        return Err(Error::new(format!("{} has not come yet", handed_in.date)));
    }
    // `Sep 15`, typed on the 14th, is last year's.
    if (due.0.date - handed_in.date).num_days() > MOST_DAYS_EARLY {
        let cause = format!(
            "{} is long before {} was due",
            handed_in.date, assignment.title
        );
        return Err(Error::new(cause).hint("a date with no year is the latest that has passed"));
    }
    let seconds = match handed_in.time {
        Some(time) => dates::elapsed_seconds(due.deadline(), handed_in.date.and_time(time)),
        // Whole days, so that a change of clocks does not begin another.
        None => (handed_in.date - due.0.date).num_days() * DAY,
    };
    Ok(seconds.max(0))
}

/// The numbered assignment after a student's last, which is made if it is new.
pub fn next_numbered(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    notices: &mut Notices,
) -> Result<Assignment> {
    let all = sql::assignments::all(tx, course.id)?;
    if !are_all_numbered(&all) {
        let cause = format!(
            "{} has named assignments, so a grade must say which it is for",
            course.label
        );
        let name = quoted(&student.person.name);
        return Err(Error::new(cause).hint(format!("use `grade set {name} ASSIGNMENT SCORE`")));
    }

    let last = last_number_scored(tx, student, &all)?;
    let later = all.into_iter().filter(|one| one.number() > Some(last));
    if let Some(next) = later.min_by_key(Assignment::number) {
        return Ok(next);
    }
    let new = Assignment::titled(last.saturating_add(1).to_string());
    assignments::add(tx, course, new, notices)
}

/// 0 for a student with no score.
fn last_number_scored(
    db: &Connection,
    student: &Student,
    assignments: &[Assignment],
) -> Result<usize> {
    let mut scores = sql::scores::of_student(db, student.id)?;
    scores.retain(|stored| !stored.work.score.is_ungraded());

    let mut last = 0;
    for assignment in assignments {
        let found = scores.binary_search_by_key(&assignment.id, |stored| stored.place.assignment);
        if found.is_ok()
            && let Some(number) = assignment.number()
        {
            last = last.max(number);
        }
    }
    Ok(last)
}

/// None takes an extension away.
pub fn extend(
    db: &Connection,
    student: &Student,
    assignment: &Assignment,
    extension: Option<Extension>,
) -> Result<()> {
    let place = ScorePlace::new(student.id, assignment.id);
    let Some(extension) = extension else {
        return sql::extensions::remove(db, place);
    };
    if let Extension::Until(until) = extension {
        check_is_later(assignment, until)?;
    }
    sql::extensions::put(db, place, extension)
}

fn check_is_later(assignment: &Assignment, until: Due) -> Result<()> {
    let title = &assignment.title;
    let Some(due) = assignment.due else {
        let cause = format!("{title} has no due date to measure the extension from");
        let hint = format!(
            "set one with `assignment set {} --due DATE`, or give a length with --by 2d",
            quoted(title)
        );
        return Err(Error::new(cause).hint(hint));
    };
    if until.deadline() <= due.deadline() {
        let cause = format!("{title} is due {due}, so {until} is no extension");
        return Err(Error::new(cause));
    }
    Ok(())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConflictSide {
    Mine,
    File,
}

/// The file's word has been noted, so the same difference is never asked about again.
pub fn settle(tx: &Tx<'_>, conflict: &ScoreConflict, keep: ConflictSide) -> Result<()> {
    sql::conflicts::remove(tx, conflict)?;
    if keep == ConflictSide::Mine {
        return Ok(());
    }

    // The file wins only on what it changed: the score, the lateness or both.
    let ScoreConflict {
        place, was, theirs, ..
    } = *conflict;
    let mut stored = sql::scores::at(tx, place)?;
    let mut work = stored.work;
    if theirs.given() != was.given() || theirs == was {
        work = theirs.given().late_by(work.late_seconds);
    }
    if theirs.late_seconds != was.late_seconds {
        work.late_seconds = theirs.late_seconds;
    }
    stored.set_work(work, tx);
    sql::scores::put(tx, &stored)
}

/// For an assignment whose scores are percents, once it is known what they are percents of.
pub fn turn_into_points(
    tx: &Tx<'_>,
    course: &Course,
    assignment: &Assignment,
    notices: &mut Notices,
) -> Result<()> {
    if assignment.points == HUNDRED || assignment.points == Decimal::ZERO {
        return Ok(());
    }
    for mut stored in sql::scores::of_assignment(tx, course.id, assignment.id)? {
        stored.set_work(stored.work.rescaled(HUNDRED, assignment.points), tx);
        stored.words = stored.words.rescaled(HUNDRED, assignment.points);
        sql::scores::put(tx, &stored)?;
    }
    notices.note(format!(
        "the scores of {} came as percents, which they keep",
        assignment.title
    ));
    Ok(())
}
