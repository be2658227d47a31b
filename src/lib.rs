//! A teacher's terminal workbench. The command line is the interface; see the README.

mod error;
mod interrupt;
mod picture;
mod shapes;
mod words;

/// Runs the program on this process's arguments and returns its exit status.
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
