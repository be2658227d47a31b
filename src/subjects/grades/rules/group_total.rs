//! From one category's scores to its total, after its drops.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::drops::{self, DropItem, Whole};
use super::exact::{self, Exact, MILLION};
use super::{Adjustment, Dropped, Group, Policy};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Assignment, Within};

/// The drop rule multiplies two sums and takes a difference. Below this, that fits in `i128`.
const LARGEST_QUICK_SUM: i128 = 1 << 62;

/// What was kept of one group.
#[derive(Debug, Clone)]
pub struct GroupTotal {
    pub earned: Exact,
    pub possible: Exact,
    /// None if nothing kept has points possible.
    pub ratio: Option<Exact>,
}

pub(super) struct CountedScore<'a> {
    pub assignment: usize,
    /// None if an adjustment has made it finer than that.
    millionths: Option<i64>,
    adjusted: Option<&'a Exact>,
}

impl<'a> CountedScore<'a> {
    #[inline]
    pub fn new(assignment: usize, raw: Decimal, adjustment: Option<&'a Adjustment>) -> Self {
        let adjusted = adjustment.map(|adjustment| &adjustment.counted);
        let millionths = match adjusted {
            Some(adjusted) => whole_millionths(adjusted),
            None => Some(raw.millionths()),
        };
        Self {
            assignment,
            millionths,
            adjusted,
        }
    }

    fn exact(&self) -> Exact {
        match self.adjusted {
            Some(adjusted) => adjusted.clone(),
            None => exact::of(Decimal::from_millionths(self.millionths.unwrap_or(0))),
        }
    }
}

fn whole_millionths(value: &Exact) -> Option<i64> {
    let scaled = value.numer() * MILLION;
    if !(&scaled % value.denom()).is_zero() {
        return None;
    }
    (scaled / value.denom()).to_i64()
}

/// The total, and the positions in `scores` of those that were dropped.
pub(super) fn of(
    policy: &Policy,
    group: &Group,
    scores: &[CountedScore<'_>],
) -> (GroupTotal, Vec<(usize, Dropped)>) {
    let within = group
        .category
        .as_ref()
        .map_or(Within::Points, |category| category.within);
    let items: Vec<DropItem<i128>> = scores
        .iter()
        .map(|score| item_in_millionths(score, &policy.assignments[score.assignment]))
        .collect();

    let size: i128 = items
        .iter()
        .map(|item| item.earned.abs() + item.possible)
        .sum();
    let are_whole = scores.iter().all(|score| score.millionths.is_some());
    if within == Within::Points && are_whole && size < LARGEST_QUICK_SUM {
        return total_in_millionths(group, &items);
    }

    let fractions: Vec<DropItem<Exact>> = scores
        .iter()
        .zip(&items)
        .map(|(score, item)| {
            item_in_fractions(score, item, &policy.assignments[score.assignment], within)
        })
        .collect();
    let whole_items = on_one_denominator(&fractions);
    let dropped = choose_drops(group, &whole_items);
    let kept = kept_positions(scores.len(), &dropped);

    let weighed = drops::sum(&whole_items, &kept);
    let has_points = weighed.possible.is_positive();
    let total = GroupTotal {
        earned: kept.iter().map(|&position| scores[position].exact()).sum(),
        possible: exact::quotient(drops::sum(&items, &kept).possible, MILLION),
        ratio: has_points.then(|| exact::quotient(weighed.earned, weighed.possible)),
    };
    (total, dropped)
}

/// The usual case, which needs no big numbers.
fn total_in_millionths(
    group: &Group,
    items: &[DropItem<i128>],
) -> (GroupTotal, Vec<(usize, Dropped)>) {
    let dropped = choose_drops(group, items);
    let kept = drops::sum(items, &kept_positions(items.len(), &dropped));
    let total = GroupTotal {
        earned: exact::quotient(kept.earned, MILLION),
        possible: exact::quotient(kept.possible, MILLION),
        ratio: (kept.possible > 0).then(|| exact::quotient(kept.earned, kept.possible)),
    };
    (total, dropped)
}

#[inline]
fn item_in_millionths(score: &CountedScore<'_>, assignment: &Assignment) -> DropItem<i128> {
    let possible = if assignment.extra_credit {
        0
    } else {
        assignment.points.millionths()
    };
    DropItem {
        earned: score.millionths.unwrap_or(0).into(),
        possible: possible.into(),
        may_drop: assignment.may_be_dropped(),
    }
}

/// Under equal weighting, every assignment is out of 1.
fn item_in_fractions(
    score: &CountedScore<'_>,
    item: &DropItem<i128>,
    assignment: &Assignment,
    within: Within,
) -> DropItem<Exact> {
    let (earned, possible) = match within {
        Within::Points => (
            score.exact(),
            Exact::new(item.possible.into(), MILLION.into()),
        ),
        // Work out of nothing has no percent to average.
        Within::Equal if assignment.points == Decimal::ZERO => (Exact::zero(), Exact::zero()),
        Within::Equal => (
            score.exact() / exact::of(assignment.points),
            exact::whole(item.possible.signum()),
        ),
    };
    DropItem {
        earned,
        possible,
        may_drop: item.may_drop,
    }
}

/// Multiplies every value by the least number that makes them all whole.
fn on_one_denominator(items: &[DropItem<Exact>]) -> Vec<DropItem<BigInt>> {
    let mut common = BigInt::one();
    for value in items.iter().flat_map(|item| [&item.earned, &item.possible]) {
        let remainder = &common % value.denom();
        if !remainder.is_zero() {
            // Reducing leaves the part of this denominator that `common` lacks.
            common *= Exact::new(remainder, value.denom().clone()).denom();
        }
    }
    items
        .iter()
        .map(|item| DropItem {
            earned: item.earned.numer() * (&common / item.earned.denom()),
            possible: item.possible.numer() * (&common / item.possible.denom()),
            may_drop: item.may_drop,
        })
        .collect()
}

fn choose_drops<T: Whole>(group: &Group, items: &[DropItem<T>]) -> Vec<(usize, Dropped)> {
    match &group.category {
        Some(category) => drops::choose(items, category.drop_lowest, category.drop_highest),
        None => Vec::new(),
    }
}

fn kept_positions(count: usize, dropped: &[(usize, Dropped)]) -> Vec<usize> {
    let mut is_kept = vec![true; count];
    for &(position, _) in dropped {
        is_kept[position] = false;
    }
    (0..count).filter(|&position| is_kept[position]).collect()
}
