//! The gradebook's commands, a file for each noun, and for each of `grade`'s larger verbs.

mod assignment;
mod category;
mod cells;
mod conflicts;
mod course;
mod curve;
mod dialog;
mod dialog_start;
mod enter;
mod exporting;
mod flags;
mod grade;
mod history;
mod importing;
mod imports;
mod late;
mod list;
mod mark;
mod missing;
mod need;
mod pages;
mod purge;
mod report;
mod restoring;
mod root;
mod scale;
mod scope;
mod scoring;
mod show;
mod stats;
mod student;

pub use importing::GradesImporter;
pub use restoring::{compare_all, compare_course, restore_course};
pub use root::{Command, Export, SUBJECT, export, run};
