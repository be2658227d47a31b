//! Right answers, and the marks that they give.

use std::path::PathBuf;

/// The right answer to an exercise.
pub trait AnswerKey {
    /// In plain words, or nothing if the answer is right.
    fn first_difference(&self, answer: &str) -> Option<String>;
}

/// A row of the right table.
#[derive(Debug, Clone)]
pub struct ExpectedRow {
    pub item: String,
    pub value: u64,
    pub need: Need,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    /// It may be left out, but must be right if it is there.
    Optional,
}

/// A file that a pupil handed in.
pub struct AnswerFile {
    pub path: PathBuf,
    /// What a table calls it.
    pub short_name: String,
}

pub enum Verdict {
    Right,
    /// With the first difference, or the reason that the file could not be read.
    Wrong(String),
}
