//! The cost of a text as words. An unbroken text is divided in its cheapest way.
//!
//! This is Viterbi's algorithm. Going from left to right, it keeps for each place the cheapest way
//! to get there with each word that may end there.

use std::ops::Range;

use super::cost::{Cost, NAT};
use super::word_model::{NO_WORD, WordModel, WordNumber, WordPrefix};
use crate::subjects::cipher::model::letters::SPACE;
use crate::subjects::cipher::model::{Sample, Spacing};

/// The cost of a word that is in the lexicon but not in the model.
const RARE_WORD: Cost = 16 * NAT;
/// The cost of any other run of letters, before its spelling is paid for.
const UNKNOWN_WORD: Cost = 6 * NAT;
/// Each of its letters costs this on top of what the letter model asks.
const UNKNOWN_LETTER: Cost = NAT / 4;
const LONGEST_UNBROKEN_WORD: usize = 18;

/// The cheapest way to a place in the text that ends with a given word.
#[derive(Clone, Copy)]
struct WordStep {
    word: WordNumber,
    /// Of the text up to the word's end.
    cost: Cost,
    start: usize,
    /// The step before, among those that end at `start`.
    previous: usize,
}

pub struct Divisions {
    /// By the place where they end, which is past the space after the word if there is one.
    steps: Vec<Vec<WordStep>>,
}

impl Divisions {
    /// `symbol_costs` are the letter model's, which are what an unknown word costs to spell.
    pub fn of(text: &Sample, symbol_costs: &[u8]) -> Self {
        let length = text.symbols.len();
        let first_letter = match text.spacing {
            Spacing::Words => length.min(1),
            Spacing::Unbroken => 0,
        };
        let mut steps = vec![Vec::new(); length + 1];
        steps[first_letter].push(WordStep {
            word: NO_WORD,
            cost: 0,
            start: 0,
            previous: 0,
        });

        let mut divisions = Self { steps };
        let model = WordModel::get();
        for start in first_letter..length {
            divisions.add_words_from(start, text, symbol_costs, model);
        }
        divisions
    }

    /// Adds a step for each word that may start at this place.
    #[inline]
    fn add_words_from(
        &mut self,
        start: usize,
        text: &Sample,
        symbol_costs: &[u8],
        model: &WordModel,
    ) {
        let Some((cheapest, cost_so_far)) = self.cheapest_at(start) else {
            return;
        };
        let is_spaced = text.spacing == Spacing::Words;
        let mut prefix = Some(WordPrefix::EMPTY);
        let mut lexicon_node = Some(model.lexicon.root());
        let mut spelling_cost = UNKNOWN_WORD;

        for (place, &letter) in text.symbols.iter().enumerate().skip(start) {
            if letter == SPACE || (!is_spaced && place - start == LONGEST_UNBROKEN_WORD) {
                break;
            }
            prefix = prefix.and_then(|prefix| model.lengthen(prefix, letter));
            lexicon_node = lexicon_node.and_then(|node| model.lexicon.step(node, letter));
            spelling_cost += Cost::from(symbol_costs[place]) + UNKNOWN_LETTER;

            let mut end = place + 1;
            let mut cost_if_unknown = spelling_cost;
            match text.symbols.get(end) {
                Some(&SPACE) => {
                    cost_if_unknown += Cost::from(symbol_costs[end]);
                    end += 1;
                }
                // Where there are spaces, a word ends only at one.
                Some(_) if is_spaced => continue,
                _ => {}
            }
            if lexicon_node.is_some_and(|node| node.ends_word()) {
                cost_if_unknown = cost_if_unknown.min(RARE_WORD);
            }

            if let Some(prefix) = prefix
                && prefix.word != NO_WORD
            {
                self.add_known_word(prefix.word, start..end, model);
            }
            let step = WordStep {
                word: NO_WORD,
                cost: cost_so_far + cost_if_unknown,
                start,
                previous: cheapest,
            };
            self.add_unknown_word(step, end);
        }
    }

    /// A known word's cost depends on the word before, so each of those is tried.
    #[inline]
    fn add_known_word(&mut self, word: WordNumber, span: Range<usize>, model: &WordModel) {
        let steps_before = self.steps[span.start].iter().enumerate();
        let ways = steps_before.map(|(previous, before)| WordStep {
            word,
            cost: before.cost + model.cost_after(before.word, word),
            start: span.start,
            previous,
        });
        if let Some(cheapest) = ways.min_by_key(|step| step.cost) {
            self.steps[span.end].push(cheapest);
        }
    }

    /// All unknown words are alike to the word after, so a place keeps only its cheapest.
    #[inline]
    fn add_unknown_word(&mut self, step: WordStep, end: usize) {
        let steps = &mut self.steps[end];
        match steps.iter_mut().find(|kept| kept.word == NO_WORD) {
            Some(kept) if step.cost < kept.cost => *kept = step,
            Some(_) => {}
            None => steps.push(step),
        }
    }

    /// The index and the cost of the cheapest step that ends at a place.
    #[inline]
    fn cheapest_at(&self, end: usize) -> Option<(usize, Cost)> {
        let costs = self.steps[end].iter().map(|step| step.cost);
        costs.enumerate().min_by_key(|&(_, cost)| cost)
    }

    pub fn least_cost(&self) -> Cost {
        let end = self.steps.len() - 1;
        self.cheapest_at(end).map_or(0, |(_, cost)| cost)
    }

    /// Where each word is in the cheapest division.
    pub fn cheapest(&self) -> Vec<Range<usize>> {
        let mut words = Vec::new();
        let mut end = self.steps.len() - 1;
        let mut index = self.cheapest_at(end).map_or(0, |(index, _)| index);
        while end > 0 {
            let step = self.steps[end][index];
            words.push(step.start..end);
            end = step.start;
            index = step.previous;
        }
        words.reverse();
        words
    }
}
