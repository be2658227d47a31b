//! Gradebook files. Each format has a reader here, and every reader gives a [`Sheet`]. `export`
//! writes new files, and `update` edits one that the user keeps.

mod blackboard;
mod brightspace;
mod canvas;
mod cells;
mod classroom;
pub mod export;
mod gradescope;
mod literal;
mod moodle;
mod plain;
mod plan;
mod read;
mod sheet;
mod table;
mod typed;
mod update;
mod vocabulary;

#[cfg(test)]
mod tests;

pub use read::{Corrections, likeness, read, read_with_layout};
pub use sheet::{Sheet, SheetCell, SheetColumn, SheetEntry, SheetPerson, System};
pub use update::{Page, WantedRow, WantedSheet, update_page};
