//! `--skip-bad`: going on past a line or a cell that cannot be read, and listing each afterwards.

use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::names::{counted, grouped};

/// More than this many are only counted.
const MOST_LISTED: usize = 50;

/// What a reader does with a fault that spoils only its own line or cell. By default it refuses
/// the file.
#[derive(Debug, Clone, Default)]
pub struct BadLines {
    are_skipped: bool,
    listed: Vec<Error>,
    count: usize,
}

impl BadLines {
    pub fn skipped() -> Self {
        Self {
            are_skipped: true,
            ..Self::default()
        }
    }

    /// Notes a fault so that reading can go on, or gives it back with the flag as a hint. The fault
    /// should name its line.
    pub fn skip(&mut self, fault: Error) -> Result<()> {
        if fault.kind() != ErrorKind::Refused {
            return Err(fault);
        }
        if !self.are_skipped {
            return Err(fault.hint("--skip-bad imports the rest, and lists what it leaves out"));
        }
        self.count += 1;
        if self.listed.len() < MOST_LISTED {
            self.listed.push(fault);
        }
        Ok(())
    }

    /// The value of a good line, or none for a bad one that may be skipped.
    pub fn sift<T>(&mut self, read: Result<T>) -> Result<Option<T>> {
        match read {
            Ok(value) => Ok(Some(value)),
            Err(fault) => self.skip(fault).map(|()| None),
        }
    }

    /// Gives a warning for each thing that was left out.
    pub fn report(self, file: &str, notices: &mut Notices) {
        let unlisted = self.count - self.listed.len();
        for fault in self.listed {
            notices.warn(format!("skipped {}", fault.in_file(file)));
        }
        if unlisted > 0 {
            notices.warn(format!(
                "{file}: skipped {} more, {} in all",
                grouped(unlisted),
                counted(self.count, "fault")
            ));
        }
    }
}
