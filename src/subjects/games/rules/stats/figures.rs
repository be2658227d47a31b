//! Players' totals: over all their games, ranked, and against each opponent.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::subjects::games::model::event::{Bye, SpreadCaps};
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
    pub fn new(player: &str) -> Self {
        Self {
            player: player.to_owned(),
            ..Self::default()
        }
    }

    pub fn add_to_standing(&mut self, outcome: Option<Outcome>, spread: i64) {
        match outcome {
            Some(Outcome::Win) => self.wins += 1,
            Some(Outcome::Tie) => self.ties += 1,
            Some(Outcome::Loss) => self.losses += 1,
            None => {}
        }
        self.spread += spread;
    }

    fn add(&mut self, seat: &SeatSummary, outcome: Option<Outcome>, spread: i64) {
        self.add_to_standing(outcome, spread);
        self.games += 1;
        self.points += seat.score;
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

    /// Such as `3-1-0`.
    pub fn record(&self) -> String {
        format!("{}-{}-{}", self.wins, self.losses, self.ties)
    }

    /// Two for a win and one for a tie.
    pub fn half_wins(&self) -> i64 {
        2 * self.wins + self.ties
    }

    /// Sorts the best first: by wins, of which a tie is half, and then by spread.
    fn merit(&self) -> Reverse<(i64, i64)> {
        Reverse((self.half_wins(), self.spread))
    }
}

/// Each player's figures, in the order of their first games.
pub fn figures(games: &[&GameSummary]) -> Vec<Figures> {
    with_byes_and_caps(games, &[], &SpreadCaps::default())
}

/// The same as standings count them. A bye adds to wins and spread, and is no game.
pub fn with_byes_and_caps(games: &[&GameSummary], byes: &[Bye], caps: &SpreadCaps) -> Vec<Figures> {
    let mut tally = FiguresTally::default();
    for game in games {
        for seat in &game.seats {
            let spread = caps.limit(game.spread_of(seat).unwrap_or(0), game.round);
            tally.of(&seat.player).add(seat, seat.outcome, spread);
        }
    }
    for bye in byes {
        tally
            .of(&bye.player)
            .add_to_standing(bye.outcome(), bye.spread);
    }
    tally.all
}

#[derive(Default)]
struct FiguresTally<'a> {
    all: Vec<Figures>,
    index_of: HashMap<&'a str, usize>,
}

impl<'a> FiguresTally<'a> {
    fn of(&mut self, player: &'a str) -> &mut Figures {
        let index = *self.index_of.entry(player).or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push(Figures::new(player));
        }
        &mut self.all[index]
    }
}

/// Figures in order of merit, each with its rank. Equals share a rank, and keep their order.
pub fn ranked(mut all: Vec<Figures>) -> Vec<(usize, Figures)> {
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
