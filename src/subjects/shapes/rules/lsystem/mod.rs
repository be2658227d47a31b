//! L-systems, written as Fractint writes them.
//!
//! The string of symbols grows exponentially with the order, so it is never built. Drawing walks
//! down through the rules with a stack as deep as the order.

mod draw;
mod symbol;
mod system;
#[cfg(test)]
mod tests;

pub use system::{LSystem, without_comment};
