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
use subjects::shapes::python::guard;

/// Runs the program on this process's arguments and returns its exit status.
pub fn run() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = guard::launch_if_asked(&arguments).and_then(|()| app::shell::run(arguments));
    let Err(error) = outcome else {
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
