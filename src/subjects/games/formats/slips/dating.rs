//! The dates of a sheet's games, from a column of dates or from the time stamps that a form adds.
//!
//! A date that someone typed must be beyond doubt. A time stamp is only a clue, so one that cannot
//! be read never stops an import.

use chrono::NaiveDate;

use crate::base::dates::{self, DayOrder};
use crate::base::error::{Notices, Result};
use crate::base::names::counted;

/// A spreadsheet's count of days has so many digits before its fraction.
const SERIAL_DIGITS: usize = 5;

pub fn date(text: &str, order: DayOrder) -> Result<NaiveDate> {
    Ok(dates::moment(without_time_of_day(text), order)?.date)
}

/// `44702.35` is a spreadsheet's count of days, with the time as a fraction.
fn without_time_of_day(text: &str) -> &str {
    match text.split_once(['.', ',']) {
        Some((days, fraction))
            if days.len() == SERIAL_DIGITS
                && [days, fraction]
                    .concat()
                    .bytes()
                    .all(|byte| byte.is_ascii_digit()) =>
        {
            days
        }
        _ => text,
    }
}

/// Says which comes first in stamps such as `12/06/24 05:11 PM`, and tells of any guess. It is
/// unknown only if `given`, the user's own date, is to serve instead.
pub fn order_of_stamps(
    stamps: &[&str],
    given: Option<NaiveDate>,
    file: &str,
    notices: &mut Notices,
) -> DayOrder {
    let is_unreadable = |stamp: &&&str| {
        [DayOrder::DayFirst, DayOrder::MonthFirst]
            .iter()
            .all(|&order| date(stamp, order).is_err())
    };
    let unreadable: Vec<&&str> = stamps.iter().filter(is_unreadable).collect();
    if let Some(first) = unreadable.first() {
        let rows = counted(unreadable.len(), "row");
        notices.warn(format!("{file}: a time stamp such as \"{first}\" gives no date, which leaves {rows} without one; --date gives one"));
    }

    let shown = DayOrder::of(stamps.iter().copied());
    let is_doubtful =
        |stamp: &&&str| date(stamp, shown).is_err() && date(stamp, DayOrder::MonthFirst).is_ok();
    let Some(doubtful) = stamps.iter().find(is_doubtful) else {
        return shown;
    };
    if given.is_some() {
        return order_that_has(stamps, given).unwrap_or(DayOrder::Unknown);
    }
    // An event's days are close together. Failing that, such stamps mostly come from American forms.
    let order = if span(stamps, DayOrder::DayFirst) < span(stamps, DayOrder::MonthFirst) {
        DayOrder::DayFirst
    } else {
        DayOrder::MonthFirst
    };
    if let Ok(taken) = date(doubtful, order) {
        notices.warn(format!("{file}: took \"{doubtful}\" for {taken}; if that is wrong, `undo` and import it with --date"));
    }
    order
}

fn order_that_has(stamps: &[&str], wanted: Option<NaiveDate>) -> Option<DayOrder> {
    let mut orders = [DayOrder::MonthFirst, DayOrder::DayFirst].into_iter();
    orders.find(|&order| stamps.iter().any(|stamp| date(stamp, order).ok() == wanted))
}

/// From the first day to the last.
fn span(stamps: &[&str], order: DayOrder) -> i64 {
    let days: Vec<NaiveDate> = stamps
        .iter()
        .filter_map(|stamp| date(stamp, order).ok())
        .collect();
    match (days.iter().min(), days.iter().max()) {
        (Some(&first), Some(&last)) => (last - first).num_days(),
        _ => 0,
    }
}
