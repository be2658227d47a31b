//! `turtle`, `shape`, and the import and export of shapes.

mod define;
mod dialog;
mod dispatch;
mod draw;
mod editor;
mod export;
mod flags;
mod grammar;
mod import;
mod library;
mod measurements;
mod picture;

pub use dispatch::{SUBJECT, run};
pub use export::export;
pub use grammar::{Command, Export};
pub use import::ShapesImporter;
