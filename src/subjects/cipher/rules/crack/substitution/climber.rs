//! Three ways to get from a key to a better one: annealing, climbing and polishing.

use rand::Rng;

use super::swaps::{LetterSwap, TrialKey, plaintext};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::cipher::model::Sample;
use crate::subjects::cipher::model::letters::Alphabet;
use crate::subjects::cipher::rules::english::{Cost, NAT, english_cost};

/// The passes over every swap in one run of annealing.
const SWEEPS: usize = 100;
/// The word model doesn't overturn a swap that the letter model dislikes by this much.
const RULED_OUT: Cost = 8 * NAT;
const LUCK_SAMPLES: usize = 256;

/// They sort cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CostedKey {
    pub cost: Cost,
    pub plain: Alphabet,
}

impl From<&TrialKey> for CostedKey {
    fn from(key: &TrialKey) -> Self {
        Self {
            cost: key.cost,
            plain: key.plain,
        }
    }
}

pub struct KeyClimber<'a> {
    pub sample: &'a Sample,
    /// The cipher letters that no clue gives.
    pub free: &'a [u8],
    swaps: Vec<LetterSwap>,
}

impl<'a> KeyClimber<'a> {
    pub fn new(sample: &'a Sample, free: &'a [u8]) -> Self {
        Self {
            sample,
            free,
            swaps: LetterSwap::all_among(free, sample),
        }
    }

    /// The best key that is met while cooling, by the letter model.
    pub fn anneal(&self, start: Alphabet, cooling: &Cooling, random: &mut impl Rng) -> Alphabet {
        let mut key = TrialKey::new(start, self.sample);
        let mut best = CostedKey::from(&key);
        for sweep in 0..SWEEPS {
            let heat = cooling.heat_at(sweep);
            for swap in &self.swaps {
                let rise = key.rise(swap);
                if rise as f32 <= heat * cooling.draw_luck(random) {
                    key.apply(swap, rise);
                    best = best.min(CostedKey::from(&key));
                }
            }
        }
        best.plain
    }

    /// Makes every swap that the letter model likes, which is enough for a long text.
    pub fn climb(&self, start: Alphabet) -> CostedKey {
        let mut key = TrialKey::new(start, self.sample);
        loop {
            let cost_before = key.cost;
            for swap in &self.swaps {
                let rise = key.rise(swap);
                if rise < 0 {
                    key.apply(swap, rise);
                }
            }
            if key.cost == cost_before {
                return CostedKey::from(&key);
            }
        }
    }

    /// Climbs by both models. It returns every key that it tried on its last pass, best first,
    /// since each is a rival worth knowing of.
    pub fn polish(&self, start: Alphabet) -> Result<Vec<CostedKey>> {
        let mut key = TrialKey::new(start, self.sample);
        let mut best = self.by_both_models(start);
        loop {
            let cost_before = best.cost;
            let mut tried = vec![best];
            for swap in &self.swaps {
                interrupt::check()?;
                let rise = key.rise(swap);
                if rise >= RULED_OUT {
                    continue;
                }
                let swapped = self.by_both_models(swap.applied_to(key.plain));
                tried.push(swapped);
                if swapped.cost < best.cost {
                    key.apply(swap, rise);
                    best = swapped;
                }
            }
            if best.cost == cost_before {
                tried.sort();
                return Ok(tried);
            }
        }
    }

    fn by_both_models(&self, plain: Alphabet) -> CostedKey {
        let cost = english_cost(&plaintext(self.sample, &plain));
        CostedKey { cost, plain }
    }
}

/// How far the cost may rise at each stage of annealing.
pub struct Cooling {
    hot: f32,
    cold: f32,
    /// Equally likely multiples of the heat. Drawing one spares a logarithm for each swap.
    luck: [f32; LUCK_SAMPLES],
}

impl Cooling {
    /// A longer text has greater rises to get over. Keys fall into place in a narrow band of heat,
    /// so there is little cooling.
    pub fn for_letters(letters: usize) -> Self {
        let hot = NAT as f32 * (1.5 + letters as f32 / 40.0);
        let luck = std::array::from_fn(|index| {
            let chance = (index as f32 + 0.5) / LUCK_SAMPLES as f32;
            -chance.ln()
        });
        Self {
            hot,
            cold: hot * 0.8,
            luck,
        }
    }

    fn heat_at(&self, sweep: usize) -> f32 {
        self.hot + (self.cold - self.hot) * sweep as f32 / SWEEPS as f32
    }

    #[inline]
    fn draw_luck(&self, random: &mut impl Rng) -> f32 {
        self.luck[random.next_u32() as usize % LUCK_SAMPLES]
    }
}
