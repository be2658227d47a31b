//! One shape's lines, before and after they are turned into Logo.

use crate::base::error::Error;

/// A shape as it was typed.
#[derive(Debug, Default)]
pub struct Block {
    /// Nothing for commands that come under no name.
    pub name: Option<String>,
    pub inputs: Vec<String>,
    pub first_line: usize,
    pub lines: Vec<TypedLine>,
}

#[derive(Debug, Default)]
pub struct TypedLine {
    pub number: usize,
    pub indent: usize,
    pub text: String,
    /// Whether it comes first, or after a blank or ruled line.
    pub follows_a_gap: bool,
}

/// A block as Logo.
#[derive(Default)]
pub struct Translation {
    pub lines: Vec<LogoLine>,
    pub is_python: bool,
    /// The first thing that the block left unsaid.
    pub assumption: Option<Assumption>,
}

pub struct LogoLine {
    /// The line of the file that it came from.
    pub number: usize,
    pub text: String,
}

pub struct Assumption {
    pub line: usize,
    pub note: &'static str,
}

/// Why a block can't be translated.
pub struct BadLine {
    pub line: usize,
    pub error: Error,
}
