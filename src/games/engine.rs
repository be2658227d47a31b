//! The computer's levels.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Greedy,
    Expert,
}
