//! The SQLite file: opening, migrating, reading, changing, undoing and backing up. It knows no
//! subject.
//!
//! No transaction outlives the closure given to [`Store::read`] or [`Store::transact`], so a prompt
//! or a slow pager never holds a lock.

mod backup;
mod bulk;
mod capture;
mod check;
mod condition;
mod connection;
mod copy;
mod edits;
mod faults;
mod header;
mod lineage;
mod log;
mod migrate;
mod open;
mod query;
mod query_errors;
mod query_functions;
mod query_views;
mod replay;
mod schema;
mod select;
mod transact;
mod transplant;
mod undo;
mod watch;

#[cfg(test)]
mod tests;

pub use backup::{Backup, BackupSetting, DailyBackup, Shelf, restore};
pub use check::{CheckResult, check_soundness};
pub use condition::{Condition, is_a_database, of as condition_of};
pub use connection::IN_MEMORY;
pub use copy::ExistingFile;
pub use lineage::{SharedPast, shared_past};
pub use log::{
    ChangeId, FileRole, LogEntry, change, changes, files, latest_change, note_file, reversal_of,
    visit_changes, was_imported,
};
pub use open::Store;
pub use query::AnswerPart;
pub use query_views::ComputedView;
pub use schema::{Relation, relations};
pub use select::{column, rows};
pub use transact::{Change, Tx};
pub use transplant::Transplant;
pub use undo::{Direction, UndoStep, count_steps, next_step};
