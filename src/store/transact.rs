//! How a command changes the database: a transaction with its log entry and its undo step.
//!
//! [`Store::annotate`] and [`Store::vacuum`] write with neither. The store's other writes are undo
//! and redo themselves, a restore, and making or upgrading the file.

use std::ops::Deref;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::capture::Capture;
use super::lineage::LogMark;
use super::log::{self, LogAction};
use super::undo::{self, NewStep};
use super::{ChangeId, Store, migrate};
use crate::base::error::Result;
use crate::base::interrupt::{self, Shield};

/// Recursive triggers make REPLACE report the rows that it removes. The cache is 32 MB.
const WRITING_SETTINGS: &str = "
    PRAGMA synchronous = EXTRA;
    PRAGMA foreign_keys = ON;
    PRAGMA recursive_triggers = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -32000;";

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

/// An open write. Any failed statement must end it: carrying on, or rolling back to a savepoint,
/// would leave rows in the undo step that are not in the database.
pub struct Tx<'a> {
    pub(super) db: &'a Connection,
    pub(super) capture: &'a Capture,
    change_id: ChangeId,
    description: String,
    finality: Finality,
}

enum Finality {
    Undoable,
    Final,
}

impl Deref for Tx<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.db
    }
}

impl Tx<'_> {
    /// This change's number in the log.
    pub fn change_id(&self) -> ChangeId {
        self.change_id
    }

    /// Rewords the log entry, once the work knows better what it did.
    pub fn describe(&mut self, description: impl Into<String>) {
        self.description = description.into();
    }

    /// Makes this change final: undo and redo are cleared, and the log keeps its description but
    /// not its command. What it deletes is overwritten in the file.
    pub fn make_final(&mut self) -> Result<()> {
        self.finality = Finality::Final;
        Ok(self.db.pragma_update(None, "secure_delete", true)?)
    }
}

impl Store {
    /// Runs `work` whole or not at all. If it changes no row that undo watches, and is not final,
    /// nothing is kept, not even a log entry.
    pub fn transact<T>(
        &mut self,
        description: &str,
        change: &Change,
        work: impl FnOnce(&mut Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        let _shield = Shield::raise();
        self.prepare_to_write()?;
        let capture = self.capture()?;
        let db = begin(&mut self.connection)?;
        self.watch.check_log(&db)?;
        let mut tx = Tx {
            db: &db,
            capture: &capture,
            change_id: log::open_change(&db, LogAction::Do, description, &change.command)?,
            description: description.to_owned(),
            finality: Finality::Undoable,
        };

        capture.start_recording();
        let outcome = work(&mut tx);
        let recorder = capture.stop_recording();
        let outcome = outcome?;
        let chunks = recorder.finish()?;

        // Returning before the commit rolls everything back.
        if change.dry_run {
            return Ok(outcome);
        }
        match tx.finality {
            Finality::Undoable if chunks.is_empty() => return Ok(outcome),
            Finality::Undoable => {
                log::reword(&db, tx.change_id, &tx.description, &change.command)?;
                let step = NewStep {
                    description: &tx.description,
                    series: change.series.as_deref(),
                    window: change.window.as_deref(),
                    chunks: &chunks,
                };
                undo::push_step(&db, &step)?;
            }
            Finality::Final => {
                log::reword(&db, tx.change_id, &tx.description, "")?;
                undo::forget_all(&db)?;
            }
        }
        self.watch.saw(commit(db)?);
        Ok(outcome)
    }

    /// Writes with no log entry and no undo step, so `work` may touch only permanent tables: to
    /// note a file, say.
    pub fn annotate<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let _shield = Shield::raise();
        self.prepare_to_write()?;
        let db = begin(&mut self.connection)?;
        self.watch.check_log(&db)?;
        let outcome = work(&db)?;
        db.commit()?;
        Ok(outcome)
    }

    /// Rebuilds the file, so that nothing deleted lingers in it.
    pub fn vacuum(&mut self) -> Result<()> {
        Ok(self.connection.execute_batch("VACUUM")?)
    }

    pub(super) fn prepare_to_write(&mut self) -> Result<()> {
        self.watch.check_file(&self.connection, &self.path)?;
        // Otherwise they are set already, and setting them again would empty the cache of statements.
        if self.capture.is_none() {
            self.connection.execute_batch(WRITING_SETTINGS)?;
        }
        Ok(())
    }

    /// Installed when it is first needed, since that is a third of a small command's time.
    fn capture(&mut self) -> Result<Capture> {
        if let Some(capture) = &self.capture {
            return Ok(capture.clone());
        }
        let capture = Capture::install(&self.connection)?;
        self.capture = Some(capture.clone());
        Ok(capture)
    }
}

pub(super) fn begin(connection: &mut Connection) -> Result<Transaction<'_>> {
    // IMMEDIATE, because SQLite does not wait for the lock when a reader turns into a writer.
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // A newer homeroom may have upgraded the file while this one waited at its prompt.
    migrate::refuse_newer(&db)?;
    Ok(db)
}

/// Ends a transaction in which [`log::open_change`] was called, unless Ctrl-C was pressed.
/// Returns that change.
pub(super) fn commit(db: Transaction<'_>) -> Result<Option<LogMark>> {
    log::close_change(&db)?;
    let change = LogMark::latest(&db)?;
    interrupt::check()?;
    db.commit()?;
    Ok(change)
}
