//! A teacher's terminal workbench. The command line is the interface; see the README.

mod app;
mod base;
mod cli;
mod files;
mod picture;
mod report;
mod store;
mod subjects;

use std::process::ExitCode;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use app::fuzz;
use base::error::ErrorKind;

/// Runs the program on this process's arguments and returns its exit status.
pub fn run() -> ExitCode {
    let arguments = std::env::args_os().skip(1).collect();
    let Err(error) = app::shell::run(arguments) else {
        return ExitCode::SUCCESS;
    };
    let status = match error.kind() {
        ErrorKind::ClosedPipe => return ExitCode::SUCCESS,
        ErrorKind::Usage => 2,
        _ => 1,
    };
    report::Console::new().error(&error);
    ExitCode::from(status)
}
