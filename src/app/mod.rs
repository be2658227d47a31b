//! The program as a whole: the grammar, the list of subjects, the commands that span them all, and
//! the shell.

mod backups;
mod credits;
mod database;
mod demo;
mod execute;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grammar;
mod help;
mod import;
mod log;
mod restore;
pub mod shell;
mod sql;
mod subjects;
mod undo;
mod usage;
