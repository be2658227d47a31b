//! A set of words as a graph in which each path from the root spells one. Words share the nodes of
//! their beginnings and of their endings (a DAWG), which makes it small enough to build in.

mod build;
mod cells;
mod edit;
mod letters;

#[cfg(test)]
mod tests;

pub use cells::{Node, WordGraph};
pub use letters::{ALL_LETTERS, bits, spell};
