//! Dates, times and durations as people write them.

use chrono::{Days, Months, NaiveDate, NaiveTime};

use super::clock;
use super::decimal::{Decimal, Mark};
use super::error::{Error, Result};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

/// Which comes first in `01/02/2024`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DayOrder {
    /// Such a date is refused.
    #[default]
    Unknown,
    DayFirst,
    MonthFirst,
}

impl DayOrder {
    /// What a column of dates shows, if it all agrees.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut shown = cells.into_iter().filter_map(|cell| {
            match (read(cell, Self::DayFirst), read(cell, Self::MonthFirst)) {
                (Some(_), None) => Some(Self::DayFirst),
                (None, Some(_)) => Some(Self::MonthFirst),
                _ => None,
            }
        });
        let first = shown.next().unwrap_or_default();
        if shown.all(|order| order == first) {
            first
        } else {
            Self::Unknown
        }
    }
}

/// Local time: a zone in the text is not applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub date: NaiveDate,
    pub time: Option<NaiveTime>,
}

/// A date in a file, with a time if it has one.
pub fn moment(text: &str, order: DayOrder) -> Result<Moment> {
    match (
        read(text, DayOrder::DayFirst),
        read(text, DayOrder::MonthFirst),
        order,
    ) {
        (Some(only), None, _) | (None, Some(only), _) => Ok(only),
        (Some(day_first), Some(month_first), _) if day_first == month_first => Ok(day_first),
        (Some(day_first), _, DayOrder::DayFirst) => Ok(day_first),
        (_, Some(month_first), DayOrder::MonthFirst) => Ok(month_first),
        (Some(one), Some(other), _) => Err(Error::new(format!(
            "\"{text}\" could be {} or {}",
            one.date, other.date
        ))
        .hint("write it with the year first")),
        (None, None, _) => {
            Err(Error::new(format!("\"{text}\" is not a date")).hint("write it like 2026-09-30"))
        }
    }
}

/// A date in a command: also `today`, `yesterday`, `tomorrow`, and `7d`, `2w`, `3m` or `1y` for so long ago.
pub fn typed_moment(text: &str) -> Result<Moment> {
    let today = clock::today();
    let lower = text.trim().to_lowercase();
    let ago = |unit: char| {
        lower
            .strip_suffix(unit)
            .and_then(|count| count.parse::<u16>().ok())
            .map(u32::from)
    };
    let date = match &*lower {
        "today" => Some(today),
        "yesterday" => today.pred_opt(),
        "tomorrow" => today.succ_opt(),
        _ => {
            let days = ago('d').or(ago('w').map(|weeks| weeks * 7));
            let months = ago('m').or(ago('y').map(|years| years * 12));
            days.and_then(|days| today.checked_sub_days(Days::new(days.into())))
                .or_else(|| today.checked_sub_months(Months::new(months?)))
        }
    };
    date.map_or_else(
        || moment(text, DayOrder::Unknown),
        |date| Ok(Moment { date, time: None }),
    )
}

pub fn typed_date(text: &str) -> Result<NaiveDate> {
    typed_moment(text).map(|moment| moment.date)
}

fn read(text: &str, order: DayOrder) -> Option<Moment> {
    let text = crate::base::names::narrow(text.trim()).to_lowercase();
    let Some(colon) = text.find(':') else {
        return Some(Moment {
            date: read_date(&text, order)?,
            time: None,
        });
    };
    let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let time = read_time(&text[date.len()..])?;
    let date = date.strip_suffix('t').unwrap_or(date).trim_end();
    Some(Moment {
        date: read_date(date.strip_suffix(" at").unwrap_or(date), order)?,
        time: Some(time),
    })
}

fn read_time(text: &str) -> Option<NaiveTime> {
    let (clock, rest) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.')
            .unwrap_or(text.len()),
    );
    let parts = clock
        .split('.')
        .next()?
        .split(':')
        .map(|part| part.parse().ok())
        .collect::<Option<Vec<u32>>>()?;
    let rest = rest.trim_start().replace('.', "");
    let hour = match parts[0] {
        hour @ 1..=12 if rest.starts_with("am") => hour % 12,
        hour @ 1..=12 if rest.starts_with("pm") => hour % 12 + 12,
        hour => hour,
    };
    NaiveTime::from_hms_opt(hour, *parts.get(1)?, parts.get(2).copied().unwrap_or(0))
}

