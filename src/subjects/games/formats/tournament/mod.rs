//! The files of tournament programs: tsh's division files, its `config.tsh` and its `tourney.js`,
//! and AUPAIR's `.TOU`. Each is read into a crosstable, which is then checked against itself.

mod check;
mod kinds;
mod names;
#[cfg(test)]
mod tests;
pub mod tou;
mod tourney_js;
pub mod tsh;
pub mod tsh_config;

pub use kinds::{companions, is_tournament, read};
pub use names::usual_name;
