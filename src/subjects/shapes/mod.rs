//! The shape library and the languages that draw it.
//!
//! A shape is stored as source text, in Logo or as an L-system. The looser layouts in which people
//! type shapes are turned into Logo as they are read, so there is one interpreter and one form to
//! edit and export.

pub mod commands;
mod edit;
pub mod formats;
mod import;
pub mod model;
pub mod rules;
mod sql;
#[cfg(test)]
mod tests;
