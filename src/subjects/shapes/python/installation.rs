//! Finding the user's Python.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::base::error::{Error, Result};

const SETTING: &str = "HOMEROOM_PYTHON";
const OLDEST_VERSION: (u32, u32) = (3, 8);

#[cfg(windows)]
const USUAL_NAMES: [&str; 2] = ["py", "python"];
#[cfg(not(windows))]
const USUAL_NAMES: [&str; 2] = ["python3", "python"];

/// What `probe.py` prints.
#[derive(Deserialize)]
pub struct Installation {
    /// The interpreter itself, where the name on the path may be a version manager's script.
    pub executable: PathBuf,
    version: (u32, u32),
    prefixes: Vec<PathBuf>,
    has_turtle: bool,
}

impl Installation {
    /// `own_folder` is one of ours, so that no file of a pupil's can choose the version.
    pub fn find(own_folder: &Path) -> Result<Self> {
        let found = match env::var_os(SETTING).filter(|name| !name.is_empty()) {
            Some(name) => Self::named_by_setting(name, own_folder)?,
            None => USUAL_NAMES
                .iter()
                .find_map(|name| Self::probe(name.as_ref(), own_folder))
                .ok_or_else(not_installed)?,
        };

        let (major, minor) = found.version;
        if found.version < OLDEST_VERSION {
            let cause = format!("Python {major}.{minor} is too old to run turtle programs here");
            return Err(Error::new(cause).hint(what_to_install()));
        }
        if !found.has_turtle {
            return Err(
                Error::new(format!("this Python {major}.{minor} has no turtle module"))
                    .hint("install your system's package python3-tkinter, or python3-tk"),
            );
        }
        Ok(found)
    }

    fn named_by_setting(name: OsString, own_folder: &Path) -> Result<Self> {
        let mut command = PathBuf::from(&name);
        if command.components().count() > 1 {
            command = std::path::absolute(command)?;
        }
        Self::probe(&command, own_folder).ok_or_else(|| {
            let name = name.display();
            Error::new(format!(
                "{SETTING} names {name}, which did not run as Python 3"
            ))
            .hint("correct it, or unset it")
        })
    }

    fn probe(command: &Path, own_folder: &Path) -> Option<Self> {
        let output = Command::new(command)
            .args(["-I", "-c", include_str!("probe.py")])
            .current_dir(own_folder)
            .stdin(Stdio::null())
            .output()
            .ok()?;
        serde_json::from_slice(&output.stdout).ok()
    }

    /// All of its own that Python reads. A prefix may be `/usr` or a home folder, so no whole one
    /// is listed.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.executable.clone()];
        for prefix in &self.prefixes {
            paths.extend(["lib", "lib64", "pyvenv.cfg"].map(|part| prefix.join(part)));
        }
        paths
    }
}

fn not_installed() -> Error {
    Error::new("Python 3 is needed to run a Python program, and it was not found")
        .hint(what_to_install())
        .hint(format!("if it is installed, set {SETTING} to its path"))
}

fn what_to_install() -> String {
    let (major, minor) = OLDEST_VERSION;
    format!(
        "install Python {major}.{minor} or later, from python.org or as your system's package \
         python3; tkinter is not needed"
    )
}
