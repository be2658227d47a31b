//! Dates, times and durations as people write them.

mod durations;
mod elapsed;
mod moments;
mod spelling;
mod typed;

#[cfg(test)]
mod tests;

pub use durations::{duration, duration_text};
pub use elapsed::elapsed_seconds;
pub use moments::{DayOrder, Moment, moment};
pub use typed::{past_date, past_moment, typed_date, typed_moment};
