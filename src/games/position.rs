//! How a board game ends.

/// What becomes of the tiles left over when a player goes out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Twice their value goes to the finisher, as in North American clubs.
    Double,
    /// Their value goes to the finisher and comes off their holders, as at home and in the UK.
    Transfer,
}
