//! What finished games add up to: players' figures, ratings and records. Each function takes games of one kind.

use super::record::{Kind, Origin, Outcome};

/// A game without its turns.
#[derive(Debug, Clone)]
pub struct Summary {
    pub id: i64,
    pub kind: Kind,
    pub origin: Origin,
    pub played_on: Option<String>,
    pub event: Option<String>,
    pub finished: bool,
    pub seats: Vec<SeatSummary>,
}

#[derive(Debug, Clone, Default)]
pub struct SeatSummary {
    pub player: String,
    pub score: i64,
    pub outcome: Option<Outcome>,
    /// Unknown for a score slip.
    pub bingos: Option<i64>,
    pub best: Option<(String, i64)>,
}

impl Summary {
    pub fn seat_of(&self, player: &str) -> Option<&SeatSummary> {
        self.seats.iter().find(|seat| seat.player == player)
    }
}
