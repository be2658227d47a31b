//! Time that really passes, which across a change of clocks is not what the clocks say.

use chrono::{Local, NaiveDateTime, Offset, TimeZone};

/// Between two local times.
pub fn elapsed_seconds(from: NaiveDateTime, to: NaiveDateTime) -> i64 {
    (to - from).num_seconds() - (seconds_ahead_of_utc(to) - seconds_ahead_of_utc(from))
}

/// A time that the clocks show twice is taken as the later, and one that they skip as either.
fn seconds_ahead_of_utc(time: NaiveDateTime) -> i64 {
    let offset = Local.offset_from_local_datetime(&time).latest();
    let offset = offset.unwrap_or_else(|| Local.offset_from_utc_datetime(&time));
    offset.fix().local_minus_utc().into()
}
