//! Holding a step to what it said that it would change.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, Row};

use super::steps::MigrationStep;
use crate::base::error::{Error, Result};
use crate::store::check;
use crate::store::schema::{self, TableSql, quote};

/// After an error the caller must roll back.
pub(super) fn run_and_verify(db: &Connection, steps: &[MigrationStep]) -> Result<()> {
    let mut before = summarise_tables(db)?;
    for step in steps {
        (step.run)(db)?;
        let after = summarise_tables(db)?;

        let tables: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
        for table in tables {
            verify_table(step, table, before.get(table), after.get(table))?;
        }
        before = after;
    }

    if let Some(fault) = check::dangling_references(db)?.first() {
        return Err(Error::new(fault));
    }
    compile_views_and_triggers(db)
}

fn verify_table(
    step: &MigrationStep,
    table: &str,
    before: Option<&TableSummary>,
    after: Option<&TableSummary>,
) -> Result<()> {
    if before == after {
        return Ok(());
    }
    let may_lose_rows = step.removes_from.contains(&table);
    if !may_lose_rows && !step.changes.contains(&table) {
        return Err(Error::new(format!(
            "it would have changed {table}, which it should leave alone"
        )));
    }

    let Some(before) = before else {
        return Ok(());
    };
    let loses_rows = match after {
        Some(after) => after.row_count < before.row_count,
        None => true,
    };
    if loses_rows && !may_lose_rows {
        return Err(Error::new(format!("it would have lost rows of {table}")));
    }

    // A new student would get a removed one's id, and with it their history.
    if let Some(after) = after
        && after.highest_id < before.highest_id
    {
        return Err(Error::new(format!(
            "it would have let the ids of {table} be used again"
        )));
    }
    Ok(())
}

/// Enough of a table to tell whether it changed. Its SQL is left out, because SQLite rewrites that
/// when a table to which it refers is renamed.
#[derive(PartialEq, Eq)]
struct TableSummary {
    columns: Vec<String>,
    indexes_and_triggers: BTreeSet<String>,
    highest_id: i64,
    row_count: u64,
    /// The sum of the rows' hashes, so that their order does not matter.
    checksum: u64,
}

fn summarise_tables(db: &Connection) -> Result<BTreeMap<String, TableSummary>> {
    let mut summaries = BTreeMap::new();
    for table in schema::table_names(db)? {
        let summary = summarise_table(db, &table)?;
        summaries.insert(table, summary);
    }
    Ok(summaries)
}

fn summarise_table(db: &Connection, table: &str) -> Result<TableSummary> {
    let mut objects = schema::indexes_of(db, table)?;
    objects.extend(schema::triggers_of(db, table)?);
    let mut summary = TableSummary {
        columns: schema::column_names(db, table)?,
        indexes_and_triggers: objects.into_iter().map(|object| object.name).collect(),
        highest_id: highest_id_given(db, table)?.unwrap_or(0),
        row_count: 0,
        checksum: 0,
    };

    let mut statement = db.prepare(&format!("SELECT * FROM {}", quote(table)))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let hash = hash_row(row, summary.columns.len())?;
        summary.checksum = summary.checksum.wrapping_add(hash);
        summary.row_count += 1;
    }
    Ok(summary)
}

fn hash_row(row: &Row<'_>, column_count: usize) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    for index in 0..column_count {
        let value = row.get_ref(index)?;
        std::mem::discriminant(&value).hash(&mut hasher);
        match value {
            ValueRef::Null => {}
            ValueRef::Integer(number) => number.hash(&mut hasher),
            ValueRef::Real(number) => number.to_bits().hash(&mut hasher),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes.hash(&mut hasher),
        }
    }
    Ok(hasher.finish())
}

/// The highest id that AUTOINCREMENT has ever given in a table, even to a row that is gone.
pub(super) fn highest_id_given(db: &Connection, table: &str) -> Result<Option<i64>> {
    let sql = "SELECT seq FROM sqlite_sequence WHERE name = ?";
    Ok(db.query_row(sql, [table], |row| row.get(0)).optional()?)
}

/// SQLite finds that a view or a trigger no longer fits its tables only when a statement uses it,
/// which would otherwise be long after the upgrade. The statements here are prepared and never run.
fn compile_views_and_triggers(db: &Connection) -> Result<()> {
    // Listing a view's columns compiles it.
    let relations = schema::relations(db)?;
    for table in relations.iter().filter(|relation| !relation.is_view) {
        let sql = TableSql::read(db, &table.name)?;
        db.prepare(&sql.insert("ABORT", 1))?;
        db.prepare(&sql.update())?;
        db.prepare(&sql.delete())?;
    }
    Ok(())
}
