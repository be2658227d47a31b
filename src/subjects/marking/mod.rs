//! Checking a pupil's output file against the right answer.
//!
//! Thirty programs lay one answer out in thirty ways, so nothing here expects a layout: the key
//! says what to look for, and whatever else is on the page is taken for headings.

mod answers;
pub mod commands;
mod model;
mod rules;

pub use model::{ExpectedRow, Need};
pub use rules::{TableKey, TextKey};
