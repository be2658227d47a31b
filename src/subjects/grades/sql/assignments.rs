//! Assignments, and what files call them.

use rusqlite::{Connection, params};

use super::{insert, run};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{Assignment, Id};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Alias {
    pub assignment: Id,
    pub system: String,
    pub system_id: String,
    pub title: String,
    pub heading: String,
}

pub fn all(db: &Connection, course: Id) -> Result<Vec<Assignment>> {
    let sql = "SELECT id, title, points, points_assumed, category_id, due, never_drop, extra_credit, omitted,
               imported_points FROM assignment WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], |row| {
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
        })
    })
}

pub fn add(tx: &Tx<'_>, course: Id, new: Assignment) -> Result<Assignment> {
    let values = params![
        course,
        new.title,
        new.points,
        new.points_assumed,
        new.category,
        new.due,
        new.never_drop,
        new.extra_credit,
        new.omitted,
        new.imported_points,
        tx.change_id()
    ];
    let id = insert(
        tx,
        "INSERT INTO assignment VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        values,
    )?;
    Ok(Assignment { id, ..new })
}

pub fn update(db: &Connection, it: &Assignment) -> Result<()> {
    let sql =
        "UPDATE assignment SET title = ?, points = ?, points_assumed = ?, category_id = ?, due = ?, never_drop = ?,
               extra_credit = ?, omitted = ?, imported_points = ? WHERE id = ?";
    let values = params![
        it.title,
        it.points,
        it.points_assumed,
        it.category,
        it.due,
        it.never_drop,
        it.extra_credit,
        it.omitted,
        it.imported_points,
        it.id
    ];
    run(db, sql, values).map(drop)
}

pub fn remove(db: &Connection, assignment: Id) -> Result<()> {
    run(db, "DELETE FROM assignment WHERE id = ?", [assignment]).map(drop)
}

/// The newest last.
pub fn aliases(db: &Connection, course: Id) -> Result<Vec<Alias>> {
    let sql = "SELECT id, system, system_id, alias.title, heading FROM assignment
               JOIN assignment_alias alias ON assignment_id = id WHERE course_id = ? ORDER BY change_id, id";
    store::rows(db, sql, [course], |row| {
        let (assignment, system, system_id) = (row.get(0)?, row.get(1)?, row.get(2)?);
        Ok(Alias {
            assignment,
            system,
            system_id,
            title: row.get(3)?,
            heading: row.get(4)?,
        })
    })
}

pub fn add_alias(tx: &Tx<'_>, alias: &Alias) -> Result<()> {
    let sql = "INSERT INTO assignment_alias VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET heading = excluded.heading";
    run(
        tx,
        sql,
        params![
            alias.assignment,
            alias.system,
            alias.system_id,
            alias.title,
            alias.heading,
            tx.change_id()
        ],
    )
    .map(drop)
}

pub fn remove_alias(db: &Connection, alias: &Alias) -> Result<()> {
    let sql = "DELETE FROM assignment_alias WHERE (assignment_id, system, system_id, title) = (?, ?, ?, ?)";
    run(
        db,
        sql,
        params![alias.assignment, alias.system, alias.system_id, alias.title],
    )
    .map(drop)
}

/// Gives one assignment another's aliases and extensions, except where it has its own.
pub fn hand_over(db: &Connection, from: Id, to: Id) -> Result<()> {
    let exported = "INSERT OR IGNORE INTO exported_score_history
                    SELECT student_id, ?, earned FROM exported_score_history WHERE assignment_id = ?";
    run(db, exported, [to, from])?;
    for table in [
        "assignment_alias",
        "extension",
        "score_conflict",
        "repeated_score",
    ] {
        run(
            db,
            &format!("UPDATE OR IGNORE {table} SET assignment_id = ? WHERE assignment_id = ?"),
            [to, from],
        )?;
    }
    Ok(())
}
