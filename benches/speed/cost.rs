//! What a command costs: its CPU time and its peak memory.
//!
//! getrusage reports on all of a process's children together, so the benchmark runs a copy of
//! itself for each measurement, with the command as that copy's only child.

use std::process::{Command, Stdio};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Makes the benchmark run the command that follows, and print its cost.
pub const MEASURE_FLAG: &str = "--measure-child";

#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    /// Reads what [`print_cost_of`] printed.
    pub fn parse(line: &str) -> Self {
        let (microseconds, kilobytes) = line.trim().split_once(' ').expect("the command ran");
        Self {
            seconds: microseconds.parse::<f64>().unwrap() / 1e6,
            megabytes: kilobytes.parse::<f64>().unwrap() / 1024.0,
        }
    }

    /// The run whose time is in the middle.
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

    pub fn memory(self) -> String {
        format!("{:.0} MB", self.megabytes)
    }
}

pub fn print_cost_of(command: &[String]) {
    let output = Command::new(&command[0])
        .args(&command[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed: {errors}");

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    // macOS counts bytes.
    let kilobytes = if cfg!(target_os = "macos") {
        usage.max_rss() / 1024
    } else {
        usage.max_rss()
    };
    println!("{microseconds} {kilobytes}");
}
