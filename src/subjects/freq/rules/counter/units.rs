//! The units in which a text is counted.
//!
//! A short text is counted in every unit, so that its report can answer any later question. A long
//! one is counted only in the unit that was asked for, and in letters, by which two counts of it
//! are known to be of the same text.

use super::grams::GramCounter;
use super::letters::LetterCounter;
use super::words::WordCounter;
use crate::subjects::freq::model::{Accents, Counts, Tally, Unit};
use crate::subjects::freq::rules::accents::with_accents;

const SHORT_TEXT_BYTES: usize = 1_000_000;

pub struct TextCounter {
    running: Vec<UnitCounter>,
    /// The units that are counted at the end, if the text proves to be short.
    deferred: Vec<Unit>,
    /// The whole text, for as long as it is short.
    short_text: Option<String>,
}

impl TextCounter {
    pub fn new(asked: Unit) -> Self {
        let mut running = Vec::new();
        let mut deferred = Vec::new();
        for unit in Unit::ALL {
            if unit == asked || unit == Unit::Letters {
                running.push(UnitCounter::new(unit));
            } else {
                deferred.push(unit);
            }
        }
        Self {
            running,
            deferred,
            short_text: Some(String::new()),
        }
    }

    /// The text may be split anywhere.
    pub fn feed(&mut self, text: &str) {
        for counter in &mut self.running {
            counter.feed(text);
        }
        match &mut self.short_text {
            Some(held) if held.len() + text.len() <= SHORT_TEXT_BYTES => held.push_str(text),
            _ => self.short_text = None,
        }
    }

    pub fn finish(self, accents: Accents) -> Counts {
        let mut counters = self.running;
        if let Some(text) = &self.short_text {
            for unit in self.deferred {
                let mut counter = UnitCounter::new(unit);
                counter.feed(text);
                counters.push(counter);
            }
        }

        let mut tallies: Vec<Tally> = counters
            .into_iter()
            .map(|counter| with_accents(counter.finish(), accents))
            .collect();
        tallies.sort_by_key(Tally::unit);
        Counts { accents, tallies }
    }
}

enum UnitCounter {
    Letters(LetterCounter),
    Grams(Unit, GramCounter),
    Words(WordCounter),
}

impl UnitCounter {
    fn new(unit: Unit) -> Self {
        match unit {
            Unit::Letters => Self::Letters(LetterCounter::new()),
            Unit::Bigrams => Self::Grams(unit, GramCounter::of_length(2)),
            Unit::Trigrams => Self::Grams(unit, GramCounter::of_length(3)),
            Unit::Words => Self::Words(WordCounter::default()),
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
