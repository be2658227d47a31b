//! Trying every kind of cipher on a message, ranking the answers and saying how sure the best one is.

use super::clue::{self, Pin};
use super::english::{self, Cost, Grams, NAT, Spacing, Vocabulary, choice};
use super::key::MULTIPLIERS;
use super::message::Sample;
use super::substitution::{self, Effort};
use super::{Clue, Key, Kind, LETTERS, Message, spelled, vigenere};
use crate::base::error::{Error, Result};

/// Answers are ranked on this much of a message.
const JUDGED_LETTERS: usize = 2000;
/// The most answers that are judged by their words, for each kind and spacing.
const SHORT_LIST: usize = 24;
/// In nats a letter. English costs about 2.
const PLAINLY_ENGLISH: f64 = 2.3;
const NOT_ENGLISH: f64 = 2.6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Unlikely,
    Unsure,
    Likely,
    Sure,
}

impl Confidence {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unlikely => "unlikely",
            Self::Unsure => "unsure",
            Self::Likely => "likely",
            Self::Sure => "sure",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Answer {
    pub key: Key,
    pub confidence: Confidence,
    /// Bits a letter to state the key and the plaintext. Lower is better.
    pub bits: f64,
    spacing: Spacing,
}

impl Answer {
    /// The plaintext with spaces between its likeliest words, if the message's own spaces don't show them.
    pub fn in_words(&self, message: &Message) -> Option<String> {
        const MOST_LETTERS: usize = 20_000;
        if self.spacing == Spacing::Words || message.letters().nth(MOST_LETTERS).is_some() {
            return None;
        }
        let (plain, mut start) = (
            message
                .sample(self.spacing, MOST_LETTERS)
                .decrypted(&self.key),
            0,
        );
        let words = english::word_ends(&plain)
            .into_iter()
            .map(|end| spelled(&plain.symbols[std::mem::replace(&mut start, end)..end]));
        Some(words.collect::<Vec<_>>().join(" ").to_lowercase())
    }
}

struct Guess {
    key: Key,
    spacing: Spacing,
    letters: Vec<u8>,
    /// Of the plaintext and the key together.
    cost: Cost,
    text_cost: Cost,
}

impl Guess {
    fn is_plainly_english(&self) -> bool {
        nats(self.cost) < PLAINLY_ENGLISH * self.letters.len() as f64 + 5.0
    }

    /// The share of their letters that are the same.
    fn agreement(&self, other: &Self) -> f64 {
        let same = self
            .letters
            .iter()
            .zip(&other.letters)
            .filter(|(one, other)| one == other);
        same.count() as f64 / self.letters.len() as f64
    }
}

fn nats(cost: Cost) -> f64 {
    f64::from(cost) / f64::from(NAT)
}

/// The answers, best first. There is at least one, and no two have the same plaintext.
pub fn crack(message: &Message, kind: Option<Kind>, clues: &[Clue]) -> Result<Vec<Answer>> {
    if message.letters().next().is_none() {
        return Err(Error::new("the message has none of the letters A to Z"));
    }
    let pins = clue::pins(clues, message)?;
    let message = &message.without_repeats();
    let spacing = message.apparent_spacing();
    let mut solver = Solver {
        message,
        kind,
        pins,
        guesses: Vec::new(),
    };
    solver.try_kinds(spacing)?;
    // The spaces may have been put in to mislead.
    if spacing == Spacing::Words
        && solver
            .guesses
            .first()
            .is_some_and(|best| solver.doubts_the_spaces(best))
    {
        solver.try_kinds(Spacing::Unbroken)?;
    }
    if solver.guesses.is_empty() {
        let kind = kind.map_or(String::new(), |kind| format!("{} ", kind.name()));
        return Err(Error::new(format!(
            "no {kind}key agrees with all the clues"
        )));
    }
    Ok(ranked(&solver.guesses))
}

struct Solver<'a> {
    message: &'a Message,
    kind: Option<Kind>,
    pins: Vec<Pin>,
    /// Cheapest first.
    guesses: Vec<Guess>,
}

