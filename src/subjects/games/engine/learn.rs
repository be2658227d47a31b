//! Learns what leaves are worth from self-play alone, by fitted value iteration.
//!
//! In each round the expert plays itself with the values so far. At each turn, leaves are drawn at random from the
//! tiles off the board, filled up to a rack, and searched. A leave is worth how much better its best move is (the score
//! and the worth of what that move keeps) than the average on that board. Least squares spreads this over the features.
//! Sums are integers, so the result depends on the seed alone and not on the threads.

use rand::RngExt;
use rayon::prelude::*;

use super::best::Searcher;
use super::expert::most_valuable;
use super::leaves::{FEATURES, Leaves, feature_names, for_each_feature};
use super::level::Knowledge;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::position::{Position, View};
use crate::subjects::games::tiles::{self, RACK_SIZE, Tiles};

const SAMPLES_A_TURN: usize = 12;
/// Pulls the features that are seldom seen towards nothing.
const RIDGE: f64 = 30.0;

/// The normal equations: a row for each feature, with the right-hand side last.
struct Sums(Vec<[i64; FEATURES + 1]>);

impl Sums {
    fn new() -> Self {
        Self(vec![[0; FEATURES + 1]; FEATURES])
    }

    fn observe(&mut self, leave: &Tiles, gain: i32) {
        let mut features = Vec::new();
        for_each_feature(&leave.kinds().collect::<Vec<_>>(), |feature| {
            features.push(feature)
        });
        for &row in &features {
            features.iter().for_each(|&column| self.0[row][column] += 1);
            self.0[row][FEATURES] += i64::from(gain);
        }
    }

    fn merged(mut self, other: &Self) -> Self {
        self.0
            .iter_mut()
            .flatten()
            .zip(other.0.iter().flatten())
            .for_each(|(sum, more)| *sum += more);
        self
    }

    /// Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite.
    fn solve(&self) -> Leaves {
        let mut rows: Vec<_> = self.0.iter().map(|row| row.map(|sum| sum as f64)).collect();
        (0..FEATURES).for_each(|feature| rows[feature][feature] += RIDGE);
        for feature in 0..FEATURES {
            let pivot = rows[feature].map(|cell| cell / rows[feature][feature]);
            for row in &mut rows {
                let factor = row[feature];
                row.iter_mut()
                    .zip(&pivot)
                    .for_each(|(cell, by)| *cell -= factor * by);
            }
            rows[feature] = pivot;
        }
        Leaves(std::array::from_fn(|feature| {
            rows[feature][FEATURES].round() as i32
        }))
    }
}

/// Each feature's name and its worth in tenths of a point, after some rounds of so many games.
pub fn learn(
    knowledge: &Knowledge,
    rounds: u32,
    games: u32,
    seed: u64,
) -> Result<Vec<(String, i32)>> {
    let mut leaves = Leaves([0; FEATURES]);
    for round in 0..u64::from(rounds) {
        let streams = (0..games)
            .into_par_iter()
            .map(|game| round << 32 | u64::from(game))
            .with_min_len(100);
        let sums = streams.try_fold(Sums::new, |mut sums, stream| {
            study_game(
                &mut knowledge.searcher(),
                &leaves,
                &mut tiles::random(seed, stream),
                &mut sums,
            );
            interrupt::check().map(|()| sums)
        });
        leaves = sums
            .try_reduce(Sums::new, |one, other| Ok(one.merged(&other)))?
            .solve();
    }
    Ok(feature_names()
        .into_iter()
        .map(|(feature, name)| (name, leaves.0[feature]))
        .collect())
}

fn study_game(
    searcher: &mut Searcher,
    leaves: &Leaves,
    random: &mut tiles::Random,
    sums: &mut Sums,
) {
    let mut position = Position::deal(2, random);
    for seat in [0, 1].into_iter().cycle() {
        let view = position.view(seat);
        if !view.may_exchange() || position.is_over() {
            return;
        }
        let off_board = view.unseen().with(&view.rack);
        let samples = [(); SAMPLES_A_TURN].map(|()| {
            let mut pool = off_board;
            let size = random
                .random_range(1..RACK_SIZE)
                .max(random.random_range(1..RACK_SIZE));
            let leave = pool.draw(size, random);
            let rack = leave.with(&pool.draw(RACK_SIZE - size, random));
            (
                leave,
                most_valuable(searcher, leaves, View { rack, ..view }).1,
            )
        });
        let total: i32 = samples.iter().map(|(_, value)| value).sum();
        for (leave, value) in samples {
            sums.observe(
                &leave,
                value - (total - value) / (SAMPLES_A_TURN as i32 - 1),
            );
        }
        let (chosen, _) = most_valuable(searcher, leaves, view);
        position.make(seat, &chosen, random);
    }
}
