//! The chance of winning, from a lead and the number of tiles in the bag.
//!
//! For each size of the bag it is a logistic curve, which `learn_chances.rs` fits to self-play and
//! `data/games/chances.tsv` holds. Other tile sets use the English curves.

use std::sync::LazyLock;

use super::worth::TENTHS;

/// Both are in tenths of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChanceCurve {
    /// What it is worth to have the turn.
    pub turn: i32,
    /// The lead that multiplies the odds by e.
    pub scale: i32,
}

/// By the number in the bag.
static CURVES: LazyLock<Vec<ChanceCurve>> = LazyLock::new(|| {
    let file = include_str!("../../../../data/games/chances.tsv");
    let curves: Option<_> = file.lines().skip(1).map(parse_curve).collect();
    curves.expect("the built-in chances are intact")
});

fn parse_curve(row: &str) -> Option<ChanceCurve> {
    let mut fields = row.split('\t').skip(1);
    Some(ChanceCurve {
        turn: fields.next()?.parse().ok()?,
        scale: fields.next()?.parse().ok()?,
    })
}

/// From 0 to 1, for the player to move. Their `edge` is their lead in tenths, with the worth of the
/// tiles that they last kept and less that of the opponent's.
pub fn movers_chance(edge: i32, in_bag: usize) -> f64 {
    let curve = CURVES[in_bag.min(CURVES.len() - 1)];
    logistic(f64::from(edge + curve.turn) / f64::from(curve.scale))
}

/// For a game that ends with this spread. A tie counts a half.
pub fn certain_chance(spread: i32) -> f64 {
    f64::from(spread.signum() + 1) / 2.0
}

/// For a game that would end with about this spread, after an endgame that was not proved.
pub fn likely_chance(spread: i32) -> f64 {
    const DOUBT_IN_TENTHS: f64 = 40.0;
    logistic(f64::from(spread * TENTHS) / DOUBT_IN_TENTHS)
}

pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