fn read_date(text: &str, order: DayOrder) -> Option<NaiveDate> {
    let (mut numbers, mut month) = (Vec::new(), None);
    for word in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
    {
        let names = |full: &&str| word.len() >= 3 && full.starts_with(word);
        let digits = ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|ending| word.strip_suffix(ending))
            .unwrap_or(word);
        if let Ok(number) = digits.parse::<u32>() {
            numbers.push((number, digits.len()));
        } else if let Some(index) = MONTHS.iter().position(names) {
            month = Some(index as u32 + 1);
        } else if !WEEKDAYS.iter().any(names) && word != "of" {
            return None;
        }
    }
    let date = |year: u32, month: u32, day: u32| {
        NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)
    };
    let full = |year: u32| {
        if year < 70 {
            year + 2000
        } else if year < 100 {
            year + 1900
        } else {
            year
        }
    };
    match (&numbers[..], month) {
        (&[(year, 4), (day, _)], Some(month)) | (&[(year, 4), (month, _), (day, _)], None) => {
            date(year, month, day)
        }
        (&[(day, _), (year, 2 | 4)], Some(month)) => date(full(year), month, day),
        // Nobody puts the month first between dots.
        (&[(day, _), (month, _), (year, 2 | 4)], None)
            if order == DayOrder::DayFirst || text.contains('.') =>
        {
            date(full(year), month, day)
        }
        (&[(month, _), (day, _), (year, 2 | 4)], None) => date(full(year), month, day),
        (&[(packed, 8)], None) => date(packed / 10_000, packed / 100 % 100, packed % 100),
        // A spreadsheet's count of days, from 1954 to 2119.
        (&[(serial @ 20_000..80_000, 5)], None) => {
            date(1899, 12, 30)?.checked_add_days(Days::new(serial.into()))
        }
        _ => None,
    }
}

/// Seconds, from `90m`, `1.5h`, `2 days`, `1d 2h` or `25:00:00`.
pub fn duration(text: &str) -> Result<i64> {
    read_duration(&text.trim().to_lowercase()).ok_or_else(|| {
        Error::new(format!("\"{text}\" is not a length of time"))
            .hint("write it like 90m, 2h, 1d or 1d2h")
    })
}

fn read_duration(mut rest: &str) -> Option<i64> {
    if rest.contains(':') {
        let parts = rest
            .split(':')
            .map(|part| part.parse::<u32>().ok().map(i64::from))
            .collect::<Option<Vec<_>>>()?;
        return match parts[..] {
            [hours, minutes @ ..60] => Some(hours * 3600 + minutes * 60),
            [hours, minutes @ ..60, seconds @ ..60] => Some(hours * 3600 + minutes * 60 + seconds),
            _ => None,
        };
    }
    if rest == "0" {
        return Some(0);
    }
    let mut millionths: i128 = 0;
    loop {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, after) = after.split_at(
            after
                .find(|c: char| !c.is_alphabetic())
                .unwrap_or(after.len()),
        );
        let seconds = match unit {
            "s" | "sec" | "secs" | "second" | "seconds" => 1,
            "m" | "min" | "mins" | "minute" | "minutes" => 60,
            "h" | "hr" | "hrs" | "hour" | "hours" => 3600,
            "d" | "day" | "days" => 86_400,
            "w" | "week" | "weeks" => 604_800,
            _ => return None,
        };
        let (count, _) = Decimal::parse(number, Mark::Unknown)
            .ok()
            .filter(|(count, _)| *count >= Decimal::ZERO)?;
        millionths += i128::from(count.millionths()) * seconds;
        rest = after.trim_start();
        if rest.is_empty() {
            return ((millionths + 500_000) / 1_000_000).try_into().ok();
        }
    }
}

/// Seconds as `1d 2h 5m`, which [`duration`] reads back.
pub fn duration_text(seconds: i64) -> String {
    let parts = [
        (seconds / 86_400, 'd'),
        (seconds / 3600 % 24, 'h'),
        (seconds / 60 % 60, 'm'),
        (seconds % 60, 's'),
    ];
    let shown: Vec<String> = parts
        .iter()
        .filter(|(count, _)| *count != 0)
        .map(|(count, unit)| format!("{count}{unit}"))
        .collect();
    if shown.is_empty() {
        "0".into()
    } else {
        shown.join(" ")
    }
}
