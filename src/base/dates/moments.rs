//! A date written in full, and the rule for one like `01/02/2026`.

use chrono::{NaiveDate, NaiveTime};

use super::spelling::{self, FirstField};
use crate::base::error::{Error, Result};
use crate::base::names;

/// Local time: a zone in the text is not applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub date: NaiveDate,
    pub time: Option<NaiveTime>,
}

/// Which comes first in `01/02/2026`.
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
        let mut shown = cells.into_iter().filter_map(Self::shown_by);
        let first = shown.next().unwrap_or(Self::Unknown);
        if shown.all(|order| order == first) {
            first
        } else {
            Self::Unknown
        }
    }

    /// The order of a date that can be read in only one, such as `30/09/2026`.
    fn shown_by(cell: &str) -> Option<Self> {
        match (read(cell, FirstField::Day), read(cell, FirstField::Month)) {
            (Some(_), None) => Some(Self::DayFirst),
            (None, Some(_)) => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

/// A date in a file, with a time if it has one.
pub fn moment(text: &str, order: DayOrder) -> Result<Moment> {
    match (read(text, FirstField::Day), read(text, FirstField::Month)) {
        (None, None) => {
            let cause = format!("\"{text}\" is not a date");
            Err(Error::new(cause).hint("write it like 2026-09-30"))
        }
        (Some(only), None) | (None, Some(only)) => Ok(only),
        (Some(day_first), Some(month_first)) => match order {
            DayOrder::DayFirst => Ok(day_first),
            DayOrder::MonthFirst => Ok(month_first),
            DayOrder::Unknown if day_first == month_first => Ok(day_first),
            DayOrder::Unknown => Err(ambiguous(text, day_first.date, month_first.date)),
        },
    }
}

fn ambiguous(text: &str, one: NaiveDate, other: NaiveDate) -> Error {
    Error::new(format!("\"{text}\" could be {one} or {other}")).hint("write it with the year first")
}

fn read(text: &str, first: FirstField) -> Option<Moment> {
    let text = names::narrow(text.trim()).to_lowercase();
    let (date, time) = spelling::date_and_time(&text)?;
    let date = spelling::read_date(date, first)?;
    Some(Moment { date, time })
}
