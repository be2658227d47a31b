//! Running the steps that a database still needs: after a backup, and all or none of them.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::formats::{FIRST_FORMAT, UPGRADES};
use super::steps::Upgrade;
use super::verify;
use crate::base::error::{Error, Result};
use crate::store::connection::{is_in_memory, without_foreign_keys};
use crate::store::log::{self, FileRole};
use crate::store::{copy, faults, header, undo};

pub fn refuse_newer(db: &Connection) -> Result<()> {
    pending_upgrades(db, UPGRADES)?;
    Ok(())
}

pub fn to_current(connection: &mut Connection, path: &Path) -> Result<()> {
    upgrade(connection, path, UPGRADES)
}

pub(super) fn upgrade(
    connection: &mut Connection,
    path: &Path,
    upgrades: &[Upgrade<'_>],
) -> Result<()> {
    if pending_upgrades(connection, upgrades)?.is_empty() {
        return Ok(());
    }

    let mut safety_copy = None;
    if !is_in_memory(path) {
        let label = format!("format-{}", header::format(connection)?);
        safety_copy = Some(copy::copy_beside(connection, path, &label)?);
    }

    // With foreign keys on, rebuilding a table would delete the rows that refer to it.
    let outcome = without_foreign_keys(connection, |connection| {
        run_pending_upgrades(connection, upgrades, safety_copy.as_deref())
    });
    outcome.map_err(|error| error.within("the upgrade failed and the database is as it was"))
}

/// The upgrades that a database still needs, or why it cannot be used.
fn pending_upgrades<'a>(db: &Connection, upgrades: &'a [Upgrade<'a>]) -> Result<&'a [Upgrade<'a>]> {
    let format = header::format(db)?;
    let Ok(done) = usize::try_from(format - FIRST_FORMAT) else {
        return Err(faults::not_ours());
    };
    if done > upgrades.len() {
        return Err(Error::new(format!(
            "a newer homeroom wrote this database (format {format}), so it was left alone"
        ))
        .hint("install the newer homeroom"));
    }
    Ok(&upgrades[done..])
}

fn run_pending_upgrades(
    connection: &mut Connection,
    upgrades: &[Upgrade<'_>],
    safety_copy: Option<&Path>,
) -> Result<()> {
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;

    // Asked again under the lock, since another process may have upgraded the file meanwhile.
    for steps in pending_upgrades(&db, upgrades)? {
        // Undo records hold whole rows of the old tables.
        undo::forget_all(&db)?;
        verify::run_and_verify(&db, steps)?;
    }

    if let Some(path) = safety_copy {
        log::note_file(&db, path, FileRole::Backup)?;
    }
    header::set_format(&db, FIRST_FORMAT + upgrades.len() as i64)?;
    Ok(db.commit()?)
}
