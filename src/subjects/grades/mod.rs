//! The gradebook.
//!
//! ```text
//! a file -> formats -> Sheet -> import -> db <- edit <- a command
//!                                         '-> Book -> rules -> a grade
//! ```
//!
//! Only raw scores and the policy are stored. Every penalty, curve, drop and total is worked out afresh by `rules`, so
//! none can go stale.

pub mod book;
pub mod commands;
pub mod edit;
pub mod explain;
pub mod find;
pub mod formats;
pub mod history;
pub mod import;
pub mod model;
pub mod person;
pub mod rules;
pub mod sheet;
pub mod sql;
pub mod wording;
pub mod write_back;
