//! Running a Python turtle program with the user's own Python, and no window.
//!
//! A `program` is a file and the modules beside it. The `runner` starts the `installation` of
//! Python on it, behind the `guard`. The Python package in `recorder` keeps what the turtle draws,
//! and answers with a `report`.

pub mod guard;
mod installation;
mod program;
mod report;
mod runner;
mod settings;

pub use program::PythonProgram;
pub use runner::PythonRunner;
pub use settings::PythonSettings;
