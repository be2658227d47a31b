//! Choosing what to drop.
//!
//! Dropping the lowest percent, or one at a time, can cost a student marks (Kane and Kane, 2006).
//! Instead, take any choice and its ratio q, and keep the items with the largest
//! `earned - q * possible`. That choice has a ratio above q if any has, so repeating it ends at the
//! best, in a few rounds of sorting (Dinkelbach's method).

use std::cmp::Reverse;

use num_traits::Signed;

/// `i128` or a big integer.
pub trait Whole: Signed + Ord + Clone {}
impl<T: Signed + Ord + Clone> Whole for T {}

#[derive(Debug, Clone)]
pub struct DropItem<T> {
    pub earned: T,
    pub possible: T,
    pub may_drop: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dropped {
    Lowest,
    Highest,
}

#[derive(Debug, Clone, Copy)]
pub struct DropCounts {
    pub lowest: usize,
    pub highest: usize,
}

#[derive(Debug, Clone)]
pub struct PointSums<T> {
    pub earned: T,
    pub possible: T,
}

impl<T: Whole> PointSums<T> {
    fn zero() -> Self {
        Self {
            earned: T::zero(),
            possible: T::zero(),
        }
    }

    fn plus(mut self, items: &[DropItem<T>], positions: &[usize]) -> Self {
        for &position in positions {
            self.earned = self.earned + items[position].earned.clone();
            self.possible = self.possible + items[position].possible.clone();
        }
        self
    }

    fn has_same_ratio(&self, other: &Self) -> bool {
        self.earned.clone() * other.possible.clone() == other.earned.clone() * self.possible.clone()
    }

    /// `earned - q * possible` for an item, where q is this ratio, multiplied up to stay whole.
    #[inline]
    fn gain_from(&self, item: &DropItem<T>) -> T {
        item.earned.clone() * self.possible.clone() - self.earned.clone() * item.possible.clone()
    }
}

pub fn sum<T: Whole>(items: &[DropItem<T>], positions: &[usize]) -> PointSums<T> {
    PointSums::zero().plus(items, positions)
}

/// How many go from each end, given how many may. One always stays.
pub fn counts(droppable: usize, lowest: u32, highest: u32) -> DropCounts {
    let lowest = (lowest as usize).min(droppable.saturating_sub(1));
    let mut highest = highest as usize;
    if lowest + highest >= droppable {
        highest = 0;
    }
    DropCounts { lowest, highest }
}

/// The positions of the items to drop.
pub fn choose<T: Whole>(items: &[DropItem<T>], lowest: u32, highest: u32) -> Vec<(usize, Dropped)> {
    if lowest == 0 && highest == 0 {
        return Vec::new();
    }
    let (mut candidates, fixed): (Vec<usize>, Vec<usize>) =
        (0..items.len()).partition(|&position| items[position].may_drop);
    let fixed = sum(items, &fixed);
    let counts = counts(candidates.len(), lowest, highest);

    let mut dropped = Vec::new();
    for (count, end) in [
        (counts.lowest, Dropped::Lowest),
        (counts.highest, Dropped::Highest),
    ] {
        if count == 0 {
            continue;
        }
        let keep = candidates.len() - count;
        put_kept_first(items, &fixed, &mut candidates, keep, end);
        dropped.extend(candidates.drain(keep..).map(|position| (position, end)));
    }
    dropped
}

/// Puts first the `keep` candidates that should stay. `fixed` is the work that cannot be dropped.
fn put_kept_first<T: Whole>(
    items: &[DropItem<T>],
    fixed: &PointSums<T>,
    candidates: &mut [usize],
    keep: usize,
    end: Dropped,
) {
    // Any first guess would do. The ratio with nothing dropped is close, and saves a round.
    let mut guess = fixed.clone().plus(items, candidates);
    if !guess.possible.is_positive() {
        guess = PointSums {
            earned: T::zero(),
            possible: T::one(),
        };
    }
    loop {
        candidates.sort_by_cached_key(|&position| {
            let item = &items[position];
            let merit = match end {
                Dropped::Lowest => guess.gain_from(item),
                Dropped::Highest => -guess.gain_from(item),
            };
            // On a tie the one worth more stays, and then the later.
            Reverse((merit, item.possible.clone(), position))
        });
        if fixed.possible.is_zero() {
            keep_one_with_points(items, candidates, keep);
        }

        let next = fixed.clone().plus(items, &candidates[..keep]);
        if next.possible.is_zero() || next.has_same_ratio(&guess) {
            return;
        }
        guess = next;
    }
}

/// Something with points possible must stay, or there would be nothing to divide by.
fn keep_one_with_points<T: Whole>(items: &[DropItem<T>], candidates: &mut [usize], keep: usize) {
    let best_with_points = candidates
        .iter()
        .position(|&position| items[position].possible.is_positive());
    if let Some(best) = best_with_points
        && best >= keep
    {
        candidates.swap(keep - 1, best);
    }
}
