//! Annealing from fresh starts until several agree on a good answer, or the work allowed is spent.
//!
//! The work is counted and not timed, and the seed is fixed, so that the same message always gets
//! the same answer.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::climber::{Cooling, CostedKey, KeyClimber};
use super::swaps::plaintext;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::cipher::model::letters::Alphabet;
use crate::subjects::cipher::rules::english::{Cost, NAT, english_cost, nats};

/// A key that ends this far behind the best is not worth polishing.
const HOPELESS: Cost = 12 * NAT;
/// Nor is one that ends as far behind this cost a letter.
const GIBBERISH: Cost = 3 * NAT;
const KEYS_KEPT_FROM_A_POLISH: usize = 4;

pub fn anneal_repeatedly(climber: &KeyClimber<'_>, mut start: Alphabet) -> Result<Vec<CostedKey>> {
    let letters = climber.sample.letters().count();
    let cooling = Cooling::for_letters(letters);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut found = FoundKeys::default();
    let mut best_unpolished = Cost::MAX;
    let mut agreement = Agreement::NONE;

    for _ in 0..most_restarts(letters) {
        interrupt::check()?;
        shuffle_free_letters(&mut start, climber.free, &mut random);
        let annealed = climber.anneal(start, &cooling, &mut random);
        let plain = climber.climb(annealed).plain;
        let text = plaintext(climber.sample, &plain);
        let cost = english_cost(&text);

        best_unpolished = best_unpolished.min(cost);
        if cost > best_unpolished + HOPELESS {
            continue;
        }
        if cost > GIBBERISH * letters as Cost + HOPELESS {
            found.keys.push(CostedKey { cost, plain });
            continue;
        }
        agreement.add(found.polish(climber, plain, text.symbols)?);
        if agreement.is_enough(letters) {
            break;
        }
    }
    Ok(found.keys)
}

/// The longer the message, the likelier each start is to find its key. A very short one has too
/// many readings to list.
fn most_restarts(letters: usize) -> usize {
    let usual = (600_000 / (letters * letters)).clamp(12, 160);
    usual.min(5 * letters)
}

fn shuffle_free_letters(plain: &mut Alphabet, free: &[u8], random: &mut impl Rng) {
    let mut shuffled: Vec<u8> = free
        .iter()
        .map(|&letter| plain[usize::from(letter)])
        .collect();
    shuffled.shuffle(random);
    for (&letter, plain_letter) in free.iter().zip(shuffled) {
        plain[usize::from(letter)] = plain_letter;
    }
}

#[derive(Default)]
struct FoundKeys {
    keys: Vec<CostedKey>,
    /// By the plaintext before polishing. Many starts lead to the same one.
    polished_costs: HashMap<Vec<u8>, Cost>,
}

impl FoundKeys {
    /// Adds the best keys near this one, and returns the cost of the best.
    fn polish(&mut self, climber: &KeyClimber<'_>, plain: Alphabet, text: Vec<u8>) -> Result<Cost> {
        match self.polished_costs.entry(text) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                let polished = climber.polish(plain)?;
                let kept = polished.iter().take(KEYS_KEPT_FROM_A_POLISH);
                self.keys.extend(kept);
                Ok(*new.insert(polished[0].cost))
            }
        }
    }
}

/// The least cost so far, and how many starts have led to it.
struct Agreement {
    cost: Cost,
    starts: usize,
}

impl Agreement {
    const NONE: Self = Self {
        cost: Cost::MAX,
        starts: 0,
    };

    fn add(&mut self, cost: Cost) {
        if cost < self.cost {
            *self = Self { cost, starts: 1 };
        } else if cost == self.cost {
            self.starts += 1;
        }
    }

    /// A wrong key can make a short message read fairly well. So the shorter it is, the better it
    /// must read to be believed.
    fn is_enough(&self, letters: usize) -> bool {
        let reads_well = nats(self.cost) < 2.2 * letters as f64 - 25.0;
        let starts_needed = if reads_well { 3 } else { 12 };
        self.starts >= starts_needed
    }
}
