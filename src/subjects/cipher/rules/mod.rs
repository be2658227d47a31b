//! Drawing keys, breaking messages and explaining how, with no files and no terminal.

pub mod crack;
mod english;
pub mod lesson;
pub mod random_key;
pub mod reasoning;

#[cfg(test)]
mod tests;
