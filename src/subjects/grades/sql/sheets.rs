//! What our own exported sheets held, so that an edit to one is told from what we wrote there.

use foldhash::HashMap;
use rusqlite::{Connection, params};

use super::statement::{insert, run};
use super::values::{read_place, read_work, state_of};
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{CourseId, ScorePlace, SheetId, Work};

const SHEETS_KEPT: u32 = 8;

/// It takes the place of any earlier one at that path. Blanks need not be given.
pub fn note(
    db: &Connection,
    course: CourseId,
    path: Option<&str>,
    words: impl Iterator<Item = (ScorePlace, Work)>,
) -> Result<()> {
    let forget_old = "
        DELETE FROM exported_sheet_history
        WHERE path = ?2 OR (course_id = ?1 AND path IS ?2) OR id IN (
            SELECT id FROM exported_sheet_history WHERE course_id = ?1
            ORDER BY id DESC LIMIT -1 OFFSET ?3)";
    run(db, forget_old, params![course, path, SHEETS_KEPT - 1])?;

    let sql = "INSERT INTO exported_sheet_history (course_id, path) VALUES (?, ?)";
    let sheet: SheetId = insert(db, sql, params![course, path])?;
    let mut add = db.prepare(
        "INSERT INTO exported_word_history (sheet_id, student_id, assignment_id, state, earned,
                                            late_seconds, mark)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
    )?;
    for (place, work) in words {
        add.execute(params![
            sheet,
            place.student,
            place.assignment,
            state_of(work.score),
            work.score.number(),
            work.late_seconds,
            work.mark
        ])?;
    }
    Ok(())
}

/// Each with its path, the newest first.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<(SheetId, Option<String>)>> {
    let sql = "SELECT id, path FROM exported_sheet_history WHERE course_id = ? ORDER BY id DESC";
    store::rows(db, sql, [course], |row| Ok((row.get(0)?, row.get(1)?)))
}

pub fn words(db: &Connection, sheet: SheetId) -> Result<HashMap<ScorePlace, Work>> {
    let sql = "SELECT student_id, assignment_id, state, earned, late_seconds, mark
               FROM exported_word_history WHERE sheet_id = ?";
    let words = store::rows(db, sql, [sheet], |row| {
        Ok((read_place(row)?, read_work(row, 2)?))
    })?;
    Ok(words.into_iter().collect())
}
