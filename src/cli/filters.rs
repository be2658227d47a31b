//! Flags that mean the same in every subject.

use chrono::NaiveDate;
use encoding_rs::Encoding;

use crate::base::{dates, names};
use crate::files::{Reading, encoding_named};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct NameFilter {
    /// Only names that hold this text, or that fit a pattern such as hw*
    #[arg(value_name = "PATTERN")]
    pattern: Vec<String>,
    #[arg(
        long = "name",
        value_name = "PATTERN",
        hide = true,
        conflicts_with = "pattern"
    )]
    flagged: Option<String>,
}

impl NameFilter {
    pub fn admits(&self, name: &str) -> bool {
        let pattern = match &self.flagged {
            Some(pattern) => pattern.clone(),
            None => self.pattern.join(" "),
        };
        if pattern.is_empty() {
            return true;
        }
        if pattern.contains(['*', '?']) {
            return names::fits(&pattern, name);
        }
        names::key(name).contains(&names::key(&pattern))
    }
}

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Period {
    /// Only from this day on: 2026-09-30, Sep 30, mon, yesterday, or 7d for a week ago
    #[arg(long, value_name = "DATE", value_parser = dates::past_date)]
    pub since: Option<NaiveDate>,
    /// Only up to and including this day
    #[arg(long, value_name = "DATE", value_parser = dates::typed_date)]
    pub until: Option<NaiveDate>,
}

impl Period {
    /// Takes a stored date or time stamp. Something undated is in no period.
    pub fn admits(&self, stamp: Option<&str>) -> bool {
        if self.since.is_none() && self.until.is_none() {
            return true;
        }
        let Some(day) = stamp.and_then(day_of) else {
            return false;
        };
        self.since.is_none_or(|since| day >= since) && self.until.is_none_or(|until| day <= until)
    }
}

fn day_of(stamp: &str) -> Option<NaiveDate> {
    stamp.get(.."YYYY-MM-DD".len())?.parse().ok()
}

// For any command that reads a file. A doc comment here would replace the help of the command that
// flattens it.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReadingFlags {
    /// The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_name = "ENCODING", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    /// The sheet of a workbook to read (default: the first)
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
}

impl ReadingFlags {
    pub fn reading(&self) -> Reading {
        Reading {
            encoding: self.encoding,
            sheet: self.sheet.clone(),
        }
    }
}
