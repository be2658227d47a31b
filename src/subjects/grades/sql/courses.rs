//! Courses and their policies: late work, letters, categories and curves.

use rusqlite::{Connection, params};

use super::{insert, run};
use crate::base::error::Result;
use crate::store::{self, Tx};
use crate::subjects::grades::model::{
    Amount, Category, Course, Curve, CurveKind, Id, LatePolicy, Within,
};
use crate::subjects::grades::rules::Scale;

pub fn all(db: &Connection) -> Result<Vec<Course>> {
    let sql = "SELECT id, name, late_percent, late_unit, late_grace, late_floor, slip_days FROM course ORDER BY id";
    store::rows(db, sql, [], |row| {
        let late = LatePolicy {
            percent: row.get(2)?,
            unit_seconds: row.get(3)?,
            grace_seconds: row.get(4)?,
            floor: row.get(5)?,
            slip_days: row.get(6)?,
        };
        Ok(Course {
            id: row.get(0)?,
            name: row.get(1)?,
            late,
        })
    })
}

pub fn in_use(db: &Connection) -> Result<Option<Id>> {
    Ok(store::column(db, "SELECT id FROM course WHERE in_use", [])?.pop())
}

pub fn put_in_use(db: &Connection, course: Id) -> Result<()> {
    run(db, "UPDATE course SET in_use = (id = ?)", [course]).map(drop)
}

/// The first course becomes the one in use.
pub fn add(db: &Connection, name: &str) -> Result<Course> {
    let id = insert(
        db,
        "INSERT INTO course (name, in_use) VALUES (?, NOT EXISTS (SELECT 1 FROM course))",
        [name],
    )?;
    Ok(Course {
        id,
        name: name.to_owned(),
        late: LatePolicy::default(),
    })
}

pub fn update(db: &Connection, Course { id, name, late }: &Course) -> Result<()> {
    let sql =
        "UPDATE course SET name = ?, late_percent = ?, late_unit = ?, late_grace = ?, late_floor = ?, slip_days = ?
               WHERE id = ?";
    run(
        db,
        sql,
        params![
            name,
            late.percent,
            late.unit_seconds,
            late.grace_seconds,
            late.floor,
            late.slip_days,
            id
        ],
    )
    .map(drop)
}

/// Removes the students and assignments, and leaves the policy.
pub fn empty(db: &Connection, course: Id) -> Result<()> {
    // Students first: their scores go by key, whereas each assignment's would take a scan.
    for table in ["student", "assignment", "grade_import"] {
        run(
            db,
            &format!("DELETE FROM {table} WHERE course_id = ?"),
            [course],
        )?;
    }
    Ok(())
}

pub fn remove(db: &Connection, course: Id) -> Result<()> {
    empty(db, course)?;
    run(db, "DELETE FROM course WHERE id = ?", [course]).map(drop)
}

/// How many enrolled students and how many assignments it has.
pub fn size(db: &Connection, course: Id) -> Result<(u32, u32)> {
    let sql = "SELECT (SELECT count(*) FROM student WHERE course_id = ?1 AND NOT withdrawn),
                      (SELECT count(*) FROM assignment WHERE course_id = ?1)";
    Ok(db.query_row(sql, [course], |row| Ok((row.get(0)?, row.get(1)?)))?)
}

pub fn scale(db: &Connection, course: Id) -> Result<Scale> {
    let sql = "SELECT letter, lowest FROM grade_letter WHERE course_id = ?";
    let steps = store::rows(db, sql, [course], |row| Ok((row.get(0)?, row.get(1)?)))?;
    if steps.is_empty() {
        Ok(Scale::default())
    } else {
        Scale::new(steps)
    }
}

pub fn set_scale(db: &Connection, course: Id, new: &Scale) -> Result<()> {
    if scale(db, course).is_ok_and(|old| old == *new) {
        return Ok(());
    }
    run(db, "DELETE FROM grade_letter WHERE course_id = ?", [course])?;
    for (letter, lowest) in new.steps() {
        run(
            db,
            "INSERT INTO grade_letter VALUES (?, ?, ?)",
            params![course, lowest, letter],
        )?;
    }
    Ok(())
}

pub fn categories(db: &Connection, course: Id) -> Result<Vec<Category>> {
    let sql =
        "SELECT id, name, weight, pattern, drop_lowest, drop_highest, counts_equally FROM category
               WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], |row| {
        Ok(Category {
            id: row.get(0)?,
            name: row.get(1)?,
            weight: row.get(2)?,
            pattern: row.get(3)?,
            drop_lowest: row.get(4)?,
            drop_highest: row.get(5)?,
            within: if row.get(6)? {
                Within::Equal
            } else {
                Within::Points
            },
        })
    })
}

pub fn add_category(tx: &Tx<'_>, course: Id, new: Category) -> Result<Category> {
    let Category {
        name,
        weight,
        pattern,
        drop_lowest,
        drop_highest,
        within,
        ..
    } = &new;
    let values = params![
        course,
        name,
        weight,
        pattern,
        drop_lowest,
        drop_highest,
        *within == Within::Equal,
        tx.change_id()
    ];
    Ok(Category {
        id: insert(
            tx,
            "INSERT INTO category VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            values,
        )?,
        ..new
    })
}

pub fn update_category(db: &Connection, category: &Category) -> Result<()> {
    let Category {
        id,
        name,
        weight,
        pattern,
        drop_lowest,
        drop_highest,
        within,
    } = category;
    let sql =
        "UPDATE category SET name = ?, weight = ?, pattern = ?, drop_lowest = ?, drop_highest = ?,
               counts_equally = ? WHERE id = ?";
    run(
        db,
        sql,
        params![
            name,
            weight,
            pattern,
            drop_lowest,
            drop_highest,
            *within == Within::Equal,
            id
        ],
    )
    .map(drop)
}

pub fn remove_category(db: &Connection, category: Id) -> Result<()> {
    run(db, "DELETE FROM category WHERE id = ?", [category]).map(drop)
}

pub fn curves(db: &Connection, course: Id) -> Result<Vec<Curve>> {
    let sql = "SELECT id, assignment_id, kind, amount, in_percent FROM curve WHERE course_id = ? ORDER BY id";
    store::rows(db, sql, [course], |row| {
        let kind = match row.get_ref(2)?.as_str()? {
            "mean" => CurveKind::Mean,
            "top" => CurveKind::Top,
            _ => CurveKind::Add,
        };
        let amount = if row.get(4)? {
            Amount::Percent(row.get(3)?)
        } else {
            Amount::Points(row.get(3)?)
        };
        Ok(Curve {
            id: row.get(0)?,
            assignment: row.get(1)?,
            kind,
            amount,
        })
    })
}

pub fn add_curve(db: &Connection, course: Id, curve: Curve) -> Result<()> {
    let (Amount::Points(amount) | Amount::Percent(amount)) = curve.amount;
    let values = params![
        course,
        curve.assignment,
        curve.kind.word(),
        amount,
        curve.amount == Amount::Percent(amount)
    ];
    run(db, "INSERT INTO curve VALUES (NULL, ?, ?, ?, ?, ?)", values).map(drop)
}

pub fn remove_curve(db: &Connection, curve: Id) -> Result<()> {
    run(db, "DELETE FROM curve WHERE id = ?", [curve]).map(drop)
}
