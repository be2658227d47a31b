//! A date in a command, which may leave out its year or its week: `Sep 4`, `9/24`, `fri`.

use chrono::{Datelike, Days, Months, NaiveDate, Weekday};

use super::moments::{DayOrder, Moment, moment};
use super::spelling::{self, FirstField};
use crate::base::error::{Error, Result};
use crate::base::{clock, names};

const DAYS_IN_A_WEEK: u64 = 7;

/// Which `Sep 4` or `fri` is meant. Each takes today, if today fits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaning {
    /// The latest, for something that has happened.
    Past,
    Nearest,
    /// The next `fri`, but the nearest `Sep 4`, since work is often entered after it was due.
    Due,
}

/// Also takes `today`, `yesterday`, `tomorrow`, `last fri`, and `7d`, `2w`, `3m` or `1y` for so
/// long ago.
pub fn typed_moment(text: &str) -> Result<Moment> {
    read(text, Leaning::Due, clock::today())
}

/// The same, for something that has happened.
pub fn past_moment(text: &str) -> Result<Moment> {
    read(text, Leaning::Past, clock::today())
}

pub fn past_date(text: &str) -> Result<NaiveDate> {
    Ok(past_moment(text)?.date)
}

/// For a day that is as likely to have passed as not.
pub fn typed_date(text: &str) -> Result<NaiveDate> {
    Ok(read(text, Leaning::Nearest, clock::today())?.date)
}

pub(super) fn read(text: &str, leaning: Leaning, today: NaiveDate) -> Result<Moment> {
    let plain = with_minutes(&names::tidy(&names::narrow(text)).to_lowercase());
    let Some((day, time)) = spelling::date_and_time(&plain) else {
        return moment(text, DayOrder::Unknown);
    };
    if let Some(date) = relative_date(day, leaning, today) {
        return Ok(Moment { date, time });
    }

    let day_first = with_likely_year(day, FirstField::Day, leaning, today);
    let month_first = with_likely_year(day, FirstField::Month, leaning, today);
    match (day_first, month_first) {
        (Some(one), Some(other)) if one != other => Err(ambiguous(text, one, other)),
        (Some(date), _) | (_, Some(date)) => Ok(Moment { date, time }),
        // A refusal quotes what was typed.
        (None, None) => {
            moment(&plain, DayOrder::Unknown).or_else(|_| moment(text, DayOrder::Unknown))
        }
    }
}

fn ambiguous(text: &str, one: NaiveDate, other: NaiveDate) -> Error {
    let one = one.format("%b %-d");
    let other = other.format("%b %-d");
    Error::new(format!("\"{text}\" could be {one} or {other}")).hint("name the month")
}

/// Makes `fri 5pm` into `fri 5:00pm`.
fn with_minutes(text: &str) -> String {
    for half_of_day in ["am", "pm"] {
        if let Some(through_hour) = text.strip_suffix(half_of_day)
            && !text.contains(':')
        {
            return format!("{}:00{half_of_day}", through_hour.trim_end());
        }
    }
    text.to_owned()
}

fn relative_date(text: &str, leaning: Leaning, today: NaiveDate) -> Option<NaiveDate> {
    if let Some(weekday) = spelling::read_weekday(text) {
        return likely_week(weekday, leaning, today);
    }
    if let Some(weekday) = text.strip_prefix("last ").and_then(spelling::read_weekday) {
        return likely_week(weekday, Leaning::Past, today.pred_opt()?);
    }
    match text {
        "today" => Some(today),
        "yesterday" => today.pred_opt(),
        "tomorrow" => today.succ_opt(),
        _ => so_long_ago(text, today),
    }
}

fn likely_week(weekday: Weekday, leaning: Leaning, today: NaiveDate) -> Option<NaiveDate> {
    let most_days_ago = match leaning {
        Leaning::Past => DAYS_IN_A_WEEK - 1,
        Leaning::Nearest => DAYS_IN_A_WEEK / 2,
        Leaning::Due => 0,
    };
    let earliest = today.checked_sub_days(Days::new(most_days_ago))?;
    earliest.iter_days().find(|day| day.weekday() == weekday)
}

fn with_likely_year(
    text: &str,
    first: FirstField,
    leaning: Leaning,
    today: NaiveDate,
) -> Option<NaiveDate> {
    let years = today.year() - 1..=today.year() + 1;
    let days = years.filter_map(|year| spelling::read_date_in(year, text, first));
    match leaning {
        Leaning::Past => days.filter(|&day| day <= today).max(),
        Leaning::Nearest | Leaning::Due => days.min_by_key(|&day| (day - today).abs()),
    }
}

/// Months and years go by the calendar, so they are not durations.
fn so_long_ago(text: &str, today: NaiveDate) -> Option<NaiveDate> {
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let count: u16 = count.parse().ok()?;
    match unit {
        "d" => today.checked_sub_days(Days::new(count.into())),
        "w" => today.checked_sub_days(Days::new(u64::from(count) * DAYS_IN_A_WEEK)),
        "m" => today.checked_sub_months(Months::new(count.into())),
        "y" => today.checked_sub_months(Months::new(u32::from(count) * 12)),
        _ => None,
    }
}
