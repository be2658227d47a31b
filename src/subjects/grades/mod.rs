//! The gradebook.
//!
//! ```text
//! a file -> formats -> Sheet -> import -> sql <- edit <- a command
//!                                          '-> Book -> rules -> a grade
//! ```
//!
//! Only raw scores, the policy and the grades of closed terms are stored. Every penalty, curve, drop
//! and total is worked out afresh by `rules`, so none can go stale.

mod book;
mod card;
pub mod class_list;
pub mod commands;
mod computed;
mod demo;
mod edit;
mod explain;
mod find;
pub mod formats;
mod guide;
mod history;
mod import;
pub mod model;
mod people;
mod rules;
mod sql;
mod syllabus;
mod wording;
mod write_back;
