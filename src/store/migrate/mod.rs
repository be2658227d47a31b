//! Bringing a database from an earlier release up to the current format.
//!
//! `steps.rs` lists the steps and says how to add one.

mod format_2;
#[cfg_attr(not(test), expect(dead_code, reason = "no step rebuilds a table yet"))]
mod rebuild;
mod steps;
mod upgrade;
mod verify;

#[cfg(test)]
mod tests;

pub(super) use steps::CURRENT_FORMAT;
pub(super) use upgrade::{refuse_newer, to_current};
