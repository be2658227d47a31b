//! The one way to change the database: a transaction with its log entry and its undo step.

use std::ops::Deref;

use rusqlite::{Connection, TransactionBehavior};

use super::capture::Capture;
use super::edits::Recorder;
use super::log::{self, Action};
use super::{Store, migrate, undo};
use crate::base::error::Result;
use crate::base::interrupt::{self, Shield};

/// Who is asking for a change, and how it should be kept.
#[derive(Debug, Clone, Default)]
pub struct Change {
    /// The command as it was typed.
    pub command: String,
    /// The window that it came from, if that stays open.
    pub window: Option<String>,
    /// Consecutive changes of one series are one undo step.
    pub series: Option<String>,
    /// Do everything, then keep nothing.
    pub dry_run: bool,
}

/// An open write. Any failed statement must end it: carrying on, or rolling back to a savepoint, would leave rows in
/// the undo step that are not in the database.
pub struct Tx<'a> {
    pub(super) db: &'a Connection,
    pub(super) capture: &'a Capture,
    change_id: i64,
    description: String,
    lasting: Lasting,
}

#[derive(PartialEq, Eq)]
enum Lasting {
    Undoable,
    ForGood,
}

impl Deref for Tx<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.db
    }
}

impl Tx<'_> {
    /// This change's number in the log.
    pub fn change_id(&self) -> i64 {
        self.change_id
    }

    /// Rewords the log entry, once the work knows better what it did.
    pub fn describe(&mut self, description: impl Into<String>) {
        self.description = description.into();
    }

    /// Makes this change final: undo and redo are cleared, and the log keeps its description but not its command.
    /// What it deletes is overwritten in the file.
    pub fn make_final(&mut self) -> Result<()> {
        self.lasting = Lasting::ForGood;
        Ok(self.db.pragma_update(None, "secure_delete", true)?)
    }
}

impl Store {
    /// Runs `work` whole or not at all. If it changes no row that undo watches, nothing is kept, not even a log entry.
    pub fn transact<T>(
        &mut self,
        description: &str,
        change: &Change,
        work: impl FnOnce(&mut Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        let _shield = Shield::raise();
        let capture = self.ready_to_write()?;
        let db = begin(&mut self.connection)?;
        let change_id = log::open_change(&db, Action::Do, description, &change.command)?;
        *capture.recorder() = Some(Recorder::default());
        let description = description.to_owned();
        let mut tx = Tx {
            db: &db,
            capture: &capture,
            change_id,
            description,
            lasting: Lasting::Undoable,
        };
        let outcome = work(&mut tx);
        let recorder = capture.recorder().take();
        let outcome = outcome?;
        let chunks = recorder.unwrap_or_default().finish()?;
        if change.dry_run || (chunks.is_empty() && tx.lasting == Lasting::Undoable) {
            return Ok(outcome);
        }
        match tx.lasting {
            Lasting::Undoable => {
                log::reword(&db, change_id, &tx.description, &change.command)?;
                undo::push_step(&db, &tx.description, change, &chunks)?;
            }
            Lasting::ForGood => {
                log::reword(&db, change_id, &tx.description, "")?;
                undo::forget_all(&db)?;
            }
        }
        commit(db)?;
        Ok(outcome)
    }

    /// Writes to permanent tables only, with no log entry and no undo step: a note of a file, say.
    pub fn annotate<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let _shield = Shield::raise();
        self.ready_to_write()?;
        let db = begin(&mut self.connection)?;
        let outcome = work(&db)?;
        db.commit()?;
        Ok(outcome)
    }

    /// Rebuilds the file, so that nothing deleted lingers in it.
    pub fn vacuum(&mut self) -> Result<()> {
        Ok(self.connection.execute_batch("VACUUM")?)
    }

    pub(super) fn ready_to_write(&mut self) -> Result<Capture> {
        match &self.capture {
            Some(capture) => Ok(capture.clone()),
            None => Ok(self
                .capture
                .insert(Capture::install(&self.connection)?)
                .clone()),
        }
    }
}

/// IMMEDIATE, because SQLite doesn't wait for a rival when a reader turns into a writer.
pub(super) fn begin(connection: &mut Connection) -> Result<rusqlite::Transaction<'_>> {
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // A newer homeroom may have upgraded the file while this one waited at its prompt.
    migrate::refuse_newer(&db)?;
    Ok(db)
}

pub(super) fn commit(db: rusqlite::Transaction<'_>) -> Result<()> {
    log::close_change(&db)?;
    interrupt::check()?;
    Ok(db.commit()?)
}
