//! Results with no moves: a score slip typed as `Ann 312 Bo 287`, or a table of them.

mod columns;
mod dating;
mod repeats;
mod rows;
mod score;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod typed;

pub use sheet::{ResultsSheet, SheetResult};
pub use table::{likeness, read};
pub use typed::{parse_seats, parse_typed};
