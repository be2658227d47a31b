//! Bringing the dialog's file up to date with its course.
//!
//! The database is the record and the file is the user's own, so the file is changed only when that
//! is certainly safe. The new text is read back with the ordinary reader first, and must give every
//! score exactly.

mod comparison;
mod encoding;
mod kept_file;
mod revision;

pub use kept_file::KeptFile;
