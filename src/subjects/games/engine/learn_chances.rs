//! Learns the chances of winning from self-play alone.
//!
//! The expert plays itself, and each turn is counted as won or lost under its size of bag and the
//! mover's edge. A logistic curve is then fitted to each size. The counts are integers, so the
//! result depends on the seed alone and not on the threads.

use rayon::prelude::*;

use super::chances::{ChanceCurve, logistic};
use super::computer::Knowledge;
use super::duel::Duel;
use super::expert;
use super::worth::TENTHS;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles, random_stream};

/// In points. A greater edge is counted as this.
const GREATEST_EDGE: i32 = 400;
const EDGES: usize = 2 * GREATEST_EDGE as usize + 1;
/// The counts are large, so a thread takes this many games before it starts a set of its own.
const FEWEST_GAMES_A_THREAD: usize = 500;
/// With more in the bag than this, one tile hardly matters, and neighbouring sizes are pooled.
const LARGEST_BAG_ALONE: usize = 20;
const POOLED_NEIGHBOURS: usize = 4;
const NEWTON_STEPS: usize = 25;
/// Keeps a fit to very few games finite.
const RIDGE: f64 = 0.01;
/// Edges are fitted in units of this many points, so that both unknowns are near 1.
const EDGE_UNIT: f64 = 100.0;

#[derive(Clone, Copy, Default)]
struct Results {
    turns: u32,
    /// Two for a win and one for a tie.
    half_wins: u32,
}

/// By size of bag, and then by edge from the least.
struct Counts(Vec<[Results; EDGES]>);

/// A curve for each size of the bag, from empty.
pub fn learn_chances(knowledge: &Knowledge, games: u32, seed: u64) -> Result<Vec<ChanceCurve>> {
    let sizes = Tiles::full_set(knowledge.graph().tile_set()).len() - 2 * RACK_SIZE + 1;
    let no_counts = || Counts(vec![[Results::default(); EDGES]; sizes]);
    let counts = (0..games)
        .into_par_iter()
        .with_min_len(FEWEST_GAMES_A_THREAD)
        .try_fold(no_counts, |mut counts, game| {
            counts.study_game(knowledge, seed, game);
            interrupt::check().map(|()| counts)
        })
        .try_reduce(no_counts, |one, other| Ok(one.plus(&other)))?;
    Ok((0..sizes).map(|in_bag| counts.fit(in_bag)).collect())
}

impl Counts {
    fn study_game(&mut self, knowledge: &Knowledge, seed: u64, game: u32) {
        let mut searcher = knowledge.searcher();
        let mut random = random_stream(seed, game.into());
        let mut duel = Duel::deal(knowledge.graph().tile_set(), &mut random);
        let mut turns: Vec<(usize, usize, i32)> = Vec::new();
        while !duel.is_over() {
            // Of the turns with an empty bag, only the first is like the others.
            if turns.last().is_none_or(|&(_, in_bag, _)| in_bag > 0) {
                turns.push((duel.mover, duel.in_bag(), duel.movers_edge()));
            }
            duel.make(&expert::choose(&mut searcher, &duel.situation()));
        }

        for (seat, in_bag, edge) in turns {
            let points = (edge + TENTHS / 2).div_euclid(TENTHS);
            let column = points.clamp(-GREATEST_EDGE, GREATEST_EDGE) + GREATEST_EDGE;
            let results = &mut self.0[in_bag][column as usize];
            let spread = duel.scores[seat] - duel.scores[1 - seat];
            results.turns += 1;
            results.half_wins += (spread.signum() + 1).unsigned_abs();
        }
    }

    fn plus(mut self, other: &Self) -> Self {
        let sums = self.0.as_flattened_mut();
        for (sum, more) in sums.iter_mut().zip(other.0.as_flattened()) {
            sum.turns += more.turns;
            sum.half_wins += more.half_wins;
        }
        self
    }

    /// The likeliest curve, by Newton's method.
    fn fit(&self, in_bag: usize) -> ChanceCurve {
        let reach = in_bag
            .saturating_sub(LARGEST_BAG_ALONE)
            .min(POOLED_NEIGHBOURS);
        let pooled = &self.0[in_bag - reach..(in_bag + reach + 1).min(self.0.len())];
        let mut fit = LogOdds::default();
        for _ in 0..NEWTON_STEPS {
            fit = fit.improved(pooled);
        }
        let scale = EDGE_UNIT * f64::from(TENTHS) / fit.slope.max(RIDGE);
        ChanceCurve {
            turn: (fit.level * scale).round() as i32,
            scale: scale.round() as i32,
        }
    }
}

/// The logarithm of the odds of winning, as a straight line over the edge.
#[derive(Clone, Copy, Default)]
struct LogOdds {
    level: f64,
    slope: f64,
}

impl LogOdds {
    fn improved(self, rows: &[[Results; EDGES]]) -> Self {
        // The likelihood's gradient, and the sums that make up its curvature.
        let mut by_level = -RIDGE * self.level;
        let mut by_slope = -RIDGE * self.slope;
        let mut weights = RIDGE;
        let mut weighted_edges = 0.0;
        let mut weighted_squares = RIDGE;
        for row in rows {
            for (results, points) in row.iter().zip(-GREATEST_EDGE..) {
                let edge = f64::from(points) / EDGE_UNIT;
                let chance = logistic(self.level + self.slope * edge);
                let turns = f64::from(results.turns);
                let surprise = f64::from(results.half_wins) / 2.0 - turns * chance;
                let weight = turns * chance * (1.0 - chance);
                by_level += surprise;
                by_slope += surprise * edge;
                weights += weight;
                weighted_edges += weight * edge;
                weighted_squares += weight * edge * edge;
            }
        }
        let determinant = weights * weighted_squares - weighted_edges * weighted_edges;
        Self {
            level: self.level
                + (weighted_squares * by_level - weighted_edges * by_slope) / determinant,
            slope: self.slope + (weights * by_slope - weighted_edges * by_level) / determinant,
        }
    }
}
