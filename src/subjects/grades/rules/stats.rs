//! Summaries of a set of scores, by the definitions that spreadsheets use: QUARTILE.INC and STDEV.S.

use num_bigint::BigInt;

use super::exact::{self, MILLION};
use crate::base::decimal::Decimal;

pub const BINS: usize = 10;

/// The mean, quartiles and deviation are rounded to two places.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    pub mean: Decimal,
    pub lowest: Decimal,
    pub quartiles: [Decimal; 3],
    pub highest: Decimal,
    /// None for a single score.
    pub deviation: Option<Decimal>,
}

pub fn summary(scores: &[Decimal]) -> Option<Summary> {
    let mut sorted: Vec<i128> = scores
        .iter()
        .map(|score| score.millionths().into())
        .collect();
    sorted.sort_unstable();
    let (mean, last) = (exact::mean(scores)?, sorted.len() - 1);
    let quartile = |which: usize| {
        let (at, quarters) = (last * which / 4, (last * which % 4) as i128);
        let between = sorted[at] * (4 - quarters) + sorted[last.min(at + 1)] * quarters;
        exact::rounded(&exact::quotient(between, 4 * MILLION), 2)
    };
    let deviation = (last > 0).then(|| {
        let (count, sum) = (
            BigInt::from(sorted.len()),
            BigInt::from(sorted.iter().sum::<i128>()),
        );
        let squares: BigInt = sorted
            .iter()
            .map(|&score| BigInt::from(score * score))
            .sum();
        let variance = (&count * squares - &sum * &sum) / (count * last);
        exact::rounded(&exact::quotient(variance.sqrt(), MILLION), 2)
    });
    Some(Summary {
        mean: exact::rounded(&mean, 2),
        lowest: *scores.iter().min()?,
        quartiles: [1, 2, 3].map(quartile),
        highest: *scores.iter().max()?,
        deviation,
    })
}

/// How many scores fall in each tenth of the points possible. The ends take whatever lies beyond them.
pub fn histogram(scores: &[Decimal], possible: Decimal) -> [usize; BINS] {
    let mut bins = [0; BINS];
    for score in scores {
        let bin = (i128::from(score.millionths()) * BINS as i128)
            .checked_div(possible.millionths().into());
        bins[bin.unwrap_or(i128::MAX).clamp(0, BINS as i128 - 1) as usize] += 1;
    }
    bins
}
