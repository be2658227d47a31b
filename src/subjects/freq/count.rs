//! One pass over a text of any size.
//!
//! A short text is counted in every unit, so that its report can answer any later question. A long one is counted only
//! in the unit that was asked for, and in letters, by which two counts of it are known to be of the same text.

use super::grams::Grams;
use super::letters::Letters;
use super::words::Words;
use super::{Tally, Unit};

const SHORT_TEXT_BYTES: usize = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Accents {
    Kept,
    Folded,
}

/// What was counted in one text.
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

enum UnitCounter {
    Letters(Letters),
    Grams(Unit, Grams),
    Words(Words),
}

impl UnitCounter {
    fn new(unit: Unit) -> Self {
        match unit {
            Unit::Letters => Self::Letters(Letters::default()),
            Unit::Bigrams => Self::Grams(unit, Grams::of_length(2)),
            Unit::Trigrams => Self::Grams(unit, Grams::of_length(3)),
            Unit::Words => Self::Words(Words::default()),
        }
    }

    fn feed(&mut self, text: &str) {
        match self {
            Self::Letters(letters) => letters.feed(text),
            Self::Grams(_, grams) => grams.feed(text),
            Self::Words(words) => words.feed(text),
        }
    }

    fn finish(self) -> Tally {
        match self {
            Self::Letters(letters) => Tally::new(Unit::Letters, letters.finish()),
            Self::Grams(unit, grams) => Tally::new(unit, grams.finish()),
            Self::Words(words) => Tally::new(Unit::Words, words.finish()),
        }
    }
}

pub struct Counter {
    asked: Unit,
    running: Vec<UnitCounter>,
    /// The whole text, for as long as it is short.
    short_text: Option<String>,
}

impl Counter {
    pub fn new(asked: Unit) -> Self {
        let units = Unit::ALL
            .into_iter()
            .filter(|&unit| unit == asked || unit == Unit::Letters);
        Self {
            asked,
            running: units.map(UnitCounter::new).collect(),
            short_text: Some(String::new()),
        }
    }

    /// The text may be split anywhere.
    pub fn feed(&mut self, text: &str) {
        self.running
            .iter_mut()
            .for_each(|counter| counter.feed(text));
        self.short_text = self
            .short_text
            .take()
            .filter(|held| held.len() + text.len() <= SHORT_TEXT_BYTES)
            .map(|held| held + text);
    }

    pub fn finish(mut self, accents: Accents) -> Counts {
        if let Some(text) = &self.short_text {
            for unit in Unit::ALL
                .into_iter()
                .filter(|&unit| unit != self.asked && unit != Unit::Letters)
            {
                let mut counter = UnitCounter::new(unit);
                counter.feed(text);
                self.running.push(counter);
            }
        }
        let tallies = self.running.into_iter().map(UnitCounter::finish);
        let mut tallies: Vec<Tally> = tallies
            .map(|tally| {
                if accents == Accents::Folded {
                    tally.folded()
                } else {
                    tally
                }
            })
            .collect();
        tallies.sort_by_key(Tally::unit);
        Counts { accents, tallies }
    }
}
