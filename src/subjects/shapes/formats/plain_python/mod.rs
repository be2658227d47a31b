//! The built-in reader of Python turtle programs, which runs no Python.
//!
//! It turns one turtle's moves, `def`, `for ... in range(N)` and arithmetic into Logo that draws
//! the same lines. It refuses any other line, and never guesses.

mod calls;
mod expression;
mod statements;
#[cfg(test)]
mod tests;
mod translate;

pub use calls::circle;
pub use translate::{read, to_logo};
