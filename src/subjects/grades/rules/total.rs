//! From scores to category percents, and from those to the course percent.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub use super::drops::Dropped;
use super::drops::{self, Item, Whole};
use super::exact::{self, Exact, MILLION};
use super::{Adjustment, Group, Policy};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{HUNDRED, Score, Within, Work};

/// What becomes of ungraded work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// It is left out.
    Current,
    /// It counts as zero.
    Final,
}

#[derive(Debug, Clone)]
pub struct Total {
    /// To two places. None if nothing counts yet.
    pub percent: Option<Decimal>,
    /// For each of the policy's groups.
    pub parts: Vec<Part>,
    pub dropped: Vec<(usize, Dropped)>,
}

/// What was kept of one group.
#[derive(Debug, Clone)]
pub struct Part {
    pub earned: Exact,
    pub possible: Exact,
    /// None if nothing kept has points possible.
    pub ratio: Option<Exact>,
}

impl Total {
    pub fn dropped_as(&self, assignment: usize) -> Option<Dropped> {
        self.dropped
            .iter()
            .find(|(at, _)| *at == assignment)
            .map(|&(_, end)| end)
    }
}

/// A score that counts, in millionths unless an adjustment has made it finer.
struct Counted<'a> {
    at: usize,
    millionths: Option<i64>,
    adjusted: Option<&'a Exact>,
}

impl Counted<'_> {
    fn exact(&self) -> Exact {
        self.adjusted
            .cloned()
            .unwrap_or_else(|| exact::of(Decimal::from_millionths(self.millionths.unwrap_or(0))))
    }
}

pub(super) fn of(
    policy: &Policy,
    work: &[Work],
    adjustments: &[Option<Box<Adjustment>>],
    basis: Basis,
) -> Total {
    let counted = |&at: &usize| {
        let raw = match (work[at].score, basis) {
            _ if policy.assignments[at].omitted => return None,
            (Score::Excused, _) | (Score::Ungraded, Basis::Current) => return None,
            (Score::Missing | Score::Ungraded, _) => 0,
            (Score::Graded(number), _) => number.millionths(),
        };
        let adjusted = adjustments[at].as_ref().map(|it| &it.counted);
        let whole = |it: &Exact| {
            let scaled = it.numer() * MILLION;
            (&scaled % it.denom())
                .is_zero()
                .then(|| (scaled / it.denom()).to_i64())?
        };
        Some(Counted {
            at,
            millionths: adjusted.map_or(Some(raw), whole),
            adjusted,
        })
    };
    let mut dropped = Vec::new();
    let part = |group: &Group| {
        let scores: Vec<Counted<'_>> = group.members.iter().filter_map(counted).collect();
        let (part, gone) = part(policy, group, &scores);
        dropped.extend(gone.into_iter().map(|(place, end)| (scores[place].at, end)));
        part
    };
    let parts: Vec<Part> = policy.groups.iter().map(part).collect();
    let percent = if policy.is_weighted() {
        by_weights(&policy.groups, &parts)
    } else {
        by_points(&parts)
    };
    let raise = exact::quotient(policy.raise.millionths(), MILLION);
    Total {
        percent: percent.map(|percent| exact::rounded(&exact::sum(&percent, &raise), 2)),
        parts,
        dropped,
    }
}

