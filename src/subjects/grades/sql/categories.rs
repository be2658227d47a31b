//! Categories of assignments.

use rusqlite::{Connection, Row, named_params};

use super::statement::{insert, run};
use super::values::read_late;
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{Category, CategoryId, CourseId, Within};

fn read_category(row: &Row<'_>) -> rusqlite::Result<Category> {
    let counts_equally = row.get(6)?;
    Ok(Category {
        id: row.get(0)?,
        name: row.get(1)?,
        weight: row.get(2)?,
        pattern: row.get(3)?,
        drop_lowest: row.get(4)?,
        drop_highest: row.get(5)?,
        within: if counts_equally {
            Within::Equal
        } else {
            Within::Points
        },
        late: read_late(row, 7)?,
    })
}

pub fn all(db: &Connection, course: CourseId) -> Result<Vec<Category>> {
    let sql = "SELECT id, name, weight, pattern, drop_lowest, drop_highest, counts_equally,
                      late_percent, late_unit, late_grace, late_floor
               FROM category WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], read_category)
}

pub fn add(tx: &Tx<'_>, course: CourseId, new: Category) -> Result<Category> {
    let sql = "INSERT INTO category (course_id, name, weight, pattern, drop_lowest, drop_highest,
                                     counts_equally, added_by, late_percent, late_unit,
                                     late_grace, late_floor)
               VALUES (:course, :name, :weight, :pattern, :drop_lowest, :drop_highest,
                       :counts_equally, :change, :late_percent, :late_unit,
                       :late_grace, :late_floor)";
    let values = named_params! {
        ":course": course,
        ":name": new.name,
        ":weight": new.weight,
        ":pattern": new.pattern,
        ":drop_lowest": new.drop_lowest,
        ":drop_highest": new.drop_highest,
        ":counts_equally": new.within == Within::Equal,
        ":late_percent": new.late.map(|late| late.percent),
        ":late_unit": new.late.map(|late| late.unit_seconds),
        ":late_grace": new.late.map(|late| late.grace_seconds),
        ":late_floor": new.late.map(|late| late.floor),
        ":change": tx.change_id(),
    };
    let id = insert(tx, sql, values)?;
    Ok(Category { id, ..new })
}

pub fn update(db: &Connection, category: &Category) -> Result<()> {
    let sql = "UPDATE category
               SET name = :name, weight = :weight, pattern = :pattern, drop_lowest = :drop_lowest,
                   drop_highest = :drop_highest, counts_equally = :counts_equally,
                   late_percent = :late_percent, late_unit = :late_unit, late_grace = :late_grace,
                   late_floor = :late_floor
               WHERE id = :id";
    let values = named_params! {
        ":id": category.id,
        ":name": category.name,
        ":weight": category.weight,
        ":pattern": category.pattern,
        ":drop_lowest": category.drop_lowest,
        ":drop_highest": category.drop_highest,
        ":counts_equally": category.within == Within::Equal,
        ":late_percent": category.late.map(|late| late.percent),
        ":late_unit": category.late.map(|late| late.unit_seconds),
        ":late_grace": category.late.map(|late| late.grace_seconds),
        ":late_floor": category.late.map(|late| late.floor),
    };
    run(db, sql, values)
}

pub fn remove(db: &Connection, category: CategoryId) -> Result<()> {
    run(db, "DELETE FROM category WHERE id = ?", [category])
}
