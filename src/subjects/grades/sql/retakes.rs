//! Attempts after the first.

use rusqlite::{Connection, named_params, params};

use super::statement::{count_changed, run};
use super::values::read_place;
use crate::base::error::Result;
use crate::store::{self, ChangeId, Tx};
use crate::subjects::grades::model::{CourseId, Retake, ScorePlace};

#[derive(Debug, Clone, Copy)]
pub struct StoredRetake {
    pub place: ScorePlace,
    /// The first retake is attempt 2.
    pub attempt: u32,
    pub retake: Retake,
    pub change: ChangeId,
}

/// Each place's are in the order in which they were taken.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<StoredRetake>> {
    let sql = "SELECT student_id, assignment_id, attempt, earned, mark, late_seconds, keep, cap,
                      change_id
               FROM retake CROSS JOIN student ON id = student_id WHERE course_id = ?
               ORDER BY student_id, assignment_id, attempt";
    store::rows(db, sql, [course], |row| {
        let retake = Retake {
            earned: row.get(3)?,
            mark: row.get(4)?,
            late_seconds: row.get(5)?,
            // The schema allows no other words.
            keep: row.get_ref(6)?.as_str()?.parse().unwrap_or_default(),
            cap: row.get(7)?,
        };
        Ok(StoredRetake {
            place: read_place(row)?,
            attempt: row.get(2)?,
            retake,
            change: row.get(8)?,
        })
    })
}

pub fn count_at(db: &Connection, place: ScorePlace) -> Result<u32> {
    let sql = "SELECT count(*) FROM retake WHERE student_id = ? AND assignment_id = ?";
    let mut query = db.prepare_cached(sql)?;
    Ok(query.query_row(params![place.student, place.assignment], |row| row.get(0))?)
}

/// After any that the place has.
pub fn add(tx: &Tx<'_>, place: ScorePlace, retake: Retake) -> Result<()> {
    let sql = "INSERT INTO retake (student_id, assignment_id, attempt, earned, mark, late_seconds,
                                   keep, cap, change_id)
               VALUES (:student, :assignment, :attempt, :earned, :mark, :late, :keep, :cap, :change)";
    let values = named_params! {
        ":student": place.student,
        ":assignment": place.assignment,
        ":attempt": count_at(tx, place)? + 2,
        ":earned": retake.earned,
        ":mark": retake.mark,
        ":late": retake.late_seconds,
        ":keep": retake.keep.word(),
        ":cap": retake.cap,
        ":change": tx.change_id(),
    };
    run(tx, sql, values)
}

/// Stores another value for its mark.
pub fn regrade(db: &Connection, stored: &StoredRetake) -> Result<()> {
    let sql = "UPDATE retake SET earned = ?, mark = ?
               WHERE (student_id, assignment_id, attempt) = (?, ?, ?)";
    let StoredRetake {
        place,
        attempt,
        retake,
        ..
    } = stored;
    let values = params![
        retake.earned,
        retake.mark,
        place.student,
        place.assignment,
        attempt
    ];
    run(db, sql, values)
}

/// Says whether there was one.
pub fn remove_last(db: &Connection, place: ScorePlace) -> Result<bool> {
    let sql = "DELETE FROM retake WHERE (student_id, assignment_id, attempt) = (?, ?, ?)";
    let values = params![place.student, place.assignment, count_at(db, place)? + 1];
    Ok(count_changed(db, sql, values)? > 0)
}
