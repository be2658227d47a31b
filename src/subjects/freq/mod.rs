//! Frequency reports: how often each letter, pair, triple and word comes in a text.

pub mod commands;
mod count;
mod edit;
mod formats;
mod import;
mod model;
mod reports;
mod rules;
mod sql;

pub use model::{Accents, Tally, Unit};
pub use rules::language::Language;
