//! Making two records of one student, or of one assignment, into one. The first goes and the second
//! stays.

use rusqlite::Connection;

use super::assignments::remember_title;
use super::marks;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::quoted;
use crate::store::Tx;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::{
    Assignment, Course, Remark, ScorePlace, Student, StudentRecord, Words, Work,
};
use crate::subjects::grades::rules::{exact, reopen_hint};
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
    notices: &mut Notices,
) -> Result<usize> {
    if first.id == second.id {
        let cause = format!("both names mean {}", second.person.label());
        return Err(Error::new(cause));
    }
    let mut scores = sql::scores::of_student(tx, first.id)?;
    for score in &mut scores {
        score.place.student = second.id;
    }
    sql::students::hand_over(tx, first.id, second.id)?;
    let both = Book::load(tx, course.clone(), vec![first.clone(), second.clone()])?;
    merge_terms(tx, &both)?;

    let assignments = &both.policy.assignments;
    let moved = move_scores(tx, &both, scores, keep, |place| {
        title_at(assignments, place)
    })?;
    for (index, retake) in &both.records[0].retakes {
        sql::retakes::add(
            tx,
            ScorePlace::new(second.id, assignments[*index].id),
            *retake,
        )?;
    }
    sql::students::remove(tx, first.id)?;

    let mut merged = second.clone();
    merged.person.complete_from(&first.person);
    merged.remark = joined_remarks(&second.remark, &first.remark);
    if second.withdrawn && !first.withdrawn {
        merged.withdrawn = false;
        notices.note(format!(
            "{} had withdrawn, and is now reinstated",
            second.person.name
        ));
    }
    sql::students::update(tx, &merged)?;
    for (handle, text) in first.person.handles() {
        if merged.person.handle(handle) != Some(text) {
            sql::students::add_alias(tx, second.id, handle, text)?;
        }
    }
    Ok(moved)
}

/// Gives the second of two students the first's stored grades and remarks. A closed term cannot
/// choose between two grades.
fn merge_terms(db: &Connection, both: &Book) -> Result<()> {
    let first = &both.records[0];
    let second = &both.records[1];
    for term in both.policy.calendar.terms() {
        if let Some(grade) = first
            .closed_grade(term.id)
            .filter(|one| one.letter.is_some())
        {
            if second
                .closed_grade(term.id)
                .is_some_and(|one| one.letter.is_some())
            {
                let cause = format!("both have a grade in {}, which is closed", term.name);
                return Err(Error::new(cause).hint(reopen_hint(term)));
            }
            sql::term_grades::put(db, second.student.id, term.id, grade)?;
        }
        if let Some(remark) = first.term_remark(term.id) {
            let kept = second.term_remark(term.id).cloned().unwrap_or_default();
            let joined = joined_remarks(&kept, remark);
            sql::term_grades::put_remark(db, second.student.id, term.id, &joined)?;
        }
    }
    Ok(())
}

fn joined_remarks(kept: &Remark, moved: &Remark) -> Remark {
    Remark {
        overridden: kept.overridden.clone().or(moved.overridden.clone()),
        comment: joined_comments(kept.comment.clone(), moved.comment.clone()),
    }
}

/// Returns how many scores moved. They keep their percents.
pub fn assignments(
    tx: &Tx<'_>,
    course: &Course,
    first: &Assignment,
    second: &Assignment,
    keep: Option<KeepScore>,
    notices: &mut Notices,
) -> Result<usize> {
    if first.id == second.id {
        return Err(Error::new(format!("both titles mean {}", second.title)));
    }
    let out_of = points_to_move_from(first, second, notices)?;
    let mut scores = sql::scores::of_assignment(tx, course.id, first.id)?;
    for score in &mut scores {
        score.place.assignment = second.id;
        if out_of != second.points {
            score.work = score.work.rescaled(out_of, second.points);
            score.words = Words::default();
        }
    }
    if out_of == second.points {
        remember_title(tx, second.id, &first.title)?;
    } else {
        forget_files_words(tx, course, first)?;
    }
    sql::assignments::hand_over(tx, first.id, second.id)?;

    let book = Book::load_everyone(tx, course.clone())?;
    let moved = move_scores(tx, &book, scores, keep, |place| name_at(&book, place))?;
    for mut stored in sql::retakes::all(tx, course.id)? {
        if stored.place.assignment == first.id {
            let work = stored.retake.work().rescaled(out_of, second.points);
            stored.retake.earned = work.score.number().unwrap_or_default();
            sql::retakes::add(
                tx,
                ScorePlace::new(stored.place.student, second.id),
                stored.retake,
            )?;
        }
    }
    sql::assignments::remove(tx, first.id)?;
    marks::regrade(tx, course, notices)?;
    Ok(moved)
}

