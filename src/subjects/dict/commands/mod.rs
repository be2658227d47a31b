//! The dictionary commands. `grammar` lists them, and each of the other files runs a few.

mod entry;
mod export;
mod flags;
mod grammar;
mod handout;
mod import;
mod manage;
mod missing;
mod pairs;
mod quiz;
mod subject;
mod text;
mod translate;
mod vocabulary;

pub use export::{Export, export};
pub use grammar::{Command, run};
pub use import::DictImporter;
pub use subject::SUBJECT;
