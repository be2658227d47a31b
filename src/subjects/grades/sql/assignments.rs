//! Assignments, and what files call them.

use rusqlite::{Connection, Row, named_params, params};

use super::statement::{insert, run};
use super::values::{day_text, read_day};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{Assignment, AssignmentId, CourseId};

/// What a file has called an assignment. A former title has only `title` filled in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AssignmentAlias {
    pub assignment: AssignmentId,
    pub system: String,
    pub system_id: String,
    pub title: String,
    /// As a file for that system must have it.
    pub heading: String,
}

fn read_assignment(row: &Row<'_>) -> rusqlite::Result<Assignment> {
    Ok(Assignment {
        id: row.get(0)?,
        title: row.get(1)?,
        points: row.get(2)?,
        points_assumed: row.get(3)?,
        category: row.get(4)?,
        due: row.get(5)?,
        never_drop: row.get(6)?,
        extra_credit: row.get(7)?,
        omitted: row.get(8)?,
        imported_points: row.get(9)?,
        term: row.get(10)?,
        added_on: read_day(row, 11)?,
        replaced_by: row.get(12)?,
        only_percents: row.get(13)?,
    })
}

pub fn all(db: &Connection, course: CourseId) -> Result<Vec<Assignment>> {
    let sql = "SELECT id, title, points, points_assumed, category_id, due, never_drop,
                      extra_credit, omitted, imported_points, term_id, added_on, replaced_by,
                      only_percents
               FROM assignment WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], read_assignment)
}

pub fn add(tx: &Tx<'_>, course: CourseId, new: Assignment) -> Result<Assignment> {
    let sql = "INSERT INTO assignment (course_id, title, points, points_assumed, category_id, due,
                                       never_drop, extra_credit, omitted, imported_points, added_by,
                                       term_id, added_on, replaced_by, only_percents)
               VALUES (:course, :title, :points, :points_assumed, :category, :due,
                       :never_drop, :extra_credit, :omitted, :imported_points, :change,
                       :term, :added_on, :replaced_by, :only_percents)";
    let values = named_params! {
        ":course": course,
        ":title": new.title,
        ":points": new.points,
        ":points_assumed": new.points_assumed,
        ":category": new.category,
        ":due": new.due,
        ":never_drop": new.never_drop,
        ":extra_credit": new.extra_credit,
        ":omitted": new.omitted,
        ":imported_points": new.imported_points,
        ":term": new.term,
        ":added_on": day_text(new.added_on),
        ":replaced_by": new.replaced_by,
        ":only_percents": new.only_percents,
        ":change": tx.change_id(),
    };
    let id = insert(tx, sql, values)?;
    Ok(Assignment { id, ..new })
}

pub fn update(db: &Connection, assignment: &Assignment) -> Result<()> {
    let sql = "UPDATE assignment
               SET title = :title, points = :points, points_assumed = :points_assumed,
                   category_id = :category, due = :due, never_drop = :never_drop,
                   extra_credit = :extra_credit, omitted = :omitted,
                   imported_points = :imported_points, term_id = :term, added_on = :added_on,
                   replaced_by = :replaced_by, only_percents = :only_percents
               WHERE id = :id";
    let values = named_params! {
        ":id": assignment.id,
        ":title": assignment.title,
        ":points": assignment.points,
        ":points_assumed": assignment.points_assumed,
        ":category": assignment.category,
        ":due": assignment.due,
        ":never_drop": assignment.never_drop,
        ":extra_credit": assignment.extra_credit,
        ":omitted": assignment.omitted,
        ":imported_points": assignment.imported_points,
        ":term": assignment.term,
        ":added_on": day_text(assignment.added_on),
        ":replaced_by": assignment.replaced_by,
        ":only_percents": assignment.only_percents,
    };
    run(db, sql, values)
}

pub fn remove(db: &Connection, assignment: AssignmentId) -> Result<()> {
    run(db, "DELETE FROM assignment WHERE id = ?", [assignment])
}

/// The newest last.
pub fn aliases(db: &Connection, course: CourseId) -> Result<Vec<AssignmentAlias>> {
    let sql = "SELECT id, system, system_id, alias.title, heading
               FROM assignment JOIN assignment_alias alias ON assignment_id = id
               WHERE course_id = ? ORDER BY change_id, id";
    store::rows(db, sql, [course], |row| {
        Ok(AssignmentAlias {
            assignment: row.get(0)?,
            system: row.get(1)?,
            system_id: row.get(2)?,
            title: row.get(3)?,
            heading: row.get(4)?,
        })
    })
}

pub fn add_alias(tx: &Tx<'_>, alias: &AssignmentAlias) -> Result<()> {
    let sql = "INSERT INTO assignment_alias (assignment_id, system, system_id, title, heading,
                                             change_id)
               VALUES (:assignment, :system, :system_id, :title, :heading, :change)
               ON CONFLICT DO UPDATE SET heading = excluded.heading";
    let values = named_params! {
        ":assignment": alias.assignment,
        ":system": alias.system,
        ":system_id": alias.system_id,
        ":title": alias.title,
        ":heading": alias.heading,
        ":change": tx.change_id(),
    };
    run(tx, sql, values)
}

pub fn remove_alias(db: &Connection, alias: &AssignmentAlias) -> Result<()> {
    let sql = "DELETE FROM assignment_alias
               WHERE (assignment_id, system, system_id, title) = (?, ?, ?, ?)";
    let values = params![alias.assignment, alias.system, alias.system_id, alias.title];
    run(db, sql, values)
}

/// For a merge: gives one assignment the rows about another, except where it has its own. The
/// scores themselves are left to the caller.
pub fn hand_over(db: &Connection, from: AssignmentId, to: AssignmentId) -> Result<()> {
    // Undo does not watch the history, so its rows are copied and not moved.
    let copy_exported = "
        INSERT OR IGNORE INTO exported_score_history (student_id, assignment_id, earned)
        SELECT student_id, ?2, earned FROM exported_score_history WHERE assignment_id = ?1";
    run(db, copy_exported, [from, to])?;

    let pass_on_replacing = "UPDATE assignment SET replaced_by = ?2
                             WHERE replaced_by = ?1 AND id <> ?2";
    run(db, pass_on_replacing, [from, to])?;

    for table in [
        "assignment_alias",
        "extension",
        "score_conflict",
        "repeated_score",
    ] {
        let sql =
            format!("UPDATE OR IGNORE {table} SET assignment_id = ?2 WHERE assignment_id = ?1");
        run(db, &sql, [from, to])?;
    }
    Ok(())
}
