//! Games without their turns, which is all that lists and statistics need.

use std::cmp::Ordering;

use super::event::{Bye, Round, is_nobody};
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
    pub round: Option<Round>,
    pub finished: bool,
    pub has_resignation: bool,
    pub seats: Vec<SeatSummary>,
}

#[derive(Debug, Clone, Default)]
pub struct SeatSummary {
    pub player: String,
    pub is_computer: bool,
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

/// The file that a slip came from, and the scores that it gave, in seat order.
pub struct GameSource {
    pub file: String,
    pub scores: Vec<i64>,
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

    pub fn is_slip(&self) -> bool {
        self.origin == GameOrigin::Slip
    }

    /// A slip that was stored with `Bye` for a player is no game.
    pub fn as_bye(&self) -> Option<Bye> {
        let (own, nobody) = match &self.seats[..] {
            _ if !self.is_slip() => return None,
            [own, other] if is_nobody(&other.player) => (own, other),
            [other, own] if is_nobody(&other.player) => (own, other),
            _ => return None,
        };
        Some(Bye {
            player: own.player.clone(),
            event: self.event.clone(),
            round: self.round,
            played_on: self.played_on.clone(),
            spread: own.score - nobody.score,
        })
    }

    /// Whether it counts in figures.
    pub fn is_a_result(&self) -> bool {
        self.finished && self.as_bye().is_none()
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

/// Undated games come first. Within a day, an event's games go by their rounds.
pub fn by_date<'a>(games: &[&'a GameSummary]) -> Vec<&'a GameSummary> {
    let mut games = games.to_vec();
    games.sort_by_key(|game| (&game.played_on, game.id));
    for run in
        games.chunk_by_mut(|one, next| one.played_on == next.played_on && one.event == next.event)
    {
        if run
            .iter()
            .all(|game| game.event.is_some() && game.round.is_some())
        {
            run.sort_by_key(|game| game.round);
        }
    }
    games
}
