//! Dates, times and durations as people write them.

mod durations;
mod moments;
mod spelling;

#[cfg(test)]
mod tests;

pub use durations::{duration, duration_text};
pub use moments::{DayOrder, Moment, moment, typed_date, typed_moment};
