//! `turtle`, `shape`, and the import and export of shapes.

mod class;
mod class_table;
mod define;
mod dialog;
mod dialog_words;
mod dispatch;
mod draw;
mod editor;
mod export;
mod flags;
mod grammar;
mod import;
mod keep;
mod library;
mod measurements;
mod picture;
mod program;
mod run;

pub use dispatch::{SUBJECT, run};
pub use export::export;
pub use grammar::{Command, Export};
pub use import::ShapesImporter;
