//! Small things that every layer uses. Nothing here imports from another folder.

pub mod clock;
pub mod dates;
pub mod decimal;
pub mod error;
pub mod formula;
pub mod id;
pub mod interrupt;
pub mod limits;
pub mod names;
pub mod paths;
pub mod progress;
#[cfg(test)]
pub mod seeded;
