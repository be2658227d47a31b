//! Confining Python, where the system can.
//!
//! The restrictions have to be made in a new process before it becomes Python. So homeroom starts
//! itself again with a private first argument, and that copy confines itself and is replaced by
//! Python. If it can't confine itself, it runs nothing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::error::{Error, Result};

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[path = "linux.rs"]
mod system;

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "elsewhere.rs"]
mod system;

/// Is followed by the paths that may be read, then `--` and the command.
const LAUNCH_FLAG: &str = "--launch-confined";

/// What any program needs in order to start, and to tell the time. None of it is a user's.
const SYSTEM_FILES: [&str; 12] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/nix/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/dev/null",
    "/dev/urandom",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// No writing, no network, no other programs, and reading only of what is listed.
    Confined,
    /// The program has all of the user's rights.
    Unconfined,
}

impl Guard {
    pub fn of_this_system() -> Self {
        if system::can_confine() {
            Self::Confined
        } else {
            Self::Unconfined
        }
    }

    /// A command that runs `program`, to which its arguments can be added.
    pub(super) fn command(self, program: &Path, readable: &[PathBuf]) -> Result<Command> {
        if self == Self::Unconfined {
            return Ok(Command::new(program));
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(LAUNCH_FLAG).args(SYSTEM_FILES).args(readable);
        command.arg("--").arg(program);
        Ok(command)
    }
}

/// The folder that would show a file to a confined program, if any would.
pub(super) fn folder_that_shows(file: &Path, readable: &[PathBuf]) -> Option<PathBuf> {
    let file = dunce::canonicalize(file).ok()?;
    let system = SYSTEM_FILES.iter().map(Path::new);
    system
        .chain(readable.iter().map(PathBuf::as_path))
        .filter_map(|folder| dunce::canonicalize(folder).ok())
        .find(|folder| file.starts_with(folder))
}

/// If these are the arguments of a [`Guard::command`], becomes its program, and returns only on
/// failure. With any others it does nothing.
pub fn launch_if_asked(arguments: &[OsString]) -> Result<()> {
    let Some(rest) = arguments.strip_prefix(&[LAUNCH_FLAG.into()]) else {
        return Ok(());
    };
    let mut parts = rest.splitn(2, |argument| argument == "--");
    let (Some(readable), Some([program, inputs @ ..])) = (parts.next(), parts.next()) else {
        return Err(Error::usage(format!(
            "{LAUNCH_FLAG} is for homeroom's own use"
        )));
    };
    let mut command = Command::new(program);
    command.args(inputs);
    Err(system::become_confined(command, readable))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_within_a_readable_folder_is_known_to_show() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("lib");
        std::fs::create_dir(&library).unwrap();
        let inside = library.join("grades.db");
        let beside = folder.path().join("library.db");
        for file in [&inside, &beside] {
            std::fs::write(file, "").unwrap();
        }

        let readable = [library];
        assert!(folder_that_shows(&inside, &readable).is_some());
        assert_eq!(folder_that_shows(&beside, &readable), None);
    }
}
