//! Whether the file is sound, as far as can be told without knowing the subjects.

use rusqlite::Connection;

use super::select::{column, rows};
use super::{edits, schema};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::names::{self, counted};

const MOST_INTEGRITY_FAULTS: usize = 20;

/// What one check found.
pub struct CheckResult {
    pub name: &'static str,
    pub faults: Vec<String>,
}

impl CheckResult {
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
    }
}

pub fn check_soundness(db: &Connection) -> Result<Vec<CheckResult>> {
    Ok(vec![
        CheckResult {
            name: "file",
            faults: integrity_faults(db)?,
        },
        CheckResult {
            name: "references",
            faults: dangling_references(db)?,
        },
        CheckResult {
            name: "undo",
            faults: damaged_undo_records(db)?,
        },
    ])
}

/// Some damage stops the check itself, and that is a fault like any other.
pub(super) fn first_integrity_fault(db: &Connection) -> Result<Option<String>> {
    let faults = integrity_faults(db);
    // A check that Ctrl-C cut short says nothing about the file.
    interrupt::check()?;
    match faults {
        Ok(faults) => Ok(faults.first().map(|fault| names::tidy(fault))),
        Err(error) => Ok(Some(error.cause().to_owned())),
    }
}

pub(super) fn integrity_faults(db: &Connection) -> Result<Vec<String>> {
    let sql = format!("PRAGMA main.integrity_check({MOST_INTEGRITY_FAULTS})");
    let mut faults: Vec<String> = column(db, &sql, [])?;
    faults.retain(|line| line != "ok");
    Ok(faults)
}

pub(super) fn dangling_references(db: &Connection) -> Result<Vec<String>> {
    let sql = r#"SELECT "table", parent, count(*) FROM pragma_foreign_key_check
                 GROUP BY "table", parent"#;
    rows(db, sql, [], |row| {
        let child: String = row.get(0)?;
        let parent: String = row.get(1)?;
        let count: i64 = row.get(2)?;
        let orphans = counted(count, "row");
        Ok(format!("{child} has {orphans} whose {parent} is missing"))
    })
}

/// The first table with a dangling reference, among the edited tables and those that refer to them.
pub(super) fn table_left_dangling(db: &Connection, edited: &[String]) -> Result<Option<String>> {
    for table in schema::table_names(db)? {
        let is_affected = edited.contains(&table) || refers_to_any(db, &table, edited)?;
        if is_affected && has_dangling_reference(db, &table)? {
            return Ok(Some(table));
        }
    }
    Ok(None)
}

fn refers_to_any(db: &Connection, table: &str, others: &[String]) -> Result<bool> {
    let sql = r#"SELECT "table" FROM pragma_foreign_key_list(?)"#;
    let parents: Vec<String> = column(db, sql, [table])?;
    Ok(parents.iter().any(|parent| others.contains(parent)))
}

fn has_dangling_reference(db: &Connection, table: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM pragma_foreign_key_check(?)";
    Ok(db.prepare(sql)?.exists([table])?)
}

fn damaged_undo_records(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT description, edits FROM undo_chunk JOIN undo_step ON undo_step.id = step_id";
    let mut statement = db.prepare(sql)?;
    let mut chunks = statement.query([])?;

    let mut faults = Vec::new();
    while let Some(row) = chunks.next()? {
        let chunk: Vec<u8> = row.get("edits")?;
        if !is_readable(&chunk) {
            let description: String = row.get("description")?;
            faults.push(format!("the undo record of \"{description}\" is damaged"));
        }
    }
    Ok(faults)
}

fn is_readable(chunk: &[u8]) -> bool {
    match edits::decompress(chunk) {
        Ok(decompressed) => edits::decode(&decompressed).is_ok(),
        Err(_) => false,
    }
}
