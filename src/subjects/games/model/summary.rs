//! Games without their turns, which is all that lists and statistics need.

use std::cmp::Ordering;

use super::game::{GameId, Outcome};
use super::settings::{GameKind, GameOrigin, has_board_moves};
use super::turn::Turn;

#[derive(Debug, Clone)]
pub struct GameSummary {
    pub id: GameId,
    pub kind: GameKind,
    pub origin: GameOrigin,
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
    pub best: Option<BestPlay>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BestPlay {
    pub word: String,
    pub points: i64,
}

/// A play apart from the rest of its game.
pub struct StoredPlay {
    pub game: GameId,
    /// Counted from 1.
    pub turn_number: i64,
    pub turn: Turn,
}

impl GameSummary {
    pub fn has_board_moves(&self) -> bool {
        has_board_moves(self.kind, self.origin)
    }

    pub fn seat_of(&self, player: &str) -> Option<&SeatSummary> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    /// A seat's score less the best among the others. There is none for someone who played alone.
    pub fn spread_of(&self, seat: &SeatSummary) -> Option<i64> {
        let others = self
            .seats
            .iter()
            .filter(|other| other.player != seat.player);
        let best_of_others = others.map(|other| other.score).max()?;
        Some(seat.score - best_of_others)
    }
}

impl SeatSummary {
    /// How this seat did against another of the same game, whoever else was playing.
    pub fn outcome_against(&self, other: &Self) -> Outcome {
        match self.standing().cmp(&other.standing()) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Tie,
            Ordering::Less => Outcome::Loss,
        }
    }

    /// Greater is better. The outcome comes first, since one can resign with the higher score.
    fn standing(&self) -> (bool, i64) {
        (self.outcome != Some(Outcome::Loss), self.score)
    }
}

/// Undated games come first.
pub fn by_date<'a>(games: &[&'a GameSummary]) -> Vec<&'a GameSummary> {
    let mut games = games.to_vec();
    games.sort_by_key(|game| (&game.played_on, game.id));
    games
}
