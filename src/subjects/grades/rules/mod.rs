//! The arithmetic of a grade, as pure functions. `docs/grades-rules.md` states it in words.
//!
//! Everything is exact until a period's percent is rounded, once. Most categories need only whole
//! millionths in `i128`; big fractions are for curves, equal weighting and the sum across
//! categories.

mod adjustment;
mod calendar;
pub mod curves;
mod drops;
pub mod exact;
mod grading;
mod group_total;
pub mod identity;
pub mod late;
mod marks;
pub mod merging;
pub mod need;
mod overdue;
mod policy;
pub mod readiness;
mod scale;
pub mod stats;
mod total;
pub mod traps;

#[cfg(test)]
mod tests;

pub use adjustment::{Adjustment, CountedAttempt, may_be_retaken};
pub use calendar::{Calendar, check_term_open, reopen_hint};
pub use drops::Dropped;
pub use grading::{Grade, Grading, Standing};
pub use group_total::GroupTotal;
pub use marks::{Marks, could_be_a_mark};
pub use overdue::Deadlines;
pub use policy::{Group, Policy};
pub use scale::{Scale, ScaleStep};
pub use total::{Basis, Total};
