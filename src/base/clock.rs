//! The local time, in the forms that the database holds.

use chrono::{Local, NaiveDate, NaiveDateTime};

const STAMP_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

/// `HOMEROOM_NOW` pins the clock, so that transcripts and tests are repeatable.
pub fn now() -> NaiveDateTime {
    if let Ok(text) = std::env::var("HOMEROOM_NOW")
        && let Ok(pinned) = NaiveDateTime::parse_from_str(&text, STAMP_FORMAT)
    {
        return pinned;
    }
    Local::now().naive_local()
}

pub fn today() -> NaiveDate {
    now().date()
}

/// The present as `YYYY-MM-DD HH:MM:SS`.
pub fn stamp() -> String {
    now().format(STAMP_FORMAT).to_string()
}
