//! What each source has said of a score.

use super::{SheetId, Work};
use crate::base::decimal::Decimal;
use crate::store::ChangeId;

/// A learning system, all plain files together, or one sheet that we exported.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WordSource(String);

impl WordSource {
    /// From a system's name, which is empty for a plain file, or from what is stored.
    pub fn named(name: &str) -> Self {
        Self(name.to_owned())
    }

    pub fn sheet(id: SheetId) -> Self {
        Self(format!("sheet {id}"))
    }

    /// Format 1 did not note where a word came from.
    pub fn unknown() -> Self {
        Self::named("?")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub source: WordSource,
    /// The import that brought it.
    pub change: ChangeId,
    pub work: Work,
}

/// The oldest first. A source has a word for each time that it said something new, so that
/// reverting an import has only to forget that import's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Words(Vec<Word>);

impl Words {
    pub fn as_slice(&self) -> &[Word] {
        &self.0
    }

    pub fn add(&mut self, word: Word) {
        self.0
            .retain(|old| (old.change, &old.source) != (word.change, &word.source));
        let position = self.0.partition_point(|old| old.change <= word.change);
        self.0.insert(position, word);
    }

    /// Adds a word, unless it is the source's last already.
    pub fn note(&mut self, source: &WordSource, change: ChangeId, work: Work) {
        if self.last(source).unwrap_or_default() != work {
            let source = source.clone();
            self.add(Word {
                source,
                change,
                work,
            });
        }
    }

    /// What the source is taken to hold now, which may be a blank.
    pub fn last(&self, source: &WordSource) -> Option<Work> {
        let last = self.0.iter().rfind(|word| word.source == *source)?;
        Some(last.work)
    }

    /// The same, with the last score that it gave. A blank erases nothing, and so it is no new
    /// starting point.
    pub fn base(&self, source: &WordSource) -> Option<Work> {
        let last = self.last(source)?;
        let mut own = self.0.iter().filter(|word| word.source == *source);
        let scored = own.rfind(|word| !word.work.given().is_blank());
        Some(scored.map_or(last, |word| word.work.given().late_by(last.late_seconds)))
    }

    /// The base of each source that has given a score, some of them more than once.
    pub fn scored_bases(&self) -> impl DoubleEndedIterator<Item = Work> {
        let bases = self.0.iter().filter_map(|word| self.base(&word.source));
        bases.filter(|work| !work.given().is_blank())
    }

    pub fn forget_change(&mut self, change: ChangeId) {
        self.0.retain(|word| word.change != change);
    }

    pub fn forget_source(&mut self, source: &WordSource) {
        self.0.retain(|word| word.source != *source);
    }

    /// The same percents of other points.
    pub fn rescaled(mut self, out_of: Decimal, possible: Decimal) -> Self {
        for word in &mut self.0 {
            word.work = word.work.rescaled(out_of, possible);
        }
        self
    }

    /// For a merge. The next file may repeat the score that lost, and that must not look like news.
    pub fn joined(of_winner: &Self, of_loser: &Self) -> Self {
        let mut joined = of_loser.clone();
        for word in &of_winner.0 {
            let losers = of_loser.base(&word.source);
            if losers.is_none_or(|work| work.given().is_blank()) {
                joined.add(word.clone());
            }
        }
        joined
    }
}