fn part(policy: &Policy, group: &Group, scores: &[Counted<'_>]) -> (Part, Vec<(usize, Dropped)>) {
    let within = group
        .category
        .as_ref()
        .map_or(Within::Points, |category| category.within);
    let item = |score: &Counted<'_>| {
        let it = &policy.assignments[score.at];
        let possible = if it.extra_credit {
            0
        } else {
            it.points.millionths()
        };
        Item {
            earned: score.millionths.unwrap_or(0).into(),
            possible: possible.into(),
            may_drop: !it.extra_credit && !it.never_drop,
        }
    };
    let plain: Vec<Item<i128>> = scores.iter().map(item).collect();
    // The drop rule multiplies two sums and takes a difference.
    let fits = plain
        .iter()
        .map(|item| item.earned.abs() + item.possible)
        .sum::<i128>()
        < 1 << 62;
    if within == Within::Points && fits && scores.iter().all(|score| score.millionths.is_some()) {
        let (dropped, kept) = drop_from(group, &plain);
        let (earned, possible) = drops::totals(&plain, kept);
        let ratio = (possible > 0).then(|| exact::quotient(earned, possible));
        let (earned, possible) = (
            exact::quotient(earned, MILLION),
            exact::quotient(possible, MILLION),
        );
        return (
            Part {
                earned,
                possible,
                ratio,
            },
            dropped,
        );
    }
    let fraction = |(score, plain): (&Counted<'_>, &Item<i128>)| {
        let points = exact::of(policy.assignments[score.at].points);
        let (earned, possible) = match within {
            Within::Points => (
                score.exact(),
                Exact::new(plain.possible.into(), MILLION.into()),
            ),
            // Work out of nothing has no percent to average.
            Within::Equal if points.is_zero() => (Exact::zero(), Exact::zero()),
            Within::Equal => (
                score.exact() / points,
                exact::whole(plain.possible.signum()),
            ),
        };
        Item {
            earned,
            possible,
            may_drop: plain.may_drop,
        }
    };
    let items = on_one_denominator(&scores.iter().zip(&plain).map(fraction).collect::<Vec<_>>());
    let (dropped, kept) = drop_from(group, &items);
    let (above, below) = drops::totals(&items, kept.iter().copied());
    let earned = kept.iter().map(|&place| scores[place].exact()).sum();
    let possible = exact::quotient(drops::totals(&plain, kept).1, MILLION);
    (
        Part {
            earned,
            possible,
            ratio: below.is_positive().then(|| exact::quotient(above, below)),
        },
        dropped,
    )
}

/// What is dropped, and what is kept.
fn drop_from<T: Whole>(group: &Group, items: &[Item<T>]) -> (Vec<(usize, Dropped)>, Vec<usize>) {
    let dropped = group.category.as_ref().map_or(Vec::new(), |it| {
        drops::choose(items, it.drop_lowest, it.drop_highest)
    });
    let mut is_kept = vec![true; items.len()];
    dropped
        .iter()
        .for_each(|&(place, _)| is_kept[place] = false);
    (
        dropped,
        (0..items.len()).filter(|&place| is_kept[place]).collect(),
    )
}

fn on_one_denominator(items: &[Item<Exact>]) -> Vec<Item<BigInt>> {
    let values = items.iter().flat_map(|item| [&item.earned, &item.possible]);
    let common = values.fold(BigInt::one(), |common, value| {
        match &common % value.denom() {
            rest if rest.is_zero() => common,
            rest => common * Exact::new(rest, value.denom().clone()).denom(),
        }
    });
    let whole = |value: &Exact| value.numer() * (&common / value.denom());
    let item = |it: &Item<Exact>| Item {
        earned: whole(&it.earned),
        possible: whole(&it.possible),
        may_drop: it.may_drop,
    };
    items.iter().map(item).collect()
}

fn by_points(parts: &[Part]) -> Option<Exact> {
    let add = |of: fn(&Part) -> &Exact| {
        parts.iter().fold(exact::quotient(0, MILLION), |sum, part| {
            exact::sum(&sum, of(part))
        })
    };
    let (earned, possible) = (add(|part| &part.earned), add(|part| &part.possible));
    possible
        .numer()
        .is_positive()
        .then(|| exact::times(&earned, possible.denom() * 100, possible.numer().clone()))
}

/// Weights that come to less than 100 are scaled up to it; more is extra credit.
fn by_weights(groups: &[Group], parts: &[Part]) -> Option<Exact> {
    let live = groups
        .iter()
        .zip(parts)
        .filter_map(|(group, part)| Some((group.weight()?.millionths(), part.ratio.as_ref()?)));
    let (sum, weights) = live.fold(
        (Exact::zero(), 0_i128),
        |(sum, weights), (weight, ratio)| {
            (
                exact::sum(&sum, &exact::times(ratio, weight, 1)),
                weights + i128::from(weight),
            )
        },
    );
    (weights > 0).then(|| exact::times(&sum, 100, weights.min(HUNDRED.millionths().into())))
}
