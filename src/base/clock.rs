//! The local time, in the forms that the database holds.

use chrono::{Local, NaiveDate, NaiveDateTime};

const STAMP: &str = "%Y-%m-%d %H:%M:%S";

/// `HOMEROOM_NOW` pins the clock, so that transcripts and tests are repeatable.
pub fn now() -> NaiveDateTime {
    let pinned = std::env::var("HOMEROOM_NOW")
        .ok()
        .and_then(|text| NaiveDateTime::parse_from_str(&text, STAMP).ok());
    pinned.unwrap_or_else(|| Local::now().naive_local())
}

pub fn today() -> NaiveDate {
    now().date()
}

/// The present as `YYYY-MM-DD HH:MM:SS`.
pub fn stamp() -> String {
    now().format(STAMP).to_string()
}
