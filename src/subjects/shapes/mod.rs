//! The shape library and the languages that draw it.
//!
//! A shape is stored as source text, in Logo or as an L-system. The looser layouts in which people type shapes are
//! turned into Logo as they are read, so there is one interpreter and one form to edit and export.

mod canvas;
pub mod commands;
mod files;
mod layout;
mod library;
mod limits;
pub mod logo;
mod logo_file;
mod lsystem;
mod shape;
pub mod sql;
#[cfg(test)]
mod tests;
mod typed;

pub use canvas::{Drawing, Keep};
pub use files::{Entry, likeness, only_defines, program, read, write};
pub use library::Library;
pub use limits::Limits;
pub use lsystem::LSystem;
pub use shape::{Kind, Shape};
pub use typed::typed;

use crate::base::limits::Limit;

pub const PROGRAM: Limit = Limit::bytes("a file of shapes", 8_000_000);

/// How a drawing is to be made.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub keep: Keep,
    pub limits: Limits,
    /// The same seed gives the same picture.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keep: Keep::Picture,
            limits: Limits::USUAL,
            seed: 0,
        }
    }
}
