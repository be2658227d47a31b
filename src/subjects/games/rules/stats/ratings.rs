//! Elo ratings. A game of several counts as a game against each of the others, with the step shared
//! between them.

use std::collections::HashMap;

use crate::subjects::games::model::game::Outcome;
use crate::subjects::games::model::summary::{GameSummary, SeatSummary, by_date};

const FIRST_RATING: f64 = 1500.0;
/// The most that one game can move a rating.
const RATING_STEP: f64 = 32.0;

/// What players are rated before their first game.
#[derive(Default)]
pub struct StartRatings {
    /// By player.
    pub given: HashMap<String, i64>,
    /// By event and player. It serves if the player's first game is in that event.
    pub on_entering: HashMap<(String, String), i64>,
}

impl StartRatings {
    fn of(&self, player: &str, event: Option<&str>) -> f64 {
        let on_entering =
            event.and_then(|event| self.on_entering.get(&(event.into(), player.into())));
        let rating = self.given.get(player).or(on_entering);
        rating.map_or(FIRST_RATING, |&rating| rating as f64)
    }
}

/// What one game did to one player's rating.
pub struct RatingStep<'a> {
    pub game: &'a GameSummary,
    pub seat: &'a SeatSummary,
    pub before: f64,
    pub after: f64,
}

pub struct Ratings<'a> {
    starts: &'a StartRatings,
    latest: HashMap<&'a str, f64>,
    /// In order of date.
    pub steps: Vec<RatingStep<'a>>,
}

impl<'a> Ratings<'a> {
    pub fn after(games: &[&'a GameSummary], starts: &'a StartRatings) -> Self {
        let mut ratings = Self {
            starts,
            latest: HashMap::new(),
            steps: Vec::new(),
        };
        for game in by_date(games) {
            if game.seats.len() > 1 {
                ratings.take_in(game);
            }
        }
        ratings
    }

    pub fn of(&self, player: &str) -> f64 {
        self.going_into(player, None)
    }

    /// Whether the player's rating rests on anything.
    pub fn is_rated(&self, player: &str) -> bool {
        self.latest.contains_key(player) || self.starts.given.contains_key(player)
    }

    fn going_into(&self, player: &str, event: Option<&str>) -> f64 {
        match self.latest.get(player) {
            Some(&rating) => rating,
            None => self.starts.of(player, event),
        }
    }

    fn take_in(&mut self, game: &'a GameSummary) {
        let before: Vec<f64> = game
            .seats
            .iter()
            .map(|seat| self.going_into(&seat.player, game.event.as_deref()))
            .collect();
        let opponents = (before.len() - 1) as f64;
        for (own, &rating) in game.seats.iter().zip(&before) {
            // A seat ties with itself, just as expected, so it need not be left out.
            let mut surprise = 0.0;
            for (other, &other_rating) in game.seats.iter().zip(&before) {
                surprise += share_won(own.outcome_against(other)) - expected(rating, other_rating);
            }
            let after = rating + RATING_STEP * surprise / opponents;
            self.latest.insert(&own.player, after);
            self.steps.push(RatingStep {
                game,
                seat: own,
                before: rating,
                after,
            });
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
