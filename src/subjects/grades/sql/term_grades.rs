//! What terms hold on each student: the grade that closing stored, and the teacher's remarks.

use rusqlite::{Connection, params};

use super::statement::run;
use super::values::read_remark;
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{ClosedGrade, Remark, StudentId, TermId};

pub fn closed(db: &Connection, student: StudentId) -> Result<Vec<(TermId, ClosedGrade)>> {
    let sql = "SELECT term_id, percent, letter, reported FROM term_grade WHERE student_id = ?";
    store::rows(db, sql, [student], |row| {
        let grade = ClosedGrade {
            percent: row.get(1)?,
            letter: row.get(2)?,
            was_reported: row.get(3)?,
        };
        Ok((row.get(0)?, grade))
    })
}

pub fn put(db: &Connection, student: StudentId, term: TermId, grade: &ClosedGrade) -> Result<()> {
    let sql = "INSERT INTO term_grade (student_id, term_id, percent, letter, reported)
               VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET percent = ?3, letter = ?4, reported = ?5";
    let values = params![
        student,
        term,
        grade.percent,
        grade.letter,
        grade.was_reported
    ];
    run(db, sql, values)
}

pub fn remove_all(db: &Connection, term: TermId) -> Result<()> {
    run(db, "DELETE FROM term_grade WHERE term_id = ?", [term])
}

pub fn remarks(db: &Connection, student: StudentId) -> Result<Vec<(TermId, Remark)>> {
    let sql = "SELECT term_id, override_letter, override_reason, comment
               FROM term_remark WHERE student_id = ?";
    store::rows(db, sql, [student], |row| {
        Ok((row.get(0)?, read_remark(row, 1)?))
    })
}

pub fn count_remarks(db: &Connection, term: TermId) -> Result<u32> {
    let sql = "SELECT count(*) FROM term_remark WHERE term_id = ?";
    Ok(db.query_row(sql, [term], |row| row.get(0))?)
}

/// An empty remark has no row.
pub fn put_remark(
    db: &Connection,
    student: StudentId,
    term: TermId,
    remark: &Remark,
) -> Result<()> {
    if *remark == Remark::default() {
        let sql = "DELETE FROM term_remark WHERE student_id = ? AND term_id = ?";
        return run(db, sql, params![student, term]);
    }
    let sql =
        "INSERT INTO term_remark (student_id, term_id, override_letter, override_reason, comment)
               VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET override_letter = ?3, override_reason = ?4, comment = ?5";
    let letter = remark.overridden.as_ref().map(|one| &one.letter);
    let reason = remark.overridden.as_ref().map(|one| &one.reason);
    run(
        db,
        sql,
        params![student, term, letter, reason, remark.comment],
    )
}
