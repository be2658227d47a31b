//! Learns what leaves are worth from self-play alone, by fitted value iteration.
//!
//! In each round the expert plays itself with the values so far. At each turn, leaves are drawn at
//! random from the tiles off the board, filled up to a rack, and searched. A leave is worth how
//! much better its best move is (the score and the worth of what that move keeps) than the average
//! on that board. Least squares spreads this over the features.
//!
//! Sums are integers, so the result depends on the seed alone and not on the threads.

use rand::RngExt;
use rayon::prelude::*;

use super::best::Searcher;
use super::computer::Knowledge;
use super::expert::most_valuable;
use super::leaves::{FEATURES, Leaves, feature_names, for_each_feature};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::model::position::{PlayerView, Position};
use crate::subjects::games::model::tiles::{RACK_SIZE, Random, Tiles, random_stream};
use crate::subjects::words::tiles::{LetterSet, TileKind, TileSet};

const SAMPLES_A_TURN: usize = 12;
/// Pulls the features that are seldom seen towards nothing.
const RIDGE: f64 = 30.0;
/// The equations are large, so a thread takes this many games before it starts a set of its own.
const FEWEST_GAMES_A_THREAD: usize = 100;

/// Each feature's name and its worth in tenths of a point, after some rounds of so many games.
pub fn learn_leaves(
    knowledge: &Knowledge,
    rounds: u32,
    games: u32,
    seed: u64,
) -> Result<Vec<(String, i32)>> {
    let tile_set = knowledge.graph().tile_set();
    let mut leaves = Leaves::worthless(tile_set);
    for round in 0..u64::from(rounds) {
        let equations = (0..games)
            .into_par_iter()
            .with_min_len(FEWEST_GAMES_A_THREAD)
            .try_fold(NormalEquations::new, |mut equations, game| {
                let mut random = random_stream(seed, round << 32 | u64::from(game));
                study_game(knowledge, &leaves, &mut random, &mut equations);
                interrupt::check().map(|()| equations)
            })
            .try_reduce(NormalEquations::new, |one, other| Ok(one.plus(&other)))?;
        leaves = equations.solve(tile_set);
    }
    let named = feature_names(tile_set).into_iter();
    Ok(named
        .map(|(feature, name)| (name, leaves.tenths[feature]))
        .collect())
}

fn study_game(
    knowledge: &Knowledge,
    leaves: &Leaves,
    random: &mut Random,
    equations: &mut NormalEquations,
) {
    let mut searcher = knowledge.searcher();
    let mut position = Position::deal(knowledge.graph().tile_set(), 2, random);
    for seat in [0, 1].into_iter().cycle() {
        let view = position.view(seat);
        if !view.may_exchange() || position.is_over() {
            return;
        }

        let samples: [(Tiles, i32); SAMPLES_A_TURN] =
            std::array::from_fn(|_| sample_leave(&mut searcher, leaves, view, random));
        let total: i32 = samples.iter().map(|(_, value)| value).sum();
        for (leave, value) in samples {
            let mean_of_others = (total - value) / (SAMPLES_A_TURN as i32 - 1);
            equations.observe(&leave, leaves.vowels, value - mean_of_others);
        }

        let (chosen, _) = most_valuable(&mut searcher, leaves, view);
        position.make(seat, &chosen, random);
    }
}

/// A random leave, and the value of the best move once it is filled up to a rack.
fn sample_leave(
    searcher: &mut Searcher,
    leaves: &Leaves,
    view: PlayerView,
    random: &mut Random,
) -> (Tiles, i32) {
    let mut off_board = view.unseen().with(&view.rack);
    // The larger of two draws, which favours long leaves.
    let one_size = random.random_range(1..RACK_SIZE);
    let size = one_size.max(random.random_range(1..RACK_SIZE));
    let leave = off_board.draw(size, random);
    let rack = leave.with(&off_board.draw(RACK_SIZE - size, random));
    let (_, value) = most_valuable(searcher, leaves, PlayerView { rack, ..view });
    (leave, value)
}

/// Those of the least squares: a row for each feature, with the right-hand side last.
struct NormalEquations(Vec<[i64; FEATURES + 1]>);

impl NormalEquations {
    fn new() -> Self {
        Self(vec![[0; FEATURES + 1]; FEATURES])
    }

    fn observe(&mut self, leave: &Tiles, vowels: LetterSet, gain: i32) {
        let kinds: Vec<TileKind> = leave.kinds().collect();
        let mut features = Vec::new();
        for_each_feature(&kinds, vowels, |feature| features.push(feature));
        for &row in &features {
            for &column in &features {
                self.0[row][column] += 1;
            }
            self.0[row][FEATURES] += i64::from(gain);
        }
    }

    fn plus(mut self, other: &Self) -> Self {
        let sums = self.0.as_flattened_mut();
        for (sum, more) in sums.iter_mut().zip(other.0.as_flattened()) {
            *sum += more;
        }
        self
    }

    /// Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite.
    fn solve(&self, tile_set: TileSet) -> Leaves {
        let mut rows: Vec<_> = self.0.iter().map(|row| row.map(|sum| sum as f64)).collect();
        for (feature, row) in rows.iter_mut().enumerate() {
            row[feature] += RIDGE;
        }
        for feature in 0..FEATURES {
            let pivot = rows[feature].map(|cell| cell / rows[feature][feature]);
            for row in &mut rows {
                let factor = row[feature];
                for (cell, in_pivot) in row.iter_mut().zip(&pivot) {
                    *cell -= factor * in_pivot;
                }
            }
            rows[feature] = pivot;
        }
        Leaves {
            tenths: std::array::from_fn(|feature| rows[feature][FEATURES].round() as i32),
            vowels: tile_set.vowels(),
        }
    }
}
