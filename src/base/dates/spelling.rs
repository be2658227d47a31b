//! Bringing the many spellings of a date or a time down to a few of chrono's formats.
//!
//! All text here is in lower case.

use std::ops::Range;

use chrono::{Days, Month, NaiveDate, NaiveTime, Timelike, Weekday};

/// chrono knows `thu` and `thursday`, but not `thurs`.
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
const SHORTEST_ABBREVIATION: usize = 3;
const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

const TWELVE_HOUR_FORMATS: [&str; 2] = ["%I:%M:%S %p", "%I:%M %p"];
const TWENTY_FOUR_HOUR_FORMATS: [&str; 2] = ["%H:%M:%S", "%H:%M"];

/// A spreadsheet counts days from here.
const SERIAL_EPOCH: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).unwrap();
/// The counts that are taken for dates: from 1954 to 2119.
const SERIAL_DAYS: Range<u64> = 20_000..80_000;

/// What to take the `01` of `01/02/2026` for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstField {
    Day,
    Month,
}

/// The date, still to be read, and the time if there is one. None if that is no time of day.
pub(super) fn date_and_time(text: &str) -> Option<(&str, Option<NaiveTime>)> {
    match split_off_time(text) {
        Some((date, time)) => Some((date, Some(read_time(time)?))),
        None => Some((text, None)),
    }
}

/// The date and the time, if the text has a time.
fn split_off_time(text: &str) -> Option<(&str, &str)> {
    let (through_hour, _) = text.split_once(':')?;
    let date = through_hour.trim_end_matches(|c: char| c.is_ascii_digit());
    let time = &text[date.len()..];

    // ISO puts a `T` between them, and people an `at`.
    let date = date.strip_suffix('t').unwrap_or(date).trim_end();
    let date = date.strip_suffix(" at").unwrap_or(date);
    Some((date, time))
}

/// Fractions of a second and a zone are passed over.
fn read_time(text: &str) -> Option<NaiveTime> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
    let digits = &text[..text.len() - after.len()];
    let (digits, _fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // Some systems put a third colon before the fraction.
    let fields: Vec<&str> = digits.split(':').take(3).collect();
    let digits = fields.join(":");

    let suffix = after.trim_start().replace('.', "");
    if let Some(half_of_day @ ("am" | "pm")) = suffix.get(..2)
        && let Some(time) = parse_time(&format!("{digits} {half_of_day}"), TWELVE_HOUR_FORMATS)
    {
        return Some(time);
    }
    parse_time(&digits, TWENTY_FOUR_HOUR_FORMATS)
}

fn parse_time(text: &str, formats: [&str; 2]) -> Option<NaiveTime> {
    let time = formats
        .into_iter()
        .find_map(|format| NaiveTime::parse_from_str(text, format).ok())?;
    // chrono reads a 60th second as a leap second, which it holds in the fraction.
    (time.nanosecond() == 0).then_some(time)
}

pub(super) fn read_date(text: &str, first: FirstField) -> Option<NaiveDate> {
    let DateWords { month, numbers } = DateWords::of(text)?;
    let widths: Vec<usize> = numbers.iter().map(|number| number.len()).collect();
    let numbers = numbers.join("/");

    // chrono's `%Y` would take `26` for the year 26, so the widths pick the format.
    if let Some(month) = month {
        let format = match widths[..] {
            [4, _] => "%B %Y/%d",
            [_, 4] => "%B %d/%Y",
            [_, 2] => "%B %d/%y",
            _ => return None,
        };
        return NaiveDate::parse_from_str(&format!("{} {numbers}", month.name()), format).ok();
    }
    // Nobody puts the month first between dots.
    let is_day_first = first == FirstField::Day || text.contains('.');
    let format = match widths[..] {
        [4, _, _] => "%Y/%m/%d",
        [_, _, 4] if is_day_first => "%d/%m/%Y",
        [_, _, 2] if is_day_first => "%d/%m/%y",
        [_, _, 4] => "%m/%d/%Y",
        [_, _, 2] => "%m/%d/%y",
        [8] => "%Y%m%d",
        [5] => return serial_date(&numbers),
        _ => return None,
    };
    NaiveDate::parse_from_str(&numbers, format).ok()
}

/// `sep 4`, `4th of september` or `9/4`, in a given year.
pub(super) fn read_date_in(year: i32, text: &str, first: FirstField) -> Option<NaiveDate> {
    let DateWords { month, numbers } = DateWords::of(text)?;
    let is_day_first = first == FirstField::Day || text.contains('.');
    let (month, day) = match (month, &numbers[..]) {
        (Some(month), [day]) => (month.number_from_month(), day),
        (None, [day, month]) if is_day_first => (month.parse().ok()?, day),
        (None, [month, day]) => (month.parse().ok()?, day),
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)
}

/// `fri`, `thurs.` or `monday`.
pub(super) fn read_weekday(word: &str) -> Option<Weekday> {
    let word = word.trim_end_matches(['.', ',']);
    let name = WEEKDAYS.iter().find(|name| abbreviates(word, name))?;
    name.parse().ok()
}

fn serial_date(digits: &str) -> Option<NaiveDate> {
    let days = digits.parse().ok()?;
    if !SERIAL_DAYS.contains(&days) {
        return None;
    }
    SERIAL_EPOCH.checked_add_days(Days::new(days))
}

/// What matters in `Wednesday, 30th of Sept. 2026`.
#[derive(Default)]
struct DateWords<'a> {
    month: Option<Month>,
    numbers: Vec<&'a str>,
}

impl<'a> DateWords<'a> {
    /// None if some word has no place in a date.
    fn of(text: &'a str) -> Option<Self> {
        let mut found = Self::default();
        for word in text.split(|c: char| !c.is_alphanumeric()) {
            if let Some(digits) = as_number(word) {
                found.numbers.push(digits);
            } else if let Some(month) = as_month(word) {
                found.month = Some(month);
            } else if !is_filler(word) {
                return None;
            }
        }
        Some(found)
    }
}

/// The digits of `30` or `30th`.
fn as_number(word: &str) -> Option<&str> {
    let ending = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &word[..word.len() - ending.len()];
    let is_number = !digits.is_empty() && (ending.is_empty() || ORDINAL_ENDINGS.contains(&ending));
    is_number.then_some(digits)
}

fn as_month(word: &str) -> Option<Month> {
    let month: Month = word.get(..SHORTEST_ABBREVIATION)?.parse().ok()?;
    abbreviates(word, &month.name().to_lowercase()).then_some(month)
}

fn is_filler(word: &str) -> bool {
    word.is_empty() || word == "of" || WEEKDAYS.iter().any(|day| abbreviates(word, day))
}

fn abbreviates(word: &str, full: &str) -> bool {
    word.len() >= SHORTEST_ABBREVIATION && full.starts_with(word)
}
