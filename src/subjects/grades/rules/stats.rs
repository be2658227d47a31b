//! Summaries of a set of scores, as spreadsheets define them: QUARTILE.INC and STDEV.S.

use num_bigint::BigInt;

use super::exact::{self, MILLION};
use crate::base::decimal::Decimal;

pub const BINS: usize = 10;

/// The mean, quartiles and deviation are rounded to two places.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScoreSummary {
    pub mean: Decimal,
    pub lowest: Decimal,
    pub quartiles: [Decimal; 3],
    pub highest: Decimal,
    /// None for a single score.
    pub deviation: Option<Decimal>,
}

pub fn summary(scores: &[Decimal]) -> Option<ScoreSummary> {
    let mean = exact::mean(scores)?;
    let mut sorted: Vec<i128> = scores
        .iter()
        .map(|score| score.millionths().into())
        .collect();
    sorted.sort_unstable();
    Some(ScoreSummary {
        mean: exact::rounded(&mean, 2),
        lowest: *scores.iter().min()?,
        quartiles: [1, 2, 3].map(|which| quartile(&sorted, which)),
        highest: *scores.iter().max()?,
        deviation: deviation(&sorted),
    })
}

/// One that falls between two scores is taken in proportion.
fn quartile(sorted: &[i128], which: usize) -> Decimal {
    let last = sorted.len() - 1;
    let below = last * which / 4;
    let above = last.min(below + 1);
    let quarters_above = (last * which % 4) as i128;
    let four_times = sorted[below] * (4 - quarters_above) + sorted[above] * quarters_above;
    exact::rounded(&exact::quotient(four_times, 4 * MILLION), 2)
}

fn deviation(millionths: &[i128]) -> Option<Decimal> {
    if millionths.len() < 2 {
        return None;
    }
    let count = BigInt::from(millionths.len());
    let sum = BigInt::from(millionths.iter().sum::<i128>());
    let squares: BigInt = millionths
        .iter()
        .map(|&score| BigInt::from(score * score))
        .sum();
    let variance = (&count * squares - &sum * &sum) / (count * (millionths.len() - 1));
    Some(exact::rounded(
        &exact::quotient(variance.sqrt(), MILLION),
        2,
    ))
}

/// How many scores fall in each tenth of the points possible. The end bins take whatever lies
/// beyond them, and the last takes everything if there are no points possible.
pub fn histogram(scores: &[Decimal], possible: Decimal) -> [usize; BINS] {
    let last_bin = BINS as i128 - 1;
    let mut bins = [0; BINS];
    for score in scores {
        let scaled = i128::from(score.millionths()) * BINS as i128;
        let bin = scaled
            .checked_div(possible.millionths().into())
            .unwrap_or(last_bin);
        bins[bin.clamp(0, last_bin) as usize] += 1;
    }
    bins
}
