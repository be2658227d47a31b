//! Entering scores, and settling conflicts with a file.

use rusqlite::Connection;

use super::{coursework, roster};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::model::{Assignment, Course, Score, Student, Work};
use crate::subjects::grades::sql::scores::{Place, Stored};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{find, sql};

/// What to change at one place. Whatever is None stays as it is.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub score: Option<Score>,
    pub late_seconds: Option<i64>,
    /// Blank removes it.
    pub comment: Option<String>,
}

impl From<Score> for Entry {
    fn from(score: Score) -> Self {
        Self {
            score: Some(score),
            ..Self::default()
        }
    }
}

/// Returns the work as it was and as it is. Giving a score settles any conflict over it.
pub fn set(tx: &Tx<'_>, place: Place, entry: Entry) -> Result<(Work, Work)> {
    let old = sql::scores::at(tx, place)?;
    let mut new = old.clone();
    if let Some(comment) = entry.comment {
        new.comment = Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty());
    }
    if entry.score.is_some() {
        new.imported = sql::scores::take_conflict(tx, place)?.unwrap_or(new.imported);
    }
    let score = entry.score.unwrap_or(old.work.score);
    let work = Work {
        score,
        late_seconds: entry.late_seconds.unwrap_or(old.work.late_seconds),
    };
    if work != old.work || new != old {
        new.set(work, tx);
        sql::scores::put(tx, &new)?;
    }
    Ok((old.work, work))
}

pub fn is_numbered(assignments: &[Assignment]) -> bool {
    assignments
        .iter()
        .all(|assignment| assignment.number().is_some())
}

/// The student, who is added if nobody is called that.
pub fn student_or_new(
    tx: &Tx<'_>,
    course: &Course,
    typed: &str,
    notices: &mut Notices,
) -> Result<Student> {
    if let Some(student) = find::student_if_any(tx, course, typed)? {
        return Ok(student);
    }
    let near = names::nearest(typed, find::student_names(tx, course)?);
    let student = roster::add(tx, course, roster::newcomer(typed), notices)?;
    if let Some(near) = near.first() {
        let [new, old] = [&student.person.name, near].map(|name| names::quoted(name));
        notices.note(format!(
            "{} is a new student; if you meant {near}, `undo`, or `student merge {new} {old}`",
            student.person.name
        ));
    }
    Ok(student)
}

/// The numbered assignment after a student's last, which is made if it is new.
pub fn next_numbered(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    notices: &mut Notices,
) -> Result<Assignment> {
    let assignments = sql::assignments::all(tx, course.id)?;
    if !is_numbered(&assignments) {
        return Err(Error::new(format!(
            "{} has named assignments, so a grade must say which it is for",
            course.name
        ))
        .hint(format!(
            "use `grade set {} ASSIGNMENT SCORE`",
            names::quoted(&student.person.name)
        )));
    }
    let mut scores = sql::scores::of_student(tx, student.id)?;
    scores.retain(|stored| stored.work.score != Score::Ungraded);
    let is_scored = |it: &&Assignment| {
        scores
            .binary_search_by_key(&it.id, |stored| stored.place.assignment)
            .is_ok()
    };
    let last = assignments
        .iter()
        .filter(is_scored)
        .filter_map(Assignment::number)
        .max()
        .unwrap_or(0);
    match assignments
        .into_iter()
        .filter(|it| it.number() > Some(last))
        .min_by_key(Assignment::number)
    {
        Some(next) => Ok(next),
        None => coursework::add_assignment(
            tx,
            course,
            Assignment::titled(last.saturating_add(1).to_string()),
            notices,
        ),
    }
}

/// Gives a score to those of the students who have none. Returns how many that was.
pub fn fill(
    tx: &Tx<'_>,
    students: &[Student],
    assignment: &Assignment,
    score: Score,
    notices: &mut Notices,
) -> Result<usize> {
    let (mut count, mut waiting) = (0, Vec::new());
    for student in students {
        let place = Place {
            student: student.id,
            assignment: assignment.id,
        };
        let work = sql::scores::at(tx, place)?.work;
        // Only work that was handed in can be late.
        if work.score == Score::Ungraded
            && work.late_seconds > 0
            && matches!(score, Score::Missing | Score::Graded(Decimal::ZERO))
        {
            waiting.push(&student.person.name);
        } else if work.score == Score::Ungraded {
            set(tx, place, score.into())?;
            count += 1;
        }
    }
    if !waiting.is_empty() {
        notices.warn(format!(
            "{} was handed in late by {}, so it stays ungraded",
            assignment.title,
            some_of(&waiting)
        ));
    }
    Ok(count)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Mine,
    File,
}

/// Either way the file's word is noted, so the same difference is never asked about again.
pub fn settle(tx: &Tx<'_>, place: Place, keep: Side) -> Result<()> {
    let Some(theirs) = sql::scores::take_conflict(tx, place)? else {
        return Ok(());
    };
    let old = sql::scores::at(tx, place)?;
    let mut new = Stored {
        imported: theirs,
        ..old
    };
    let late_seconds = if theirs.late_seconds == old.imported.late_seconds {
        old.work
    } else {
        theirs
    }
    .late_seconds;
    let score = if theirs.score == old.imported.score {
        old.work
    } else {
        theirs
    }
    .score;
    new.set(
        if keep == Side::File {
            Work {
                score,
                late_seconds,
            }
        } else {
            old.work
        },
        tx,
    );
    sql::scores::put(tx, &new)
}

/// A dialog's student may have been removed from another window while it waited.
pub fn still_there(db: &Connection, student: &Student) -> Result<Student> {
    sql::students::with_id(db, student.id)?
        .ok_or_else(|| Error::new(format!("{} has just been removed", student.person.name)))
}
