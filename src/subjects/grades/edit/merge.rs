//! Making two records of one student, or of one assignment, into one. The first goes and the second
//! stays.

use super::assignments::remember_title;
use crate::base::error::{Error, Result};
use crate::store::Tx;
use crate::subjects::grades::model::{Assignment, Course, ScorePlace, Student, Work};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::scores::StoredScore;
use crate::subjects::grades::wording::some_of;

/// Whose score stays where both have one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeepScore {
    First,
    Second,
    Higher,
}

/// Returns how many scores moved.
pub fn students(
    tx: &Tx<'_>,
    course: &Course,
    first: &Student,
    second: &Student,
    keep: Option<KeepScore>,
) -> Result<usize> {
    if first.id == second.id {
        let cause = format!("both names mean {}", second.person.label());
        return Err(Error::new(cause));
    }
    let assignments = sql::assignments::all(tx, course.id)?;
    let mut scores = sql::scores::of_student(tx, first.id)?;
    for score in &mut scores {
        score.place.student = second.id;
    }
    let moved = move_scores(tx, scores, keep, |place| title_at(&assignments, place))?;
    sql::students::hand_over(tx, first.id, second.id)?;
    sql::students::remove(tx, first.id)?;

    let mut merged = second.clone();
    merged.person.complete_from(&first.person);
    if merged.overridden.is_none() {
        merged.overridden.clone_from(&first.overridden);
    }
    sql::students::update(tx, &merged)?;
    for (handle, text) in first.person.handles() {
        if merged.person.handle(handle) != Some(text) {
            sql::students::add_alias(tx, second.id, handle, text)?;
        }
    }
    Ok(moved)
}

/// Returns how many scores moved.
pub fn assignments(
    tx: &Tx<'_>,
    course: &Course,
    first: &Assignment,
    second: &Assignment,
    keep: Option<KeepScore>,
) -> Result<usize> {
    if first.id == second.id {
        return Err(Error::new(format!("both titles mean {}", second.title)));
    }
    if first.points != second.points && !first.points_assumed {
        let cause = format!(
            "{} is out of {} and {} out of {}",
            first.title, first.points, second.title, second.points
        );
        let hint = "scores are moved as they stand, \
                    so first make the two agree with `assignment set TITLE --points P`";
        return Err(Error::new(cause).hint(hint));
    }
    let students = sql::students::all(tx, course.id)?;
    let mut scores = sql::scores::of_assignment(tx, course.id, first.id)?;
    for score in &mut scores {
        score.place.assignment = second.id;
    }
    let moved = move_scores(tx, scores, keep, |place| name_at(&students, place))?;
    sql::assignments::hand_over(tx, first.id, second.id)?;
    remember_title(tx, second.id, &first.title)?;
    sql::assignments::remove(tx, first.id)?;
    Ok(moved)
}

fn title_at(assignments: &[Assignment], place: ScorePlace) -> &str {
    let found = assignments.iter().find(|one| one.id == place.assignment);
    found.map_or("", |assignment| &assignment.title)
}

fn name_at(students: &[Student], place: ScorePlace) -> &str {
    let found = students.iter().find(|one| one.id == place.student);
    found.map_or("", |student| &student.person.name)
}

/// Takes scores that already bear their new places. Returns how many of them won there.
fn move_scores<'a>(
    tx: &Tx<'_>,
    scores: Vec<StoredScore>,
    keep: Option<KeepScore>,
    name_of: impl Fn(ScorePlace) -> &'a str,
) -> Result<usize> {
    let mut clashes = Vec::new();
    let mut moved = 0;
    for first in scores {
        let second = sql::scores::at(tx, first.place)?;
        let Some(first_won) = first_wins(first.work, second.work, keep) else {
            let name = name_of(first.place);
            clashes.push(format!(
                "{name} ({} and {})",
                first.work.score, second.work.score
            ));
            continue;
        };

        let mut merged = second.clone();
        if first_won {
            merged.set_work(first.work, tx);
            merged.imported = last_word(first.imported, second.imported);
            moved += 1;
        } else {
            merged.imported = last_word(second.imported, first.imported);
        }
        merged.comment = joined_comments(merged.comment, first.comment);
        if merged != second {
            // A place that had no row needs its change, even if it gains only a comment.
            merged.set_work(merged.work, tx);
            sql::scores::put(tx, &merged)?;
        }
    }

    if !clashes.is_empty() {
        let cause = format!("both have scores for {}", some_of(&clashes));
        let hint = "say which stay with --keep first, --keep second or --keep higher";
        return Err(Error::new(cause).hint(hint));
    }
    Ok(moved)
}

/// None if the two clash and the user has not said which to keep.
fn first_wins(first: Work, second: Work, keep: Option<KeepScore>) -> Option<bool> {
    if second.score.is_ungraded() {
        return Some(!first.score.is_ungraded() || first.is_late());
    }
    if first.score.is_ungraded() {
        return Some(false);
    }
    if first.score == second.score {
        return Some(first.late_seconds > second.late_seconds);
    }
    Some(match keep? {
        KeepScore::First => true,
        KeepScore::Second => false,
        KeepScore::Higher => first.score.number() > second.score.number(),
    })
}

/// What a file is taken to have last said. The next file may repeat the score that lost, and that
/// must not look like news.
fn last_word(of_winner: Work, of_loser: Work) -> Work {
    if of_loser.score.is_ungraded() {
        return of_winner;
    }
    of_loser
}

fn joined_comments(kept: Option<String>, moved: Option<String>) -> Option<String> {
    match (kept, moved) {
        (Some(kept), Some(moved)) if kept != moved => Some(format!("{kept}; {moved}")),
        (kept, moved) => kept.or(moved),
    }
}
