//! Running a command in a scratch folder and reading its CPU time and peak memory.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use tempfile::TempDir;

/// The benchmark runs itself with this flag, so that each measurement has a small parent with one child.
pub const MEASURE: &str = "--measure-child";
pub const DATABASE: &str = "bench.db";

#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    pub fn median(mut costs: Vec<Self>) -> Self {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs[costs.len() / 2]
    }

    pub fn time(self) -> String {
        match self.seconds {
            ..0.01 => format!("{:.1} ms", self.seconds * 1e3),
            ..1.0 => format!("{:.0} ms", self.seconds * 1e3),
            _ => format!("{:.1} s", self.seconds),
        }
    }
}

pub fn measure_child(command: &[String]) {
    let ended = Command::new(&command[0])
        .args(&command[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .output()
        .unwrap();
    assert!(
        ended.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&ended.stderr)
    );
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let kilobytes = usage.max_rss() / if cfg!(target_os = "macos") { 1024 } else { 1 };
    println!(
        "{} {kilobytes}",
        (usage.user_time() + usage.system_time()).num_microseconds()
    );
}

pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn remove_databases(&self) {
        for name in [DATABASE, "peer.db"] {
            let _ = fs::remove_file(self.path(name));
        }
    }

    pub fn run(&self, command: &[&str]) -> Cost {
        let mut parent = Command::new(std::env::current_exe().unwrap());
        parent
            .arg(MEASURE)
            .args(command)
            .current_dir(self.0.path())
            .env("HOMEROOM_DB", DATABASE)
            .env("LANG", "C.UTF-8");
        let said =
            String::from_utf8(parent.stderr(Stdio::inherit()).output().unwrap().stdout).unwrap();
        let (microseconds, kilobytes) = said.trim().split_once(' ').expect("the command ran");
        Cost {
            seconds: microseconds.parse::<f64>().unwrap() / 1e6,
            megabytes: kilobytes.parse::<f64>().unwrap() / 1024.0,
        }
    }

    /// Commands with `;` between them, a process each: their total time and greatest memory.
    pub fn homeroom(&self, lines: &str) -> Cost {
        lines
            .split(';')
            .filter(|line| !line.is_empty())
            .fold(Cost::default(), |total, line| {
                let words: Vec<&str> = std::iter::once(env!("CARGO_BIN_EXE_homeroom"))
                    .chain(line.split_whitespace())
                    .collect();
                let cost = self.run(&words);
                Cost {
                    seconds: total.seconds + cost.seconds,
                    megabytes: total.megabytes.max(cost.megabytes),
                }
            })
    }
}
