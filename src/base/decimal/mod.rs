//! Exact decimal numbers, read as people and spreadsheets write them.
//!
//! `spelling` settles which punctuation is the decimal mark, and rust_decimal does the arithmetic.

mod fault;
mod number;
mod spelling;

#[cfg(test)]
mod tests;

pub use fault::NumberFault;
pub use number::{Decimal, Precision, to_fifteen_digits};
pub use spelling::Mark;
