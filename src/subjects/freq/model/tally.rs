//! The counts of one kind of item, and the figures that follow from them.

use std::cmp::Reverse;

use super::unit::Unit;
use crate::base::id::row_id;

row_id!(TallyId);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Accents {
    Kept,
    /// É is counted as E.
    Folded,
}

/// Every tally of one text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    pub accents: Accents,
    /// At most one for a unit, in the units' order.
    pub tallies: Vec<Tally>,
}

impl Counts {
    pub fn of(&self, unit: Unit) -> Option<&Tally> {
        self.tallies.iter().find(|tally| tally.unit() == unit)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    unit: Unit,
    /// Each item once, in the order of their bytes.
    counts: Vec<(String, u64)>,
    total: u64,
}

impl Tally {
    /// Adds up items that come more than once. Letters always include A to Z.
    pub fn new(unit: Unit, counts: impl IntoIterator<Item = (String, u64)>) -> Self {
        let mut counts: Vec<(String, u64)> = counts.into_iter().collect();
        if unit == Unit::Letters {
            counts.extend(('A'..='Z').map(|letter| (letter.to_string(), 0)));
        }
        counts.sort_unstable();
        counts.dedup_by(|(item, count), (kept_item, kept_count)| {
            let is_repeat = item == kept_item;
            if is_repeat {
                *kept_count = kept_count.saturating_add(*count);
            }
            is_repeat
        });

        let numbers = counts.iter().map(|&(_, count)| count);
        let total = numbers.fold(0, u64::saturating_add);
        Self {
            unit,
            counts,
            total,
        }
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// How many items come at least once.
    pub fn different(&self) -> usize {
        self.by_item().filter(|&(_, count)| count > 0).count()
    }

    pub fn highest_count(&self) -> u64 {
        self.by_item().map(|(_, count)| count).max().unwrap_or(0)
    }

    pub fn count(&self, item: &str) -> u64 {
        let counts = &self.counts;
        match counts.binary_search_by_key(&item, |(other, _)| other.as_str()) {
            Ok(index) => counts[index].1,
            Err(_) => 0,
        }
    }

    /// A count's part of the total, from 0 to 1.
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.total.max(1) as f64
    }

    pub fn by_item(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts
            .iter()
            .map(|(item, count)| (item.as_str(), *count))
    }

    /// The most frequent first.
    pub fn by_count(&self) -> Vec<(&str, u64)> {
        let mut rows: Vec<_> = self.by_item().collect();
        rows.sort_by_key(|&(_, count)| Reverse(count));
        rows
    }

    /// Letters from A to Z and then any others; anything else with the most frequent first.
    pub fn in_usual_order(&self) -> Vec<(&str, u64)> {
        if self.unit == Unit::Letters {
            self.by_item().collect()
        } else {
            self.by_count()
        }
    }

    pub fn into_counts(self) -> Vec<(String, u64)> {
        self.counts
    }

    /// The chance that two items picked from the text are the same.
    pub fn coincidence(&self) -> Option<f64> {
        if self.total < 2 {
            return None;
        }
        let same_pairs: f64 = self.by_item().map(|(_, count)| pairs_among(count)).sum();
        Some(same_pairs / pairs_among(self.total))
    }

    /// Shannon's entropy, in bits an item.
    pub fn entropy(&self) -> Option<f64> {
        if self.total == 0 {
            return None;
        }
        let mut entropy = 0.0;
        for (_, count) in self.by_item() {
            if count > 0 {
                let share = self.share(count);
                entropy += share * share.recip().log2();
            }
        }
        Some(entropy)
    }
}

/// The ways to pick one thing and then another.
fn pairs_among(count: u64) -> f64 {
    count as f64 * count.saturating_sub(1) as f64
}
