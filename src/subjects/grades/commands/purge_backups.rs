//! Erasing a purged student from the daily backups, which the user never asked to have made.

use std::path::PathBuf;

use crate::base::error::{ErrorKind, Result};
use crate::base::interrupt::Shield;
use crate::base::names::counted;
use crate::cli::Session;
use crate::store::{Backup, DailyBackup};
use crate::subjects::grades::edit::purge::{self, StudentTraces};

/// Once the student is gone from the database, nothing is left by which to find them in a backup.
pub fn refuse_if_out_of_reach(session: &mut Session) -> Result<()> {
    let Some(shelf) = session.chosen_shelf()? else {
        return Ok(());
    };
    shelf.check_in_reach().map_err(|error| {
        let error = error.within("the daily backups cannot be reached to erase them there too");
        error.hint("plug that disk in, or give them up with `backups move`")
    })
}

/// Returns the backups that no longer hold the student. One that cannot be rewritten is deleted.
pub fn scrub(session: &mut Session, traces: &StudentTraces) -> Result<Vec<PathBuf>> {
    let _shield = Shield::raise();
    let Some(shelf) = session.chosen_shelf()? else {
        return Ok(Vec::new());
    };
    if let Err(error) = shelf.delete_drafts() {
        session.warn(format!("an unfinished backup may still hold them: {error}"));
    }

    let mut scrubbed = Vec::new();
    for backup in shelf.backups() {
        let Err(error) = rewrite(session, &backup, traces) else {
            scrubbed.push(backup.file);
            continue;
        };
        if error.kind() != ErrorKind::Cancelled && backup.delete().is_ok() {
            session.warn(format!("{error}; it was deleted instead"));
        } else {
            session.warn(format!("{} still holds them", backup.file.display()));
        }
    }
    if !scrubbed.is_empty() {
        let backups = counted(scrubbed.len(), "daily backup");
        session.tell(format!("Erased them from {backups} too."));
    }
    Ok(scrubbed)
}

fn rewrite(session: &mut Session, daily: &DailyBackup, traces: &StudentTraces) -> Result<()> {
    let backup = Backup::load(&daily.file)?;
    let traces = session.read(|db| purge::identify_in_backup(db, backup.db(), traces))?;
    let rewritten = backup.rewrite(|tx| purge::erase(tx, &traces));
    rewritten.map_err(|error| error.in_file(daily.file.display()))
}
