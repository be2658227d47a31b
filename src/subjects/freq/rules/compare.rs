//! Two tallies side by side.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::subjects::freq::model::Tally;

/// An item of either tally. Shares are from 0 to 1.
pub struct ComparedItem<'a> {
    pub item: &'a str,
    /// In the first tally.
    pub count: u64,
    pub share: f64,
    pub other_share: f64,
}

impl ComparedItem<'_> {
    /// The most frequent in the first tally comes first. The other tally settles a tie.
    pub fn by_frequency(&self, next: &Self) -> Ordering {
        let by_share = next.share.total_cmp(&self.share);
        by_share.then(next.other_share.total_cmp(&self.other_share))
    }
}

/// Every item of either tally, in the order of their bytes.
pub fn side_by_side<'a>(one: &'a Tally, other: &'a Tally) -> Vec<ComparedItem<'a>> {
    let mut counts = BTreeMap::<&str, [u64; 2]>::new();
    for (side, tally) in [one, other].into_iter().enumerate() {
        for (item, count) in tally.by_item() {
            counts.entry(item).or_default()[side] = count;
        }
    }
    counts
        .into_iter()
        .map(|(item, [count, other_count])| ComparedItem {
            item,
            count,
            share: one.share(count),
            other_share: other.share(other_count),
        })
        .collect()
}

/// The share of one text's items that would have to change for it to have the other's frequencies,
/// from 0 to 1.
pub fn distance(one: &Tally, other: &Tally) -> f64 {
    let items = side_by_side(one, other);
    let gaps = items.iter().map(|row| (row.share - row.other_share).abs());
    // Changing one item narrows two gaps.
    gaps.sum::<f64>() / 2.0
}
