//! Turning guesses into answers, and saying how sure each is.
//!
//! Each guess has a weight that follows from its cost. So has the chance that the message is
//! something else altogether.

use super::guess::KeyGuess;
use crate::subjects::cipher::model::{CipherKind, Confidence, CrackAnswer};
use crate::subjects::cipher::rules::english::nats;

/// What a message that is not English is taken to cost, in nats a letter.
const NOT_ENGLISH: f64 = 2.6;
/// Gaps in cost are divided by this. The models are surer than they should be, and the search has
/// seen only some of the rivals.
const CAUTION: f64 = 2.0;
/// A plaintext is nearly right if this share of its letters are.
const NEARLY_RIGHT: f64 = 0.95;
/// With fewer letters, a wrong substitution often reads as well as the right one.
const FEWEST_FOR_A_SURE_SUBSTITUTION: usize = 60;

/// Takes one guess or more, cheapest first.
pub fn answers(guesses: &[KeyGuess]) -> Vec<CrackAnswer> {
    let rivals = Rivals::among(guesses);
    let best = rivals.best();
    let mut answers = vec![answer(best, rivals.confidence_in_best())];
    for guess in &rivals.guesses[1..] {
        let confidence = rivals.confidence_in_runner_up(guess);
        if confidence == Confidence::Unlikely && is_garbled_copy(guess, best) {
            continue;
        }
        answers.push(answer(guess, confidence));
    }
    answers
}

fn answer(guess: &KeyGuess, confidence: Confidence) -> CrackAnswer {
    CrackAnswer {
        key: guess.key.clone(),
        confidence,
        bits: guess.bits_a_letter(),
        spacing: guess.spacing,
    }
}

/// The best key written out three times with one letter changed, say, is no rival to it.
fn is_garbled_copy(guess: &KeyGuess, best: &KeyGuess) -> bool {
    if guess.agreement(best) <= 0.5 {
        return false;
    }
    guess.key.kind() != best.key.kind() || guess.key.to_string().len() != best.key.to_string().len()
}

struct Rivals<'a> {
    /// Cheapest first, and each plaintext once.
    guesses: Vec<&'a KeyGuess>,
}

impl<'a> Rivals<'a> {
    fn among(all: &'a [KeyGuess]) -> Self {
        let mut guesses: Vec<&KeyGuess> = Vec::new();
        for guess in all {
            if guesses.iter().all(|kept| kept.letters != guess.letters) {
                guesses.push(guess);
            }
        }
        Self { guesses }
    }

    fn best(&self) -> &'a KeyGuess {
        self.guesses[0]
    }

    fn confidence_in_best(&self) -> Confidence {
        let best = self.best();
        let exactly_right = self.chance_of(|guess| guess.letters == best.letters);
        let nearly_right = self.chance_of(|guess| guess.agreement(best) >= NEARLY_RIGHT);
        let is_short_substitution = best.key.kind() == CipherKind::Substitution
            && best.letters.len() < FEWEST_FOR_A_SURE_SUBSTITUTION;

        if nearly_right >= 0.99 && exactly_right > 0.9 && !is_short_substitution {
            Confidence::Sure
        } else if nearly_right >= 0.85 {
            Confidence::Likely
        } else {
            Confidence::Unsure
        }
    }

    fn confidence_in_runner_up(&self, runner_up: &KeyGuess) -> Confidence {
        if self.chance_of(|guess| guess.letters == runner_up.letters) > 0.05 {
            Confidence::Unsure
        } else {
            Confidence::Unlikely
        }
    }

    /// The chance that the truth is one of the guesses that are picked.
    fn chance_of(&self, is_picked: impl Fn(&KeyGuess) -> bool) -> f64 {
        let mut picked = 0.0;
        let mut all = 0.0;
        for guess in &self.guesses {
            let weight = self.weight(nats(guess.cost));
            all += weight;
            if is_picked(guess) {
                picked += weight;
            }
        }
        picked / (all + self.weight_of_something_else())
    }

    fn weight_of_something_else(&self) -> f64 {
        let letters = self.best().letters.len() as f64;
        let head_start_for_english = letters.min(20.0);
        self.weight(NOT_ENGLISH * letters + head_start_for_english)
    }

    /// The best guess weighs 1.
    fn weight(&self, cost_in_nats: f64) -> f64 {
        /// It keeps a weight finite.
        const GREATEST_POWER: f64 = 100.0;
        let power = (nats(self.best().cost) - cost_in_nats) / CAUTION;
        power.min(GREATEST_POWER).exp()
    }
}
