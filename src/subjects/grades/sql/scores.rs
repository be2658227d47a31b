//! Scores, and what their sources have said of them.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, ToSql, named_params, params};

use super::statement::{count_changed, run};
use super::values::{EXCUSED, GRADED, UNGRADED, read_place, read_work, state_of};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store::{self, ChangeId, Tx};
use crate::subjects::grades::model::{
    AssignmentId, CourseId, MarkText, NO_CHANGE, Score, ScorePlace, StudentId, Word, WordSource,
    Words, Work,
};

/// As [`read_stored`] takes them.
const COLUMNS: &str = "student_id, assignment_id, state, earned, late_seconds, mark, comment,
                       change_id, stand_in_for, imported_source, imported_change_id,
                       imported_state, imported_earned, imported_late, imported_mark";
const IN_COURSE: &str = "student_id IN (SELECT id FROM student WHERE course_id = ?)";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredScore {
    pub place: ScorePlace,
    pub work: Work,
    pub comment: Option<String>,
    /// The change that last set the work.
    pub change: ChangeId,
    pub words: Words,
    /// The source that said only that the work was not set or not handed in there, if the score
    /// rests on no more than that.
    pub stand_in_for: Option<WordSource>,
}

impl StoredScore {
    /// What a place with no row stands for.
    pub fn blank(place: ScorePlace) -> Self {
        Self {
            place,
            work: Work::default(),
            comment: None,
            change: NO_CHANGE,
            words: Words::default(),
            stand_in_for: None,
        }
    }

    pub fn has_row(&self) -> bool {
        self.change != NO_CHANGE
    }

    /// Work that stays as it was keeps the change that set it.
    pub fn set_work(&mut self, work: Work, tx: &Tx<'_>) {
        if work.score != self.work.score {
            self.stand_in_for = None;
        }
        if work != self.work || !self.has_row() {
            self.work = work;
            self.change = tx.change_id();
        }
    }

    /// In the table's order.
    fn values(&self) -> [ValueRef<'_>; 15] {
        let first_word = self.words.as_slice().first();
        let row = ScoreRow {
            place: self.place,
            work: &self.work,
            comment: self.comment.as_deref(),
            change: self.change,
            word: first_word.map(|word| (&word.source, word.change, &word.work)),
            stand_in_for: self.stand_in_for.as_ref(),
        };
        row.values()
    }
}

/// A score that an import brings to a place with no row. There may be millions.
pub struct FirstScore<'a> {
    pub place: ScorePlace,
    pub work: Work,
    pub comment: Option<&'a str>,
    pub is_stand_in: bool,
}

struct ScoreRow<'a> {
    place: ScorePlace,
    work: &'a Work,
    comment: Option<&'a str>,
    change: ChangeId,
    word: Option<(&'a WordSource, ChangeId, &'a Work)>,
    stand_in_for: Option<&'a WordSource>,
}

impl<'a> ScoreRow<'a> {
    /// In the table's order.
    fn values(&self) -> [ValueRef<'a>; 15] {
        let said = self.word.map(|(_, _, work)| work);
        let said_score = said.map_or(Score::Ungraded, |work| work.score);
        [
            ValueRef::Integer(self.place.student.0),
            ValueRef::Integer(self.place.assignment.0),
            ValueRef::Integer(state_of(self.work.score)),
            earned_value(self.work.score),
            ValueRef::Integer(self.work.late_seconds),
            self.comment.into(),
            ValueRef::Integer(self.change.0),
            ValueRef::Integer(state_of(said_score)),
            earned_value(said_score),
            ValueRef::Integer(said.map_or(0, |work| work.late_seconds)),
            mark_of(self.work).into(),
            said.and_then(mark_of).into(),
            self.word.map(|(source, _, _)| source.as_str()).into(),
            self.word
                .map_or(ValueRef::Null, |(_, change, _)| ValueRef::Integer(change.0)),
            self.stand_in_for.map(WordSource::as_str).into(),
        ]
    }
}

fn earned_value(score: Score) -> ValueRef<'static> {
    match score {
        Score::Graded(number) => ValueRef::Integer(number.millionths()),
        _ => ValueRef::Null,
    }
}

fn mark_of(work: &Work) -> Option<&str> {
    work.mark.as_ref().map(MarkText::as_str)
}

/// With its first word alone.
fn read_stored(row: &Row<'_>) -> rusqlite::Result<StoredScore> {
    let mut words = Words::default();
    if let Some(source) = row.get(9)? {
        words.add(Word {
            source,
            change: row.get(10)?,
            work: read_work(row, 11)?,
        });
    }
    Ok(StoredScore {
        place: read_place(row)?,
        work: read_work(row, 2)?,
        comment: row.get(6)?,
        change: row.get(7)?,
        stand_in_for: row.get(8)?,
        words,
    })
}

