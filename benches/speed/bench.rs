//! A scratch folder in which commands are run and measured.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::cost::{Cost, MEASURE_FLAG};

pub const DATABASE: &str = "bench.db";
pub const PEER_DATABASE: &str = "peer.db";

pub struct Bench {
    folder: TempDir,
}

impl Bench {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn remove_databases(&self) {
        for name in [DATABASE, PEER_DATABASE] {
            // It may not have been made yet.
            let _ = fs::remove_file(self.path(name));
        }
    }

    pub fn run(&self, command: &[&str]) -> Cost {
        let output = Command::new(std::env::current_exe().unwrap())
            .arg(MEASURE_FLAG)
            .args(command)
            .current_dir(self.folder.path())
            .env("HOMEROOM_DB", DATABASE)
            .env("HOMEROOM_DATA", "data")
            .env("LANG", "C.UTF-8")
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        Cost::parse(&String::from_utf8_lossy(&output.stdout))
    }

    /// Runs each line as a process, and returns their total time and their greatest memory.
    pub fn homeroom(&self, lines: &str) -> Cost {
        let mut total = Cost::default();
        for line in lines.lines() {
            let mut command = vec![env!("CARGO_BIN_EXE_homeroom")];
            command.extend(line.split_whitespace());
            let cost = self.run(&command);
            total.seconds += cost.seconds;
            total.megabytes = total.megabytes.max(cost.megabytes);
        }
        total
    }
}
