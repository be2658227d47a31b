//! Players' totals: over all their games, ranked, and against each opponent.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::subjects::games::model::game::Outcome;
use crate::subjects::games::model::summary::{BestPlay, GameSummary, SeatSummary};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Figures {
    pub player: String,
    pub games: i64,
    pub wins: i64,
    pub ties: i64,
    pub losses: i64,
    pub points: i64,
    /// Points scored less those of the best opponent, over all games.
    pub spread: i64,
    pub high_game: Option<i64>,
    /// Unknown if every game is a score slip.
    pub bingos: Option<i64>,
    pub best: Option<BestPlay>,
}

impl Figures {
    fn new(player: &str) -> Self {
        Self {
            player: player.to_owned(),
            ..Self::default()
        }
    }

    fn add(&mut self, seat: &SeatSummary, outcome: Option<Outcome>, spread: i64) {
        self.games += 1;
        match outcome {
            Some(Outcome::Win) => self.wins += 1,
            Some(Outcome::Tie) => self.ties += 1,
            Some(Outcome::Loss) => self.losses += 1,
            None => {}
        }
        self.points += seat.score;
        self.spread += spread;
        self.high_game = self.high_game.max(Some(seat.score));
        if let Some(bingos) = seat.bingos {
            *self.bingos.get_or_insert(0) += bingos;
        }
        if let Some(play) = &seat.best
            && self
                .best
                .as_ref()
                .is_none_or(|best| play.points > best.points)
        {
            self.best = Some(play.clone());
        }
    }

    /// Adds a game as if nobody else had been in it.
    fn add_against(&mut self, own: &SeatSummary, other: &SeatSummary) {
        self.add(
            own,
            Some(own.outcome_against(other)),
            own.score - other.score,
        );
    }

    pub fn average(&self) -> f64 {
        self.points as f64 / self.games.max(1) as f64
    }

    /// Sorts the best first: by wins, of which a tie is half, and then by spread.
    fn merit(&self) -> Reverse<(i64, i64)> {
        Reverse((2 * self.wins + self.ties, self.spread))
    }
}

/// Each player's figures, in the order of their first games.
pub fn figures(games: &[&GameSummary]) -> Vec<Figures> {
    let mut all = Vec::new();
    let mut index_of = HashMap::new();
    for game in games {
        for seat in &game.seats {
            let index = *index_of.entry(&seat.player).or_insert(all.len());
            if index == all.len() {
                all.push(Figures::new(&seat.player));
            }
            all[index].add(seat, seat.outcome, game.spread_of(seat).unwrap_or(0));
        }
    }
    all
}

/// Figures in order of merit, each with its rank. Equals share a rank.
pub fn standings(games: &[&GameSummary]) -> Vec<(usize, Figures)> {
    let mut all = figures(games);
    all.sort_by_key(Figures::merit);
    let mut ranked = Vec::new();
    for own in &all {
        let better = all.partition_point(|other| other.merit() < own.merit());
        ranked.push((better + 1, own.clone()));
    }
    ranked
}

/// Two players' figures in the games that they were both in.
pub struct Rivalry {
    pub own: Figures,
    pub opponent: Figures,
}

/// A player against each opponent, in the order in which they first met.
pub fn head_to_head(games: &[&GameSummary], player: &str) -> Vec<Rivalry> {
    let mut rivalries = Vec::new();
    let mut index_of = HashMap::new();
    for game in games {
        let Some(own) = game.seat_of(player) else {
            continue;
        };
        for other in game.seats.iter().filter(|other| other.player != player) {
            let index = *index_of.entry(&other.player).or_insert(rivalries.len());
            if index == rivalries.len() {
                rivalries.push(Rivalry {
                    own: Figures::new(player),
                    opponent: Figures::new(&other.player),
                });
            }
            rivalries[index].own.add_against(own, other);
            rivalries[index].opponent.add_against(other, own);
        }
    }
    rivalries
}
