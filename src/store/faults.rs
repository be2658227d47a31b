//! SQLite's failures in a teacher's words.

use rusqlite::ErrorCode;

use crate::base::error::{Error, ErrorKind};
use crate::base::interrupt;

pub(super) const BUSY: &str = "another program is keeping the database busy; nothing was changed";

pub(super) fn not_ours() -> Error {
    let cause = "this is not a homeroom database, so it was left alone";
    Error::of(ErrorKind::NotOurDatabase, cause).hint("name another file")
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::OperationInterrupted) => Self::cancelled(),
            // Ctrl-C ended the wait for a lock.
            Some(ErrorCode::DatabaseBusy) if interrupt::requested() => Self::cancelled(),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                Self::new(BUSY).hint("let it finish, or close it, and try again")
            }
            Some(ErrorCode::DiskFull) => Self::new("the disk is full; nothing was changed")
                .hint("free some space and try again"),
            Some(ErrorCode::SystemIoFailure) => {
                Self::new("the database could not be read or written; nothing was changed")
                    .hint("the disk may be full or unplugged: see to that and try again")
            }
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                Self::new("the database or its folder is read-only; nothing was changed")
                    .hint("allow writing to both, or work on a copy made with `backup FILE`")
            }
            Some(ErrorCode::CannotOpen) => {
                Self::new("the database, or the journal beside it, cannot be opened")
                    .hint("check that its folder exists and that you may write there")
            }
            Some(ErrorCode::DatabaseCorrupt) => {
                Self::of(ErrorKind::Damaged, "the database is damaged")
            }
            Some(ErrorCode::NotADatabase) => not_ours(),
            _ => Self::new(error.to_string()),
        }
    }
}
