//! Bringing a database from an earlier release up to the current format.
//!
//! `formats.rs` lists the upgrades, and `steps.rs` says how to add a step.

mod format_2;
mod formats;
mod rebuild;
mod steps;
mod upgrade;
mod verify;

#[cfg(test)]
mod tests;

pub(super) use formats::CURRENT_FORMAT;
pub(super) use upgrade::{refuse_newer, to_current};
