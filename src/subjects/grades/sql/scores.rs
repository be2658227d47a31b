//! Scores, extensions and conflicts.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};

use super::{run, state_of, work_at};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{Extension, Id, Work};

const SELECT: &str =
    "SELECT student_id, assignment_id, state, earned, late_seconds, comment, change_id, imported_state,
                      imported_earned, imported_late FROM score";
const OF_COURSE: &str = "student_id IN (SELECT id FROM student WHERE course_id = ?)";

/// A student's place in an assignment's column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub student: Id,
    pub assignment: Id,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stored {
    pub place: Place,
    pub work: Work,
    pub comment: Option<String>,
    /// The change that last set the work.
    pub change: Id,
    /// What a file last said of it.
    pub imported: Work,
}

impl Stored {
    pub fn blank(place: Place) -> Self {
        Self {
            place,
            ..Self::default()
        }
    }

    pub fn set(&mut self, work: Work, tx: &Tx<'_>) {
        if work != self.work || self.change == 0 {
            (self.work, self.change) = (work, tx.change_id());
        }
    }

    fn values(&self) -> [ValueRef<'_>; 10] {
        let earned = |work: Work| {
            work.score
                .number()
                .map_or(ValueRef::Null, |it| ValueRef::Integer(it.millionths()))
        };
        [
            ValueRef::Integer(self.place.student),
            ValueRef::Integer(self.place.assignment),
            ValueRef::Integer(state_of(self.work.score)),
            earned(self.work),
            ValueRef::Integer(self.work.late_seconds),
            self.comment.as_deref().into(),
            ValueRef::Integer(self.change),
            ValueRef::Integer(state_of(self.imported.score)),
            earned(self.imported),
            ValueRef::Integer(self.imported.late_seconds),
        ]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict {
    pub place: Place,
    /// What the file says.
    pub work: Work,
    pub file: String,
    pub change: Id,
}

pub(super) fn place(row: &Row<'_>) -> rusqlite::Result<Place> {
    Ok(Place {
        student: row.get(0)?,
        assignment: row.get(1)?,
    })
}

fn stored(row: &Row<'_>) -> rusqlite::Result<Stored> {
    let (work, imported) = (work_at(row, 2)?, work_at(row, 7)?);
    Ok(Stored {
        place: place(row)?,
        work,
        comment: row.get(5)?,
        change: row.get(6)?,
        imported,
    })
}

pub fn at(db: &Connection, place: Place) -> Result<Stored> {
    let sql = format!("{SELECT} WHERE student_id = ? AND assignment_id = ?");
    Ok(
        store::rows(db, &sql, [place.student, place.assignment], stored)?
            .pop()
            .unwrap_or_else(|| Stored::blank(place)),
    )
}

/// In the order of the assignments' ids.
pub fn of_student(db: &Connection, student: Id) -> Result<Vec<Stored>> {
    store::rows(
        db,
        &format!("{SELECT} WHERE student_id = ? ORDER BY assignment_id"),
        [student],
        stored,
    )
}

pub fn of_assignment(db: &Connection, course: Id, assignment: Id) -> Result<Vec<Stored>> {
    store::rows(
        db,
        &format!("{SELECT} WHERE {OF_COURSE} AND assignment_id = ?"),
        [course, assignment],
        stored,
    )
}

pub fn set_by(db: &Connection, course: Id, change: Id) -> Result<Vec<Stored>> {
    store::rows(
        db,
        &format!("{SELECT} WHERE {OF_COURSE} AND change_id = ?"),
        [course, change],
        stored,
    )
}

/// Hands over a student's work and comments, reading no more than a grade needs.
pub fn each_of_student(
    db: &Connection,
    student: Id,
    mut take: impl FnMut(Id, Work, Option<String>),
) -> Result<()> {
    let sql = "SELECT assignment_id, state, earned, late_seconds, comment FROM score WHERE student_id = ?";
    let mut query = db.prepare_cached(sql)?;
    let mut rows = query.query([student])?;
    while let Some(row) = rows.next()? {
        take(row.get(0)?, work_at(row, 1)?, row.get(4)?);
    }
    Ok(())
}

/// The raw scores of the enrolled students, which a curve is fitted to.
pub fn numbers(db: &Connection, course: Id, assignment: Id) -> Result<Vec<Decimal>> {
    let sql = "SELECT earned FROM student JOIN score ON student_id = id
               WHERE course_id = ? AND NOT withdrawn AND assignment_id = ? AND state = 1";
    store::column(db, sql, [course, assignment])
}

pub fn put(db: &Connection, score: &Stored) -> Result<()> {
    let sql = "INSERT INTO score VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET state = ?3,
               earned = ?4, late_seconds = ?5, comment = ?6, change_id = ?7, imported_state = ?8, imported_earned = ?9,
               imported_late = ?10";
    run(db, sql, score.values()).map(drop)
}

/// For places that have no row yet.
pub fn add_many(tx: &Tx<'_>, mut scores: impl Iterator<Item = Stored>) -> Result<()> {
    tx.bulk_insert("score", |rows| {
        scores.try_for_each(|score| interrupt::check().and_then(|()| rows.push(&score.values())))
    })
}

pub fn remove(db: &Connection, place: Place) -> Result<()> {
    run(
        db,
        "DELETE FROM score WHERE student_id = ? AND assignment_id = ?",
        [place.student, place.assignment],
    )
    .map(drop)
}

/// Excuses each late joiner from work due before they joined, wherever nothing has been entered.
pub fn excuse_late_joiners(tx: &Tx<'_>, course: Id) -> Result<usize> {
    let sql = "INSERT INTO score SELECT s.id, a.id, 3, NULL, 0, NULL, ?2, 0, NULL, 0
               FROM assignment a CROSS JOIN student s ON s.course_id = ?1
               WHERE a.course_id = ?1 AND a.due IS NOT NULL AND a.due < s.joined_on ON CONFLICT DO NOTHING";
    run(tx, sql, [course, tx.change_id()])
}

pub fn extensions(db: &Connection, course: Id) -> Result<Vec<(Place, Extension)>> {
    let sql = "SELECT student_id, assignment_id, until, seconds FROM extension CROSS JOIN student ON id = student_id
               WHERE course_id = ?";
    store::rows(db, sql, [course], |row| {
        let extension = match row.get(2)? {
            Some(until) => Extension::Until(until),
            None => Extension::By(row.get(3)?),
        };
        Ok((place(row)?, extension))
    })
}

pub fn set_extension(db: &Connection, place: Place, extension: Option<Extension>) -> Result<()> {
    let (until, seconds) = match extension {
        Some(Extension::Until(until)) => (Some(until), None),
        Some(Extension::By(seconds)) => (None, Some(seconds)),
        None => {
            let sql = "DELETE FROM extension WHERE student_id = ? AND assignment_id = ?";
            return run(db, sql, [place.student, place.assignment]).map(drop);
        }
    };
    let sql = "INSERT INTO extension VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET until = ?3, seconds = ?4";
    run(
        db,
        sql,
        params![place.student, place.assignment, until, seconds],
    )
    .map(drop)
}

pub fn conflicts(db: &Connection, course: Id) -> Result<Vec<Conflict>> {
    let sql = "SELECT student_id, assignment_id, state, earned, late_seconds, file, change_id
               FROM score_conflict CROSS JOIN student ON id = student_id WHERE course_id = ?";
    store::rows(db, sql, [course], |row| {
        Ok(Conflict {
            place: place(row)?,
            work: work_at(row, 2)?,
            file: row.get(5)?,
            change: row.get(6)?,
        })
    })
}

pub fn put_conflict(
    db: &Connection,
    Conflict {
        place,
        work,
        file,
        change,
    }: &Conflict,
) -> Result<()> {
    let sql = "INSERT INTO score_conflict VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
               SET state = ?3, earned = ?4, late_seconds = ?5, file = ?6, change_id = ?7
               WHERE (state, earned, late_seconds) IS NOT (?3, ?4, ?5)";
    let (state, earned) = (state_of(work.score), work.score.number());
    run(
        db,
        sql,
        params![
            place.student,
            place.assignment,
            state,
            earned,
            work.late_seconds,
            file,
            change
        ],
    )
    .map(drop)
}

/// Removes the conflict at a place, and gives what the file said.
pub fn take_conflict(db: &Connection, place: Place) -> Result<Option<Work>> {
    let sql = "DELETE FROM score_conflict WHERE student_id = ? AND assignment_id = ? RETURNING state, earned, late_seconds";
    Ok(
        store::rows(db, sql, [place.student, place.assignment], |row| {
            work_at(row, 0)
        })?
        .pop(),
    )
}
