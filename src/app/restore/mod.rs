//! `restore`: of the whole database, or of one course.

mod command;
mod preview;

pub use command::{RestoreArgs, run};
