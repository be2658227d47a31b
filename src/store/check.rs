//! Whether the file is sound, as far as can be told without knowing the subjects.

use rusqlite::Connection;

use super::{capture, column, edits, rows};
use crate::base::error::Result;
use crate::base::names::counted;

/// Each check's name, with the faults that it found.
pub fn soundness(db: &Connection) -> Result<Vec<(&'static str, Vec<String>)>> {
    Ok(vec![
        ("file", integrity(db)?),
        ("references", dangling_references(db)?),
        ("undo", unreadable_steps(db)?),
    ])
}

pub(super) fn integrity(db: &Connection) -> Result<Vec<String>> {
    let mut faults: Vec<String> = column(db, "PRAGMA main.integrity_check(20)", [])?;
    faults.retain(|line| line != "ok");
    Ok(faults)
}

pub(super) fn dangling_references(db: &Connection) -> Result<Vec<String>> {
    rows(
        db,
        "SELECT \"table\", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2",
        [],
        |row| {
            let (child, parent, count): (String, String, i64) =
                (row.get(0)?, row.get(1)?, row.get(2)?);
            Ok(format!(
                "{child} has {} whose {parent} is missing",
                counted(count, "row")
            ))
        },
    )
}

/// The first table with a dangling reference from or to one of the touched tables.
pub(super) fn first_dangling_near(db: &Connection, touched: &[String]) -> Result<Option<String>> {
    for table in column::<String>(db, capture::TABLE_NAMES, [])? {
        let parents: Vec<String> = column(
            db,
            "SELECT \"table\" FROM pragma_foreign_key_list(?)",
            [&table],
        )?;
        let is_near =
            touched.contains(&table) || parents.iter().any(|parent| touched.contains(parent));
        if is_near
            && db
                .prepare("SELECT 1 FROM pragma_foreign_key_check(?)")?
                .exists([&table])?
        {
            return Ok(Some(table));
        }
    }
    Ok(None)
}

fn unreadable_steps(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT description, edits FROM undo_chunk JOIN undo_step ON undo_step.id = step_id";
    let verdicts = rows(db, sql, [], |row| {
        let readable = edits::unpack(row.get_ref(1)?.as_blob()?)
            .is_ok_and(|bytes| edits::decode(&bytes).is_some());
        let description: String = row.get(0)?;
        Ok((!readable).then(|| format!("the undo record of \"{description}\" is damaged")))
    })?;
    Ok(verdicts.into_iter().flatten().collect())
}
