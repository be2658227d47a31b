//! Vocabulary lists as people type them, and as spreadsheets and Quizlet save them: a pair to a
//! line, row or card.
//!
//! The top of the file settles two things: the divider (`guess`), which cuts the file into records
//! of cells, and then what each column holds (`columns`).

mod columns;
mod divider;
mod guess;
mod labelled;
mod likeness;
mod marks;
mod read;
mod record;
mod rows;
pub mod sheet;

pub use likeness::likeness;
pub use read::read;
