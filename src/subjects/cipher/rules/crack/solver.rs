//! Trying every kind of cipher on a message, and judging the keys that each search finds.

use super::guess::KeyGuess;
use super::key_cost::key_cost;
use super::substitution::{self, SearchEffort};
use super::{ranking, vigenere};
use crate::base::error::{Error, Result};
use crate::subjects::cipher::model::letters::LETTERS;
use crate::subjects::cipher::model::{
    CipherKey, CipherKind, Clue, CrackAnswer, MULTIPLIERS, Message, Pin, Sample, Spacing,
};
use crate::subjects::cipher::rules::english::{Cost, LetterModel, choice_cost, english_cost};

/// Answers are ranked on this much of a message.
const JUDGED_LETTERS: usize = 2000;
/// The most keys that are judged by their words, for each kind and spacing.
const SHORT_LIST: usize = 24;

/// The answers, best first. There is at least one, and no two have the same plaintext.
pub fn crack(
    message: &Message,
    only_kind: Option<CipherKind>,
    clues: &[Clue],
) -> Result<Vec<CrackAnswer>> {
    if message.letters().next().is_none() {
        return Err(Error::new("the message has none of the letters A to Z"));
    }
    let mut solver = CipherSolver {
        pins: Pin::all_of(clues, message)?,
        message: message.without_repeats(),
        only_kind,
        guesses: Vec::new(),
    };

    let spacing = solver.message.apparent_spacing();
    solver.try_kinds(spacing)?;
    // The spaces may have been put in to mislead.
    if spacing == Spacing::Words && solver.guesses.first().is_some_and(KeyGuess::reads_badly) {
        solver.try_kinds(Spacing::Unbroken)?;
    }

    if solver.guesses.is_empty() {
        return Err(Error::new(match only_kind {
            Some(kind) => format!("no {} key agrees with all the clues", kind.name()),
            None => "no key agrees with all the clues".to_owned(),
        }));
    }
    Ok(ranking::answers(&solver.guesses))
}

struct CipherSolver {
    message: Message,
    only_kind: Option<CipherKind>,
    pins: Vec<Pin>,
    /// Cheapest first.
    guesses: Vec<KeyGuess>,
}

impl CipherSolver {
    fn try_kinds(&mut self, spacing: Spacing) -> Result<()> {
        let sample = self.message.sample(spacing, JUDGED_LETTERS);
        for kind in CipherKind::ALL {
            if self.only_kind.is_some_and(|only| only != kind) {
                continue;
            }
            let keys = match kind {
                CipherKind::Caesar => (0..LETTERS).map(CipherKey::Caesar).collect(),
                CipherKind::Affine => all_affine_keys(),
                CipherKind::Vigenere => vigenere::search(&self.message, &self.pins)?,
                CipherKind::Substitution => self.substitution_keys(spacing)?,
            };
            self.judge(keys, &sample);
        }
        Ok(())
    }

    /// This search is the slow one, and a clear answer of a quicker kind spares most or all of it.
    fn substitution_keys(&self, spacing: Spacing) -> Result<Vec<CipherKey>> {
        let mut effort = SearchEffort::Full;
        if let Some(best) = self.guesses.first()
            && best.is_plainly_english()
        {
            if best.key.kind() == CipherKind::Vigenere {
                return Ok(Vec::new());
            }
            effort = SearchEffort::Near(&best.key);
        }
        substitution::search(&self.message, spacing, &self.pins, effort)
    }

    /// The letter model makes a short list of the keys, and both models judge those.
    fn judge(&mut self, mut keys: Vec<CipherKey>, sample: &Sample) {
        keys.retain(|key| self.pins.iter().all(|pin| pin.allows(key)));
        let model = LetterModel::of(sample.spacing);
        keys.sort_by_cached_key(|key| {
            model.cost(&sample.decrypted(key).symbols) + key_cost(key, sample, &self.pins)
        });
        keys.dedup();
        keys.truncate(SHORT_LIST);

        let spaces_cost = self.cost_of_ignoring_spaces(sample);
        for key in keys {
            let plain = sample.decrypted(&key);
            let text_cost = english_cost(&plain);
            let cost = text_cost + spaces_cost + key_cost(&key, sample, &self.pins);
            self.guesses.push(KeyGuess {
                key,
                spacing: sample.spacing,
                letters: plain.letters().collect(),
                cost,
                text_cost,
            });
        }
        self.guesses.sort_by_key(|guess| guess.cost);
    }

    /// If spaces that look real are not, where they fall has to be accounted for as chance.
    fn cost_of_ignoring_spaces(&self, sample: &Sample) -> Cost {
        if sample.spacing == self.message.apparent_spacing() {
            return 0;
        }
        let letters = sample.symbols.len();
        let with_spaces = self.message.sample(Spacing::Words, JUDGED_LETTERS);
        let spaces = with_spaces.symbols.len() - letters;
        // There are about (e × n / k) to the power of k ways to choose k places from n.
        let cost_of_one = choice_cost(letters as f64 / spaces as f64 * std::f64::consts::E);
        spaces as Cost * cost_of_one * 3 / 4
    }
}

fn all_affine_keys() -> Vec<CipherKey> {
    let mut keys = Vec::new();
    for times in MULTIPLIERS {
        for plus in 0..LETTERS {
            keys.push(CipherKey::Affine { times, plus });
        }
    }
    keys
}