/// The scores at the places that a condition picks, in the order of the places. The condition may
/// name only `student_id` and `assignment_id`, which both tables have.
fn at_places(db: &Connection, condition: &str, values: &[&dyn ToSql]) -> Result<Vec<StoredScore>> {
    let sql = format!("SELECT {COLUMNS} FROM score WHERE {condition} ORDER BY 1, 2");
    let mut scores = store::rows(db, &sql, values, read_stored)?;
    if scores.is_empty() {
        return Ok(scores);
    }

    let sql = format!(
        "SELECT student_id, assignment_id, source, change_id, state, earned, late_seconds, mark
         FROM score_word WHERE {condition}"
    );
    let later_words = store::rows(db, &sql, values, |row| {
        let word = Word {
            source: row.get(2)?,
            change: row.get(3)?,
            work: read_work(row, 4)?,
        };
        Ok((read_place(row)?, word))
    })?;
    for (place, word) in later_words {
        if let Ok(found) = scores.binary_search_by_key(&place, |stored| stored.place) {
            scores[found].words.add(word);
        }
    }
    Ok(scores)
}

/// A blank, if there is no row.
pub fn at(db: &Connection, place: ScorePlace) -> Result<StoredScore> {
    let key = params![place.student, place.assignment];
    let found = at_places(db, "student_id = ? AND assignment_id = ?", key)?.pop();
    Ok(found.unwrap_or_else(|| StoredScore::blank(place)))
}

/// In the order of the assignments' ids.
pub fn of_student(db: &Connection, student: StudentId) -> Result<Vec<StoredScore>> {
    at_places(db, "student_id = ?", params![student])
}

pub fn of_assignment(
    db: &Connection,
    course: CourseId,
    assignment: AssignmentId,
) -> Result<Vec<StoredScore>> {
    let condition = format!("{IN_COURSE} AND assignment_id = ?");
    at_places(db, &condition, params![course, assignment])
}

pub fn of_course(db: &Connection, course: CourseId) -> Result<Vec<StoredScore>> {
    at_places(db, IN_COURSE, params![course])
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

/// The assignments on which anybody has been given a number.
pub fn marked_assignments(db: &Connection, course: CourseId) -> Result<Vec<AssignmentId>> {
    let sql = format!("SELECT DISTINCT assignment_id FROM score WHERE {IN_COURSE} AND state = ?");
    store::column(db, &sql, params![course, GRADED])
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
                           imported_mark, imported_source, imported_change_id, stand_in_for)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
        ON CONFLICT DO UPDATE
        SET state = ?3, earned = ?4, late_seconds = ?5, comment = ?6, change_id = ?7,
            imported_state = ?8, imported_earned = ?9, imported_late = ?10, mark = ?11,
            imported_mark = ?12, imported_source = ?13, imported_change_id = ?14,
            stand_in_for = ?15";
    run(db, sql, score.values())?;
    put_later_words(
        db,
        score.place,
        score.words.as_slice().get(1..).unwrap_or_default(),
    )
}

fn put_later_words(db: &Connection, place: ScorePlace, words: &[Word]) -> Result<()> {
    let sql = "DELETE FROM score_word WHERE student_id = ? AND assignment_id = ?";
    run(db, sql, params![place.student, place.assignment])?;

    let sql = "INSERT INTO score_word (student_id, assignment_id, change_id, source, state, earned,
                                       late_seconds, mark)
               VALUES (:student, :assignment, :change, :source, :state, :earned, :late, :mark)";
    for word in words {
        let values = named_params! {
            ":student": place.student,
            ":assignment": place.assignment,
            ":change": word.change,
            ":source": word.source,
            ":state": state_of(word.work.score),
            ":earned": word.work.score.number(),
            ":late": word.work.late_seconds,
            ":mark": word.work.mark,
        };
        run(db, sql, values)?;
    }
    Ok(())
}

/// Each is also its source's first word there.
pub fn add_first<'a>(
    tx: &Tx<'_>,
    source: &WordSource,
    scores: impl Iterator<Item = FirstScore<'a>>,
) -> Result<()> {
    let change = tx.change_id();
    tx.bulk_insert_unchecked("score", |rows| {
        for score in scores {
            interrupt::check()?;
            let row = ScoreRow {
                place: score.place,
                work: &score.work,
                comment: score.comment,
                change,
                word: Some((source, change, &score.work)),
                stand_in_for: score.is_stand_in.then_some(source),
            };
            rows.push(&row.values())?;
        }
        Ok(())
    })
}

pub fn remove(db: &Connection, place: ScorePlace) -> Result<()> {
    put_later_words(db, place, &[])?;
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
