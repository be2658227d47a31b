//! Bringing a database from an earlier release up to the current format.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::{backup, capture, check, column, log, undo};
use crate::base::error::{Error, Result};

/// The SQL that takes format 1 to 2, then 2 to 3, and so on.
const STEPS: &[&str] = &[];

pub(super) const CURRENT_FORMAT: i64 = STEPS.len() as i64 + 1;

pub(super) fn format_of(db: &Connection) -> Result<i64> {
    Ok(db.query_row("PRAGMA user_version", [], |row| row.get(0))?)
}

/// The steps that a database still needs, or why it cannot be used.
fn pending<'a>(db: &Connection, steps: &'a [&'a str]) -> Result<&'a [&'a str]> {
    let format = format_of(db)?;
    if format < 1 {
        return Err(super::open::not_ours());
    }
    usize::try_from(format - 1)
        .ok()
        .and_then(|done| steps.get(done..))
        .ok_or_else(|| {
            Error::new(format!(
                "a newer homeroom wrote this database (format {format}), so it was left alone"
            ))
            .hint("install the newer homeroom")
        })
}

pub(super) fn refuse_newer(db: &Connection) -> Result<()> {
    pending(db, STEPS).map(|_| ())
}

pub(super) fn to_current(connection: &mut Connection, path: &Path) -> Result<()> {
    upgrade(connection, path, STEPS)
}

pub(super) fn upgrade(connection: &mut Connection, path: &Path, steps: &[&str]) -> Result<()> {
    if pending(connection, steps)?.is_empty() {
        return Ok(());
    }
    let kept = backup::keep_beside(
        connection,
        path,
        &format!("format-{}", format_of(connection)?),
    )?;
    // Before BEGIN, or it does nothing and rebuilding a table cascades its children away.
    connection.pragma_update(None, "foreign_keys", false)?;
    let outcome = run_steps(connection, steps, &kept);
    connection.pragma_update(None, "foreign_keys", true)?;
    outcome.map_err(|error| error.within("the upgrade failed and the database is as it was"))
}

fn run_steps(connection: &mut Connection, steps: &[&str], kept: &Path) -> Result<()> {
    let tx = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Undo data describes the old tables.
    undo::forget_all(&tx)?;
    let before = row_counts(&tx)?;
    for step in pending(&tx, steps)? {
        tx.execute_batch(step)?;
    }
    let after = row_counts(&tx)?;
    for (table, rows) in before {
        if !after
            .iter()
            .any(|(name, now)| *name == table && *now >= rows)
        {
            return Err(Error::new(format!("it would have lost rows of {table}")));
        }
    }
    if let Some(fault) = check::dangling_references(&tx)?.into_iter().next() {
        return Err(Error::new(fault));
    }
    log::note_file(&tx, kept, log::FileRole::Backup)?;
    tx.pragma_update(None, "user_version", steps.len() as i64 + 1)?;
    Ok(tx.commit()?)
}

fn row_counts(db: &Connection) -> Result<Vec<(String, i64)>> {
    let count = |table: String| {
        let rows = db.query_row(
            &format!("SELECT count(*) FROM {}", capture::quote(&table)),
            [],
            |row| row.get(0),
        )?;
        Ok((table, rows))
    };
    column(db, capture::TABLE_NAMES, [])?
        .into_iter()
        .map(count)
        .collect()
}
