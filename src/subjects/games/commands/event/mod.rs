//! `event`, and an event's export.

mod choice;
mod dialog;
mod entering;
mod export;
mod managing;
mod running;
mod tables;
mod verbs;

pub use export::{ExportFormat, export};
pub use verbs::{EventVerb, run};
