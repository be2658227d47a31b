//! A set of words as a graph in which each path from the root spells one. Words share the nodes of
//! their beginnings and of their endings (a DAWG), which makes it small enough to build in.

mod bits;
mod build;
mod cells;
mod edit;

#[cfg(test)]
mod tests;

pub use bits::bits;
pub use cells::{Node, WordGraph};
