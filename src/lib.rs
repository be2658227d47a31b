//! A teacher's terminal workbench. The command line is the interface; see the README.

mod clock;
mod commands;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod intake;
mod interrupt;
mod limits;
mod names;
mod progress;
mod report;
#[cfg(test)]
mod seeded;
mod shell;
mod store;

mod cipher;
mod concat;
mod dict;
mod freq;
mod games;
mod grades;
mod marking;
mod picture;
mod shapes;
mod words;

use std::process::ExitCode;

use error::Failure;

/// Runs the program on this process's arguments and returns its exit status.
pub fn run() -> ExitCode {
    let Err(error) = shell::run(std::env::args_os().skip(1).collect()) else {
        return ExitCode::SUCCESS;
    };
    let status = match error.failure() {
        Failure::ClosedPipe => return ExitCode::SUCCESS,
        Failure::Refused | Failure::Cancelled => 1,
        Failure::Usage => 2,
    };
    report::Console::new().error(&error);
    ExitCode::from(status)
}
