//! Choosing what to drop.
//!
//! Dropping the lowest percent, or one at a time, can cost a student marks (Kane and Kane, 2006). Instead, take any
//! choice and its ratio q, and keep the items with the largest `earned - q * possible`. That choice has a ratio above q
//! if any has, so repeating it ends at the best, in a few rounds of sorting (Dinkelbach's method).

use num_traits::Signed;

pub trait Whole: Signed + Ord + Clone {}
impl<T: Signed + Ord + Clone> Whole for T {}

#[derive(Debug, Clone)]
pub struct Item<T> {
    pub earned: T,
    pub possible: T,
    pub may_drop: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dropped {
    Lowest,
    Highest,
}

/// How many of the lowest and of the highest go, given how many may. One always stays.
pub fn counts(droppable: usize, lowest: u32, highest: u32) -> (usize, usize) {
    let low = (lowest as usize).min(droppable.saturating_sub(1));
    (
        low,
        if low + highest as usize >= droppable {
            0
        } else {
            highest as usize
        },
    )
}

/// The positions of the items to drop.
pub fn choose<T: Whole>(items: &[Item<T>], lowest: u32, highest: u32) -> Vec<(usize, Dropped)> {
    if lowest == 0 && highest == 0 {
        return Vec::new();
    }
    let (mut kept, fixed): (Vec<usize>, Vec<usize>) =
        (0..items.len()).partition(|&at| items[at].may_drop);
    let (fixed, (low, high)) = (totals(items, fixed), counts(kept.len(), lowest, highest));
    let mut dropped = Vec::new();
    for (count, end) in [(low, Dropped::Lowest), (high, Dropped::Highest)]
        .into_iter()
        .filter(|(count, _)| *count > 0)
    {
        let keep = kept.len() - count;
        arrange(items, &fixed, &mut kept, keep, end);
        dropped.extend(kept.drain(keep..).map(|at| (at, end)));
    }
    dropped
}

/// Earned and possible.
pub fn totals<T: Whole>(items: &[Item<T>], which: impl IntoIterator<Item = usize>) -> (T, T) {
    which
        .into_iter()
        .fold((T::zero(), T::zero()), |(earned, possible), at| {
            (
                earned + items[at].earned.clone(),
                possible + items[at].possible.clone(),
            )
        })
}

/// Puts the `keep` candidates that should stay first.
fn arrange<T: Whole>(
    items: &[Item<T>],
    fixed: &(T, T),
    candidates: &mut [usize],
    keep: usize,
    end: Dropped,
) {
    let with_fixed = |which: &[usize]| {
        let (earned, possible) = totals(items, which.iter().copied());
        (earned + fixed.0.clone(), possible + fixed.1.clone())
    };
    // Any first guess would do. The ratio with nothing dropped is close, and saves a round.
    let guess = Some(with_fixed(candidates)).filter(|(_, possible)| possible.is_positive());
    let (mut earned, mut possible) = guess.unwrap_or((T::zero(), T::one()));
    loop {
        candidates.sort_by_cached_key(|&at| {
            let item = &items[at];
            let gain =
                item.earned.clone() * possible.clone() - earned.clone() * item.possible.clone();
            // On a tie the one worth more stays, and then the later.
            std::cmp::Reverse((
                if end == Dropped::Lowest { gain } else { -gain },
                item.possible.clone(),
                at,
            ))
        });
        // Something with points must stay, or there would be nothing to divide by.
        let with_points = candidates
            .iter()
            .position(|&at| items[at].possible.is_positive());
        if let Some(best) = with_points.filter(|&best| best >= keep && fixed.1.is_zero()) {
            candidates.swap(keep - 1, best);
        }
        let next = with_fixed(&candidates[..keep]);
        if next.1.is_zero() || next.0.clone() * possible == earned * next.1.clone() {
            return;
        }
        (earned, possible) = next;
    }
}
