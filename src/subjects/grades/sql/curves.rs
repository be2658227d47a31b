//! Curves on assignments and on the course grade.

use rusqlite::{Connection, Row, named_params};

use super::statement::run;
use crate::base::error::Result;
use crate::store;
use crate::subjects::grades::model::{
    Amount, AssignmentId, CourseId, Curve, CurveId, CurveKind, CurveRule,
};

fn read_curve(row: &Row<'_>) -> rusqlite::Result<Curve> {
    // The schema allows no other words.
    let kind = row.get_ref(2)?.as_str()?.parse().unwrap_or(CurveKind::Add);
    let figure = row.get(3)?;
    let in_percent = row.get(4)?;
    let amount = if in_percent {
        Amount::Percent(figure)
    } else {
        Amount::Points(figure)
    };
    Ok(Curve {
        id: row.get(0)?,
        assignment: row.get(1)?,
        rule: CurveRule { kind, amount },
    })
}

/// In the order in which they apply.
pub fn all(db: &Connection, course: CourseId) -> Result<Vec<Curve>> {
    let sql = "SELECT id, assignment_id, kind, amount, in_percent
               FROM curve WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], read_curve)
}

pub fn add(
    db: &Connection,
    course: CourseId,
    assignment: Option<AssignmentId>,
    rule: CurveRule,
) -> Result<()> {
    let sql = "INSERT INTO curve (course_id, assignment_id, kind, amount, in_percent)
               VALUES (:course, :assignment, :kind, :amount, :in_percent)";
    let values = named_params! {
        ":course": course,
        ":assignment": assignment,
        ":kind": rule.kind.word(),
        ":amount": rule.amount.figure(),
        ":in_percent": rule.amount.is_percent(),
    };
    run(db, sql, values)
}

pub fn remove(db: &Connection, curve: CurveId) -> Result<()> {
    run(db, "DELETE FROM curve WHERE id = ?", [curve])
}
