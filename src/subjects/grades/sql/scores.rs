//! Scores.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};

use super::statement::{count_changed, run};
use super::values::{EXCUSED, GRADED, UNGRADED, read_place, read_work, state_of};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store::{self, ChangeId, Tx};
use crate::subjects::grades::model::{
    AssignmentId, CourseId, MarkText, NO_CHANGE, Score, ScorePlace, StudentId, Work,
};

/// As [`read_stored`] takes them.
const COLUMNS: &str = "student_id, assignment_id, state, earned, late_seconds, mark, comment,
                       change_id, imported_state, imported_earned, imported_late, imported_mark";
const IN_COURSE: &str = "student_id IN (SELECT id FROM student WHERE course_id = ?)";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredScore {
    pub place: ScorePlace,
    pub work: Work,
    pub comment: Option<String>,
    /// The change that last set the work.
    pub change: ChangeId,
    /// What a file last said of it.
    pub imported: Work,
}

impl StoredScore {
    /// What a place with no row stands for.
    fn blank(place: ScorePlace) -> Self {
        Self {
            place,
            work: Work::default(),
            comment: None,
            change: NO_CHANGE,
            imported: Work::default(),
        }
    }

    pub fn has_row(&self) -> bool {
        self.change != NO_CHANGE
    }

    /// Work that stays as it was keeps the change that set it.
    pub fn set_work(&mut self, work: Work, tx: &Tx<'_>) {
        if work != self.work || !self.has_row() {
            self.work = work;
            self.change = tx.change_id();
        }
    }

    /// In the table's order.
    fn values(&self) -> [ValueRef<'_>; 12] {
        [
            ValueRef::Integer(self.place.student.0),
            ValueRef::Integer(self.place.assignment.0),
            ValueRef::Integer(state_of(self.work.score)),
            earned_value(self.work.score),
            ValueRef::Integer(self.work.late_seconds),
            self.comment.as_deref().into(),
            ValueRef::Integer(self.change.0),
            ValueRef::Integer(state_of(self.imported.score)),
            earned_value(self.imported.score),
            ValueRef::Integer(self.imported.late_seconds),
            mark_value(&self.work),
            mark_value(&self.imported),
        ]
    }
}

fn earned_value(score: Score) -> ValueRef<'static> {
    match score {
        Score::Graded(number) => ValueRef::Integer(number.millionths()),
        _ => ValueRef::Null,
    }
}

fn mark_value(work: &Work) -> ValueRef<'_> {
    work.mark.as_ref().map(MarkText::as_str).into()
}

fn read_stored(row: &Row<'_>) -> rusqlite::Result<StoredScore> {
    Ok(StoredScore {
        place: read_place(row)?,
        work: read_work(row, 2)?,
        comment: row.get(6)?,
        change: row.get(7)?,
        imported: read_work(row, 8)?,
    })
}

/// A blank, if there is no row.
pub fn at(db: &Connection, place: ScorePlace) -> Result<StoredScore> {
    let sql = format!("SELECT {COLUMNS} FROM score WHERE student_id = ? AND assignment_id = ?");
    let key = params![place.student, place.assignment];
    let found = store::rows(db, &sql, key, read_stored)?.pop();
    Ok(found.unwrap_or_else(|| StoredScore::blank(place)))
}

/// In the order of the assignments' ids.
pub fn of_student(db: &Connection, student: StudentId) -> Result<Vec<StoredScore>> {
    let sql = format!("SELECT {COLUMNS} FROM score WHERE student_id = ? ORDER BY assignment_id");
    store::rows(db, &sql, [student], read_stored)
}

pub fn of_assignment(
    db: &Connection,
    course: CourseId,
    assignment: AssignmentId,
) -> Result<Vec<StoredScore>> {
    let sql = format!("SELECT {COLUMNS} FROM score WHERE {IN_COURSE} AND assignment_id = ?");
    store::rows(db, &sql, params![course, assignment], read_stored)
}

/// The scores that a change was the last to set.
pub fn set_by(db: &Connection, course: CourseId, change: ChangeId) -> Result<Vec<StoredScore>> {
    let sql = format!("SELECT {COLUMNS} FROM score WHERE {IN_COURSE} AND change_id = ?");
    store::rows(db, &sql, params![course, change], read_stored)
}

/// Hands over a student's work and comments, reading no more than a grade needs.
pub fn visit_work(
    db: &Connection,
    student: StudentId,
    mut visit: impl FnMut(AssignmentId, Work, Option<String>),
) -> Result<()> {
    let sql = "SELECT assignment_id, state, earned, late_seconds, mark, comment
               FROM score WHERE student_id = ?";
    let mut query = db.prepare_cached(sql)?;
    let mut rows = query.query([student])?;
    while let Some(row) = rows.next()? {
        visit(row.get(0)?, read_work(row, 1)?, row.get(5)?);
    }
    Ok(())
}

/// The raw scores of the enrolled students, which a curve is fitted to.
pub fn enrolled_numbers(
    db: &Connection,
    course: CourseId,
    assignment: AssignmentId,
) -> Result<Vec<Decimal>> {
    let sql = "SELECT earned FROM student JOIN score ON student_id = id
               WHERE course_id = ? AND NOT withdrawn AND assignment_id = ? AND state = ?";
    store::column(db, sql, params![course, assignment, GRADED])
}

pub fn put(db: &Connection, score: &StoredScore) -> Result<()> {
    let sql = "
        INSERT INTO score (student_id, assignment_id, state, earned, late_seconds, comment,
                           change_id, imported_state, imported_earned, imported_late, mark,
                           imported_mark)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
        ON CONFLICT DO UPDATE
        SET state = ?3, earned = ?4, late_seconds = ?5, comment = ?6, change_id = ?7,
            imported_state = ?8, imported_earned = ?9, imported_late = ?10, mark = ?11,
            imported_mark = ?12";
    run(db, sql, score.values())
}

/// For places that have no row yet.
pub fn add_many(tx: &Tx<'_>, scores: impl Iterator<Item = StoredScore>) -> Result<()> {
    tx.bulk_insert("score", |rows| {
        for score in scores {
            interrupt::check()?;
            rows.push(&score.values())?;
        }
        Ok(())
    })
}

pub fn remove(db: &Connection, place: ScorePlace) -> Result<()> {
    let sql = "DELETE FROM score WHERE student_id = ? AND assignment_id = ?";
    run(db, sql, params![place.student, place.assignment])
}

/// Excuses each late joiner from work due before they joined, wherever nothing has been entered
/// and no closed term has graded them. Returns how many scores that was.
pub fn excuse_late_joiners(tx: &Tx<'_>, course: CourseId) -> Result<usize> {
    let sql = "
        INSERT INTO score (student_id, assignment_id, state, late_seconds, change_id,
                           imported_state, imported_late)
        SELECT s.id, a.id, ?2, 0, ?3, ?4, 0
        FROM assignment a CROSS JOIN student s ON s.course_id = ?1
        WHERE a.course_id = ?1 AND a.due IS NOT NULL AND a.due < s.joined_on
          AND NOT EXISTS (SELECT 1 FROM assignment_period JOIN term_grade USING (term_id)
                          WHERE assignment_id = a.id AND student_id = s.id)
        ON CONFLICT DO NOTHING";
    count_changed(tx, sql, params![course, EXCUSED, tx.change_id(), UNGRADED])
}