impl Solver<'_> {
    fn doubts_the_spaces(&self, best: &Guess) -> bool {
        nats(best.text_cost) > (PLAINLY_ENGLISH + 0.2) * best.letters.len() as f64
    }

    /// The quick kinds go first, and a clear answer spares the slow ones.
    fn try_kinds(&mut self, spacing: Spacing) -> Result<()> {
        let sample = self.message.sample(spacing, JUDGED_LETTERS);
        let asked = self.kind;
        for kind in Kind::ALL
            .into_iter()
            .filter(|&kind| asked.is_none_or(|asked| asked == kind))
        {
            let clear = self
                .guesses
                .first()
                .filter(|best| best.is_plainly_english())
                .map(|best| &best.key);
            let keys = match (kind, clear) {
                (Kind::Caesar, _) => (0..LETTERS).map(Key::Caesar).collect(),
                (Kind::Affine, _) => MULTIPLIERS
                    .iter()
                    .flat_map(|&times| (0..LETTERS).map(move |plus| Key::Affine { times, plus }))
                    .collect(),
                (Kind::Vigenere, _) => vigenere::search(self.message, &self.pins)?,
                (Kind::Substitution, Some(Key::Vigenere(_))) => Vec::new(),
                (Kind::Substitution, _) => substitution::search(
                    self.message,
                    spacing,
                    &self.pins,
                    clear.map_or(Effort::Full, Effort::Near),
                )?,
            };
            self.judge(keys, &sample);
        }
        Ok(())
    }

    fn judge(&mut self, mut keys: Vec<Key>, sample: &Sample) {
        keys.retain(|key| clue::allow(&self.pins, key));
        let grams = Grams::of(sample.spacing);
        keys.sort_by_cached_key(|key| {
            grams.cost(&sample.decrypted(key).symbols) + self.key_cost(key, sample)
        });
        keys.dedup();
        let spaces_cost = self.cost_of_ignoring_spaces(sample);
        for key in keys.into_iter().take(SHORT_LIST) {
            let plain = sample.decrypted(&key);
            let text_cost = english::cost(&plain);
            let cost = text_cost + spaces_cost + self.key_cost(&key, sample);
            self.guesses.push(Guess {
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
        let spaces = self
            .message
            .sample(Spacing::Words, JUDGED_LETTERS)
            .symbols
            .len()
            - letters;
        spaces as Cost * choice(letters as f64 / spaces as f64 * std::f64::consts::E) * 3 / 4
    }

    fn key_cost(&self, key: &Key, sample: &Sample) -> Cost {
        const USUAL_LENGTHS: f64 = 12.0;
        const USUAL_WORDS: f64 = 30_000.0;
        match key {
            Key::Caesar(_) => choice(LETTERS.into()),
            Key::Affine { .. } => choice(f64::from(LETTERS) * MULTIPLIERS.len() as f64),
            Key::Vigenere(shifts) => {
                let any = choice(USUAL_LENGTHS) + choice(LETTERS.into()) * shifts.len() as Cost;
                if Vocabulary::get().has(shifts) {
                    any.min(choice(USUAL_WORDS))
                } else {
                    any
                }
            }
            // Only the letters that the message uses have to be stated.
            Key::Substitution(_) => {
                let used = sample
                    .letters()
                    .fold(0_u32, |used, letter| used | 1 << letter);
                let pinned = self
                    .pins
                    .iter()
                    .fold(0_u32, |pinned, pin| pinned | 1 << pin.cipher);
                let open = (1..=u32::from(LETTERS) - pinned.count_ones())
                    .rev()
                    .take((used & !pinned).count_ones() as usize);
                open.map(|among| choice(among.into())).sum()
            }
        }
    }
}

/// Answers have weights by their costs. That the message is something else altogether has a weight too.
struct Weights<'a> {
    /// Cheapest first, and each plaintext once.
    guesses: Vec<&'a Guess>,
}

impl Weights<'_> {
    fn of_cost(&self, cost: f64) -> f64 {
        /// The models are surer than they should be, and the search has seen only some of the rivals.
        const CAUTION: f64 = 2.0;
        ((nats(self.guesses[0].cost) - cost) / CAUTION)
            .min(100.0)
            .exp()
    }

    /// The chance that the truth is one of the guesses that `picks` picks.
    fn chance(&self, picks: impl Fn(&Guess) -> bool) -> f64 {
        let letters = self.guesses[0].letters.len() as f64;
        let weight = |guess: &&Guess| self.of_cost(nats(guess.cost));
        let something_else = self.of_cost(NOT_ENGLISH * letters + letters.min(20.0));
        let picked: f64 = self
            .guesses
            .iter()
            .filter(|guess| picks(guess))
            .map(weight)
            .sum();
        picked / (something_else + self.guesses.iter().map(weight).sum::<f64>())
    }

    fn confidence(&self, rank: usize) -> Confidence {
        /// With fewer letters, a wrong substitution often reads as well as the right one.
        const FEWEST_FOR_A_SURE_SUBSTITUTION: usize = 60;
        let guess = self.guesses[rank];
        let exactly = self.chance(|other| other.letters == guess.letters);
        if rank > 0 {
            return if exactly > 0.05 {
                Confidence::Unsure
            } else {
                Confidence::Unlikely
            };
        }
        let is_long_enough = guess.key.kind() != Kind::Substitution
            || guess.letters.len() >= FEWEST_FOR_A_SURE_SUBSTITUTION;
        match self.chance(|other| other.agreement(guess) >= 0.95) {
            0.99.. if exactly > 0.9 && is_long_enough => Confidence::Sure,
            0.85.. => Confidence::Likely,
            _ => Confidence::Unsure,
        }
    }
}

fn ranked(guesses: &[Guess]) -> Vec<Answer> {
    let mut weights = Weights {
        guesses: Vec::new(),
    };
    for guess in guesses {
        let is_new = weights
            .guesses
            .iter()
            .all(|other| other.letters != guess.letters);
        weights.guesses.extend(is_new.then_some(guess));
    }
    let best = weights.guesses[0];
    let answer = |(rank, guess): (usize, &&Guess)| {
        let confidence = weights.confidence(rank);
        // The best key written out three times with one letter changed, say, is no rival to it.
        let is_a_garbled_copy = confidence == Confidence::Unlikely
            && guess.agreement(best) > 0.5
            && (guess.key.kind() != best.key.kind()
                || guess.key.to_string().len() != best.key.to_string().len());
        let bits = nats(guess.cost) / std::f64::consts::LN_2 / guess.letters.len() as f64;
        (!is_a_garbled_copy).then(|| Answer {
            key: guess.key.clone(),
            confidence,
            bits,
            spacing: guess.spacing,
        })
    };
    weights
        .guesses
        .iter()
        .enumerate()
        .filter_map(answer)
        .collect()
}
