//! The shape library and the languages that draw it.
//!
//! A shape is stored as source text, in Logo, as an L-system, or as a recording of what Python
//! drew. The looser layouts in which people type shapes are turned into Logo as they are read, so
//! there is one interpreter and one form to edit and export.

pub mod commands;
mod edit;
pub mod formats;
mod import;
pub mod model;
pub mod python;
pub mod rules;
mod sql;
#[cfg(test)]
mod tests;
