//! Lengths of time, in whole seconds.

use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const WEEK: i64 = 7 * DAY;

const MICROSECONDS_IN_A_SECOND: i128 = 1_000_000;

/// Seconds, from `90m`, `1.5h`, `2 days`, `1d 2h` or `25:00:00`.
pub fn duration(text: &str) -> Result<i64> {
    let lower = text.trim().to_lowercase();
    let seconds = if lower == "0" {
        Some(0)
    } else if lower.contains(':') {
        read_with_colons(&lower)
    } else {
        read_with_units(&lower)
    };
    seconds.ok_or_else(|| {
        Error::new(format!("\"{text}\" is not a length of time"))
            .hint("write it like 90m, 2h, 1d or 1d2h")
    })
}

/// Unlike a time of day, it may have any number of hours.
fn read_with_colons(text: &str) -> Option<i64> {
    let mut fields = Vec::new();
    for field in text.split(':') {
        fields.push(i64::from(field.parse::<u32>().ok()?));
    }
    match fields[..] {
        [hours, minutes @ ..60] => Some(hours * HOUR + minutes * MINUTE),
        [hours, minutes @ ..60, seconds @ ..60] => Some(hours * HOUR + minutes * MINUTE + seconds),
        _ => None,
    }
}

/// humantime is given only the units. It would read `1 30m` as 130 minutes, and refuse `.5h`,
/// `1,5h` and `0.333h`.
fn read_with_units(mut rest: &str) -> Option<i64> {
    let mut microseconds = 0;
    loop {
        let (count, from_unit) = rest.split_at(rest.find(char::is_alphabetic)?);
        let after_unit = from_unit.trim_start_matches(char::is_alphabetic);
        let unit = &from_unit[..from_unit.len() - after_unit.len()];

        let (count, _) = Decimal::parse(count, Mark::Unknown).ok()?;
        if count < Decimal::ZERO {
            return None;
        }
        microseconds += i128::from(count.millionths()) * i128::from(seconds_in(unit)?);

        rest = after_unit.trim_start();
        if rest.is_empty() {
            let rounded = (microseconds + MICROSECONDS_IN_A_SECOND / 2) / MICROSECONDS_IN_A_SECOND;
            return rounded.try_into().ok();
        }
    }
}

/// From seconds to weeks. Months and years have no one length.
fn seconds_in(unit: &str) -> Option<i64> {
    let length = humantime::parse_duration(&format!("1{unit}")).ok()?;
    let seconds = i64::try_from(length.as_secs()).ok()?;
    (1..=WEEK).contains(&seconds).then_some(seconds)
}

/// Seconds as `1d 2h 5m`, which [`duration`] reads back.
pub fn duration_text(seconds: i64) -> String {
    if seconds == 0 {
        return "0".into();
    }
    let mut rest = seconds;
    let mut parts = Vec::new();
    for (length, unit) in [(DAY, 'd'), (HOUR, 'h'), (MINUTE, 'm'), (1, 's')] {
        let count = rest / length;
        rest %= length;
        if count != 0 {
            parts.push(format!("{count}{unit}"));
        }
    }
    parts.join(" ")
}
