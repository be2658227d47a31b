//! Logo's own words, in a table for each family.
//!
//! A primitive that does more than a plain instruction pays for it on the meter, so that the limit
//! on steps bounds the time of any run. A constant named `STEPS_...` says how many plain
//! instructions take about as long.

mod arrays;
mod choices;
mod lists;
mod loops;
mod motion;
mod numbers;
mod outcome;
mod pen;
mod table;
mod templates;
mod text;
mod variables;

pub use table::{is_primitive, table};
