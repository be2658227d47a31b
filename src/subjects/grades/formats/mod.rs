//! Gradebook files. Every reader gives a [`Sheet`].
//!
//! A table goes from a grid of cells to a `layout`, which `table` turns into scores. `typed` reads
//! lines that have no columns to rely on, and `literal` Python and JSON. `export` writes new files,
//! and `update` edits one that the user keeps.

mod blackboard;
mod brightspace;
mod canvas;
mod cells;
mod classroom;
pub mod export;
mod file_form;
mod find_table;
mod gradescope;
pub mod layout;
mod likeness;
mod literal;
mod marks;
mod moodle;
mod moodle_activity;
mod order;
mod read;
mod roster;
mod schoology;
mod sheet;
mod systems;
mod table;
mod typed;
mod update;
mod vocabulary;

#[cfg(test)]
mod tests;

pub use file_form::FileForm;
pub use find_table::lay_out;
pub use likeness::likeness;
pub use read::{ReadingGuide, read};
pub use sheet::{Sheet, SheetCell, SheetColumn, SheetEntry, SheetPerson, System};
pub use table::Table;
pub use update::{Page, WantedRow, WantedSheet, update_page};