/// What the first's scores are taken to be out of. Where that was only assumed, they are moved as
/// they stand.
fn points_to_move_from(
    first: &Assignment,
    second: &Assignment,
    notices: &mut Notices,
) -> Result<Decimal> {
    if first.points == second.points || first.points_assumed {
        return Ok(second.points);
    }
    let difference = format!(
        "{} is out of {} and {} out of {}",
        first.title, first.points, second.title, second.points
    );
    if first.points.min(second.points) == Decimal::ZERO {
        return Err(Error::new(format!(
            "{difference}, so there is no percent to keep"
        )));
    }
    if second.points_assumed {
        let cause = format!("{difference}, which was only assumed");
        let title = quoted(&second.title);
        return Err(Error::new(cause).hint(format!(
            "first settle it: `assignment set {title} --points`"
        )));
    }
    notices.note(format!(
        "{difference}, so its scores were moved by their percents"
    ));
    Ok(first.points)
}

/// A file's column for it is out of other points, and must not come into the one that stays.
fn forget_files_words(db: &Connection, course: &Course, gone: &Assignment) -> Result<()> {
    let conflicts = sql::conflicts::all(db, course.id)?;
    if conflicts.iter().any(|one| one.place.assignment == gone.id) {
        let cause = format!("{} has conflicts with a file", gone.title);
        return Err(Error::new(cause).hint("first settle them with `grade resolve`"));
    }
    for alias in sql::assignments::aliases(db, course.id)? {
        if alias.assignment == gone.id {
            sql::assignments::remove_alias(db, &alias)?;
        }
    }
    Ok(())
}

fn title_at(assignments: &[Assignment], place: ScorePlace) -> &str {
    let found = assignments.iter().find(|one| one.id == place.assignment);
    found.map_or("", |assignment| &assignment.title)
}

fn name_at(book: &Book, place: ScorePlace) -> &str {
    record_at(book, place).map_or("", |record| &record.student.person.name)
}

fn record_at(book: &Book, place: ScorePlace) -> Option<&StudentRecord> {
    book.records
        .iter()
        .find(|record| record.student.id == place.student)
}

/// Takes scores that already bear their new places. Returns how many of them won there.
fn move_scores<'a>(
    tx: &Tx<'_>,
    book: &Book,
    scores: Vec<StoredScore>,
    keep: Option<KeepScore>,
    name_of: impl Fn(ScorePlace) -> &'a str,
) -> Result<usize> {
    let mut clashes = Vec::new();
    let mut moved = 0;
    for first in scores {
        let second = sql::scores::at(tx, first.place)?;
        let Some(first_won) = first_wins(book, &first, &second, keep) else {
            let name = name_of(first.place);
            clashes.push(format!(
                "{name} ({} and {})",
                first.work.given(),
                second.work.given()
            ));
            continue;
        };

        let mut merged = second.clone();
        if first_won {
            merged.set_work(first.work, tx);
            merged.words = Words::joined(&first.words, &second.words);
            merged.stand_in_for = first.stand_in_for;
            moved += 1;
        } else {
            merged.words = Words::joined(&second.words, &first.words);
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
fn first_wins(
    book: &Book,
    first: &StoredScore,
    second: &StoredScore,
    keep: Option<KeepScore>,
) -> Option<bool> {
    let place = first.place;
    let first = first.work;
    let second = second.work;
    if second.score.is_ungraded() {
        return Some(!first.given().is_blank() || first.is_late());
    }
    if first.score.is_ungraded() {
        return Some(false);
    }
    if keep == Some(KeepScore::Higher) {
        return Some(counts_for(book, place, first) > counts_for(book, place, second));
    }
    if first.score == second.score {
        return Some(first.late_seconds > second.late_seconds);
    }
    Some(keep? == KeepScore::First)
}

/// What some work would count for at a place, after curves and late penalties.
fn counts_for(book: &Book, place: ScorePlace, work: Work) -> Option<Decimal> {
    let index = book.policy.index_of(place.assignment)?;
    let mut record = record_at(book, place)?.clone();
    record.work[index] = work;
    let grading = book.grading(&record);
    let raw = work.score.number()?;
    let adjustment = grading.adjustment(index);
    Some(adjustment.map_or(raw, |adjustment| {
        exact::to_decimal(&adjustment.first.counted)
    }))
}

fn joined_comments(kept: Option<String>, moved: Option<String>) -> Option<String> {
    match (kept, moved) {
        (Some(kept), Some(moved)) if kept != moved => Some(format!("{kept}; {moved}")),
        (kept, moved) => kept.or(moved),
    }
}
