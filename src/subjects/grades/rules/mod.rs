//! The arithmetic of a grade, as pure functions. `docs/grades-rules.md` states it in words.
//!
//! Everything is exact until the course percent is rounded, once. Most categories need only whole
//! millionths in `i128`; big fractions are for curves, equal weighting and the sum across
//! categories.

pub mod curves;
mod drops;
pub mod exact;
mod group_total;
pub mod late;
mod marks;
pub mod need;
mod policy;
mod scale;
mod standing;
pub mod stats;
mod total;
pub mod traps;

#[cfg(test)]
mod tests;

pub use drops::Dropped;
pub use group_total::GroupTotal;
pub use late::extension_on;
pub use marks::{Marks, could_be_a_mark};
pub use policy::{Group, Policy};
pub use scale::{Scale, ScaleStep};
pub use standing::{Adjustment, Standing};
pub use total::{Basis, Total};
