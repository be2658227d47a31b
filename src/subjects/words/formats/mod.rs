//! The files that hold word lists and lexicons.

pub mod lexicon;
pub mod list;
mod list_layout;
pub mod numbering;

#[cfg(test)]
mod tests;
