//! Logo's own words, in a table for each family.
//!
//! A primitive that does more than a plain instruction pays for it on the meter, so that the limit
//! on steps bounds the time of any run. A constant named `STEPS_...` says how many plain
//! instructions take about as long.

mod arrays;
mod cascade;
mod choices;
mod clauses;
mod exits;
mod lists;
mod loops;
mod motion;
mod numbers;
mod outcome;
mod pen;
mod searches;
mod stores;
mod table;
mod template;
mod templates;
mod text;
mod variables;

pub use table::{families, is_built_in, is_primitive, table};
