//! The counts of one kind of item, and the figures that follow from them.

use std::cmp::Reverse;

use super::alphabet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Letters,
    Bigrams,
    Trigrams,
    Words,
}

impl Unit {
    pub const ALL: [Self; 4] = [Self::Letters, Self::Bigrams, Self::Trigrams, Self::Words];

    pub fn plural(self) -> &'static str {
        match self {
            Self::Letters => "letters",
            Self::Bigrams => "bigrams",
            Self::Trigrams => "trigrams",
            Self::Words => "words",
        }
    }

    pub fn singular(self) -> &'static str {
        self.plural().trim_end_matches('s')
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| {
            [unit.plural(), unit.singular()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        })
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
        let alphabet = ('A'..='Z')
            .filter(|_| unit == Unit::Letters)
            .map(|letter| (letter.into(), 0));
        let mut counts: Vec<(String, u64)> = counts.into_iter().chain(alphabet).collect();
        counts.sort_unstable();
        counts.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            if is_same {
                kept.1 = kept.1.saturating_add(next.1);
            }
            is_same
        });
        let total = counts
            .iter()
            .fold(0, |total: u64, &(_, count)| total.saturating_add(count));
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

    pub fn count(&self, item: &str) -> u64 {
        self.counts
            .binary_search_by(|(other, _)| other.as_str().cmp(item))
            .map_or(0, |at| self.counts[at].1)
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

    /// With É counted as E.
    #[must_use]
    pub fn folded(self) -> Self {
        let fold = |item: String| match alphabet::fold(&item) {
            plain if self.unit == Unit::Words => plain,
            plain => alphabet::capitals(&plain),
        };
        let counts = self
            .counts
            .into_iter()
            .map(|(item, count)| (if item.is_ascii() { item } else { fold(item) }, count));
        Self::new(self.unit, counts.filter(|(item, _)| !item.is_empty()))
    }

    /// The chance that two items picked from the text are the same.
    pub fn coincidence(&self) -> Option<f64> {
        let pairs = |count: u64| count as f64 * (count as f64 - 1.0);
        (self.total > 1).then(|| {
            self.by_item().map(|(_, count)| pairs(count)).sum::<f64>() / pairs(self.total) + 0.0
        })
    }

    /// Shannon's entropy, in bits an item.
    pub fn entropy(&self) -> Option<f64> {
        let shares = self
            .by_item()
            .filter(|&(_, count)| count > 0)
            .map(|(_, count)| self.share(count));
        (self.total > 0).then(|| shares.map(|share| share * share.recip().log2()).sum())
    }
}
