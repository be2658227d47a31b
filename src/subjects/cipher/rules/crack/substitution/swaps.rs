//! The move by which every search goes: exchanging two letters of the key.
//!
//! A run of symbols has its index in the model's table as a number in base 26 or 27. So a swap
//! moves that index by a fixed multiple of the difference between the two plain letters. Those
//! multiples are worked out once, and trying a swap is then one multiplication and one look-up for
//! each run that it touches.

use crate::subjects::cipher::model::Sample;
use crate::subjects::cipher::model::letters::{Alphabet, SPACE};
use crate::subjects::cipher::rules::english::{Cost, LetterModel, run_ending_at};

/// Two cipher letters whose plain letters may be exchanged.
pub struct LetterSwap {
    first: usize,
    second: usize,
    /// One for each run that holds either. The weights are for a step up in the first's plain
    /// letter, with a step down in the second's.
    weights: Vec<RunWeight>,
}

/// How far a run's index in the table moves for one step in a plain letter.
#[derive(Clone, Copy)]
struct RunWeight {
    /// The place in the text where the run ends.
    run: u32,
    weight: i32,
}

impl LetterSwap {
    /// Every swap of two free letters that would change the text.
    pub fn all_among(free: &[u8], sample: &Sample) -> Vec<Self> {
        let by_symbol = weights_by_symbol(sample);
        let mut swaps = Vec::new();
        for (index, &first) in free.iter().enumerate() {
            for &second in &free[..index] {
                let swap = Self::new(first.into(), second.into(), &by_symbol);
                if !swap.weights.is_empty() {
                    swaps.push(swap);
                }
            }
        }
        swaps
    }

    fn new(first: usize, second: usize, by_symbol: &[Vec<RunWeight>]) -> Self {
        let mut parts = Vec::with_capacity(by_symbol[first].len() + by_symbol[second].len());
        parts.extend_from_slice(&by_symbol[first]);
        for part in &by_symbol[second] {
            parts.push(RunWeight {
                run: part.run,
                weight: -part.weight,
            });
        }
        parts.sort_by_key(|part| part.run);

        let mut weights = Vec::new();
        for same_run in parts.chunk_by(|one, other| one.run == other.run) {
            weights.push(RunWeight {
                run: same_run[0].run,
                weight: same_run.iter().map(|part| part.weight).sum(),
            });
        }
        Self {
            first,
            second,
            weights,
        }
    }

    pub fn applied_to(&self, mut plain: Alphabet) -> Alphabet {
        plain.swap(self.first, self.second);
        plain
    }

    /// How far the first letter's plain letter would move up.
    #[inline]
    fn steps(&self, plain: &Alphabet) -> i32 {
        i32::from(plain[self.second]) - i32::from(plain[self.first])
    }
}

/// For each symbol, its place value each time that it comes in a run.
fn weights_by_symbol(sample: &Sample) -> Vec<Vec<RunWeight>> {
    let radix = LetterModel::of(sample.spacing).radix as i32;
    let mut by_symbol = vec![Vec::new(); usize::from(SPACE) + 1];
    for place in 0..sample.symbols.len() {
        let run = place as u32;
        let mut weight = 1;
        for &symbol in run_ending_at(&sample.symbols, place).iter().rev() {
            by_symbol[usize::from(symbol)].push(RunWeight { run, weight });
            weight *= radix;
        }
    }
    by_symbol
}

/// A key, with what the letter model makes of its plaintext.
pub struct TrialKey {
    pub plain: Alphabet,
    pub cost: Cost,
    /// For each place in the text, the run that ends there.
    runs: Vec<PlainRun>,
    table: &'static [u8],
}

#[derive(Clone, Copy)]
struct PlainRun {
    index: i32,
    cost: Cost,
}

impl PlainRun {
    #[inline]
    fn at(index: i32, table: &[u8]) -> Self {
        let cost = table[index as usize].into();
        Self { index, cost }
    }
}

impl TrialKey {
    pub fn new(plain: Alphabet, sample: &Sample) -> Self {
        let model = LetterModel::of(sample.spacing);
        let symbols = plaintext(sample, &plain).symbols;
        let runs: Vec<PlainRun> = (0..symbols.len())
            .map(|place| model.index(run_ending_at(&symbols, place)))
            .map(|index| PlainRun::at(index as i32, &model.table))
            .collect();
        Self {
            plain,
            cost: runs.iter().map(|run| run.cost).sum(),
            runs,
            table: &model.table,
        }
    }

    /// How much the swap would add to the cost. This loop sets the speed of `cipher crack`.
    #[inline]
    pub fn rise(&self, swap: &LetterSwap) -> Cost {
        let steps = swap.steps(&self.plain);
        let mut rise = 0;
        for &RunWeight { run, weight } in &swap.weights {
            let old = self.runs[run as usize];
            let new = PlainRun::at(old.index + weight * steps, self.table);
            rise += new.cost - old.cost;
        }
        rise
    }

    /// Takes the [`Self::rise`] that the caller already has.
    #[inline]
    pub fn apply(&mut self, swap: &LetterSwap, rise: Cost) {
        let steps = swap.steps(&self.plain);
        for &RunWeight { run, weight } in &swap.weights {
            let run = &mut self.runs[run as usize];
            *run = PlainRun::at(run.index + weight * steps, self.table);
        }
        self.plain.swap(swap.first, swap.second);
        self.cost += rise;
    }
}

pub fn plaintext(sample: &Sample, plain: &Alphabet) -> Sample {
    sample.map_letters(|letter| plain[usize::from(letter)])
}
