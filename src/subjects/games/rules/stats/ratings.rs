//! Elo ratings. A game of several counts as a game against each of the others, with the step shared
//! between them.

use std::collections::HashMap;

use crate::subjects::games::model::game::Outcome;
use crate::subjects::games::model::summary::{GameSummary, by_date};

const FIRST_RATING: f64 = 1500.0;
/// The most that one game can move a rating.
const RATING_STEP: f64 = 32.0;

pub struct Ratings<'a>(HashMap<&'a str, f64>);

impl<'a> Ratings<'a> {
    pub fn after(games: &[&'a GameSummary]) -> Self {
        let mut ratings = Self(HashMap::new());
        for game in by_date(games) {
            if game.seats.len() > 1 {
                ratings.take_in(game);
            }
        }
        ratings
    }

    pub fn of(&self, player: &str) -> f64 {
        self.0.get(player).copied().unwrap_or(FIRST_RATING)
    }

    fn take_in(&mut self, game: &'a GameSummary) {
        let before: Vec<f64> = game
            .seats
            .iter()
            .map(|seat| self.of(&seat.player))
            .collect();
        let opponents = (before.len() - 1) as f64;
        for (own, &rating) in game.seats.iter().zip(&before) {
            // A seat ties with itself, just as expected, so it need not be left out.
            let mut surprise = 0.0;
            for (other, &other_rating) in game.seats.iter().zip(&before) {
                surprise += share_won(own.outcome_against(other)) - expected(rating, other_rating);
            }
            self.0
                .insert(&own.player, rating + RATING_STEP * surprise / opponents);
        }
    }
}

fn share_won(outcome: Outcome) -> f64 {
    match outcome {
        Outcome::Win => 1.0,
        Outcome::Tie => 0.5,
        Outcome::Loss => 0.0,
    }
}

/// The share of its games that one rating should win against another.
fn expected(rating: f64, other_rating: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf((other_rating - rating) / 400.0))
}
