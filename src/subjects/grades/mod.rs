//! The gradebook.
//!
//! ```text
//! a file -> formats -> Sheet -> import -> sql <- edit <- a command
//!                                          '-> Book -> rules -> a grade
//! ```
//!
//! Only raw scores and the policy are stored. Every penalty, curve, drop and total is worked out
//! afresh by `rules`, so none can go stale.

mod book;
pub mod commands;
mod edit;
mod explain;
mod find;
pub mod formats;
mod history;
mod import;
pub mod model;
mod rules;
mod sql;
mod wording;
mod write_back;
