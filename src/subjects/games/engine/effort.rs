//! How hard the engine thinks. Effort is a count of work and never of seconds, so that an answer
//! is the same on any machine. A clock, or Ctrl-C, can only cut it short.

/// Asked every few milliseconds, from any thread.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

pub const NEVER: ShouldStop = &|| false;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    /// For simulation, in searches for one plain move.
    pub work: u64,
    /// For each move that is valued in an endgame, in positions.
    pub nodes: u64,
    /// Whether an endgame that needs more is pursued on every core until it is proved or stopped.
    pub insists_on_proof: bool,
}

impl Effort {
    /// No simulation, and a glance at the endgame.
    pub const QUICK: Self = Self {
        work: 0,
        nodes: 300,
        insists_on_proof: false,
    };

    /// For the champion, hints and reviews.
    pub const USUAL: Self = Self {
        work: 30_000,
        nodes: 100_000,
        insists_on_proof: false,
    };
}
