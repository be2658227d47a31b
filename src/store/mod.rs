//! The SQLite file: opening, migrating, reading, changing, undoing and backing up. It knows no
//! subject.
//!
//! No transaction outlives the closure given to [`Store::read`] or [`Store::transact`], so a prompt
//! or a slow pager never holds a lock.

mod backup;
mod bulk;
mod capture;
mod check;
mod connection;
mod copy;
mod edits;
mod faults;
mod header;
mod log;
mod migrate;
mod open;
mod query;
mod query_errors;
mod replay;
mod schema;
mod select;
mod transact;
mod undo;

#[cfg(test)]
mod tests;

pub use backup::restore;
pub use check::{CheckResult, check_soundness};
pub use connection::IN_MEMORY;
pub use copy::ExistingFile;
pub use log::{
    ChangeId, FileRole, LogEntry, change, changes, files, note_file, reversal_of, visit_changes,
    was_imported,
};
pub use open::Store;
pub use schema::{Relation, relations};
pub use select::{column, rows};
pub use transact::{Change, Tx};
pub use undo::{Direction, UndoStep, count_steps, next_step};
