//! Results with no moves: a score slip typed as `Ann 312 Bo 287`, or a table of them.

mod columns;
mod score;
mod table;
#[cfg(test)]
mod tests;
mod typed;

pub use table::{likeness, read};
pub use typed::parse_typed;
