//! Searching the 26! substitution keys: many short runs of simulated annealing, each polished by the word model.
//!
//! A move swaps two letters of the key. A run of symbols has its place in the model's table as a number in base 26 or
//! 27, so a swap moves that place by a fixed multiple of the difference between the two plain letters. Those multiples
//! are worked out once, and trying a move is then one multiplication and one look-up for each run that it touches.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::clue::Pin;
use super::english::{self, Cost, Grams, NAT, SPACE};
use super::message::{Message, Sample};
use super::{Alphabet, Key, LETTERS, inverse};
use crate::base::error::Result;
use crate::base::interrupt;

/// More letters than this make the search slower and no surer.
const SEARCHED_LETTERS: usize = 400;
/// Enough to meet the rare letters.
const POLISHED_LETTERS: usize = 20_000;

/// The passes over every swap in one run of annealing.
const SWEEPS: usize = 100;
/// A run that ends this far behind the best is not worth polishing.
const HOPELESS: Cost = 12 * NAT;
/// Nor is one that costs this much a letter.
const GIBBERISH: Cost = 3 * NAT;
/// The word model doesn't overturn a swap that the letter model dislikes by this much.
const RULED_OUT: Cost = 8 * NAT;

/// Two cipher letters whose plain letters may be exchanged.
struct Swap {
    letters: [usize; 2],
    /// Each run that holds either, and how far its place moves for each step up in the first's plain letter.
    moves: Vec<(u32, i32)>,
}

struct Search<'a> {
    sample: &'a Sample,
    grams: &'static Grams,
    swaps: Vec<Swap>,
}

struct State {
    /// The plain letter for each cipher letter.
    plain: Alphabet,
    /// Each run's place in the table, and its cost.
    runs: Vec<(i32, Cost)>,
    cost: Cost,
}

impl<'a> Search<'a> {
    fn new(sample: &'a Sample, free: &[u8]) -> Self {
        let grams = Grams::of(sample.spacing);
        let mut weights = vec![Vec::<(u32, i32)>::new(); usize::from(SPACE) + 1];
        for at in 0..sample.symbols.len() {
            for (power, &symbol) in (0..).zip(Grams::run_at(&sample.symbols, at).iter().rev()) {
                weights[usize::from(symbol)].push((at as u32, (grams.radix as i32).pow(power)));
            }
        }
        let mut swaps = Vec::new();
        for (index, &one) in free.iter().enumerate() {
            for &other in &free[..index] {
                let letters = [usize::from(one), usize::from(other)];
                let mut moves = weights[letters[0]].clone();
                moves.extend(
                    weights[letters[1]]
                        .iter()
                        .map(|&(run, weight)| (run, -weight)),
                );
                moves.sort_by_key(|&(run, _)| run);
                let moves: Vec<_> = moves
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|run| (run[0].0, run.iter().map(|part| part.1).sum()))
                    .collect();
                swaps.extend((!moves.is_empty()).then_some(Swap { letters, moves }));
            }
        }
        Self {
            sample,
            grams,
            swaps,
        }
    }

    fn read(&self, plain: &Alphabet) -> Sample {
        self.sample.mapped(|letter| plain[usize::from(letter)])
    }

    fn state(&self, plain: Alphabet) -> State {
        let symbols = self.read(&plain).symbols;
        let places = (0..symbols.len()).map(|at| self.grams.index(Grams::run_at(&symbols, at)));
        let runs: Vec<_> = places
            .map(|place| (place as i32, Cost::from(self.grams.table[place])))
            .collect();
        State {
            plain,
            cost: runs.iter().map(|&(_, cost)| cost).sum(),
            runs,
        }
    }

    #[inline]
    fn rise(&self, state: &State, swap: &Swap) -> Cost {
        let (step, table) = (state.step(swap), &self.grams.table[..]);
        let rise = |&(run, weight): &(u32, i32)| {
            let (place, cost) = state.runs[run as usize];
            Cost::from(table[(place + weight * step) as usize]) - cost
        };
        swap.moves.iter().map(rise).sum()
    }

    fn apply(&self, state: &mut State, swap: &Swap, rise: Cost) {
        let step = state.step(swap);
        for &(run, weight) in &swap.moves {
            let place = state.runs[run as usize].0 + weight * step;
            state.runs[run as usize] = (place, self.grams.table[place as usize].into());
        }
        state.plain.swap(swap.letters[0], swap.letters[1]);
        state.cost += rise;
    }

    /// The best key met while cooling.
    fn anneal(&self, start: Alphabet, schedule: &Schedule, random: &mut impl Rng) -> Alphabet {
        let mut state = self.state(start);
        let mut best = (state.cost, start);
        for sweep in 0..SWEEPS {
            let heat = schedule.hot + (schedule.cold - schedule.hot) * sweep as f32 / SWEEPS as f32;
            for swap in &self.swaps {
                let rise = self.rise(&state, swap);
                if rise as f32
                    <= heat * schedule.luck[random.next_u32() as usize % schedule.luck.len()]
                {
                    self.apply(&mut state, swap, rise);
                    best = best.min((state.cost, state.plain));
                }
            }
        }
        best.1
    }

    /// Climbs by the full cost, trying only the swaps that the letter model doesn't rule out. Every key that it tries
    /// on its last pass is a rival worth knowing of.
    fn polish(&self, start: Alphabet) -> Result<Vec<(Cost, Alphabet)>> {
        let mut state = self.state(start);
        let mut cost = english::cost(&self.read(&start));
        loop {
            let (mut tried, before) = (vec![(cost, state.plain)], cost);
            for swap in &self.swaps {
                interrupt::check()?;
                let rise = self.rise(&state, swap);
                if rise < RULED_OUT {
                    let mut plain = state.plain;
                    plain.swap(swap.letters[0], swap.letters[1]);
                    let new = english::cost(&self.read(&plain));
                    tried.push((new, plain));
                    if new < cost {
                        self.apply(&mut state, swap, rise);
                        cost = new;
                    }
                }
            }
            if cost == before {
                tried.sort();
                return Ok(tried);
            }
        }
    }
}

impl State {
    fn step(&self, swap: &Swap) -> i32 {
        i32::from(self.plain[swap.letters[1]]) - i32::from(self.plain[swap.letters[0]])
    }
}

struct Schedule {
    hot: f32,
    cold: f32,
    /// Evenly likely samples of how far uphill a move may go, in temperatures.
    luck: [f32; 256],
}

impl Schedule {
    /// A longer text has higher hills. Keys fall into place in a narrow band of heat, so there is little cooling.
    fn for_letters(letters: usize) -> Self {
        let hot = NAT as f32 * (1.5 + letters as f32 / 40.0);
        Self {
            hot,
            cold: hot * 0.8,
            luck: std::array::from_fn(|at| -((at as f32 + 0.5) / 256.0).ln()),
        }
    }
}

/// A key that agrees with the clues, and the cipher letters that they leave open. Nothing, if they clash.
fn pinned(pins: &[Pin]) -> Option<(Alphabet, Vec<u8>)> {
    let mut plain: Alphabet = std::array::from_fn(|letter| letter as u8);
    for pin in pins {
        let holder = inverse(&plain)[usize::from(pin.plain)];
        plain.swap(pin.cipher.into(), holder.into());
    }
    let free = (0..LETTERS)
        .filter(|&letter| pins.iter().all(|pin| pin.cipher != letter))
        .collect();
    pins.iter()
        .all(|pin| plain[usize::from(pin.cipher)] == pin.plain)
        .then_some((plain, free))
}

/// How hard to look.
#[derive(Debug, Clone, Copy)]
pub(super) enum Effort<'a> {
    Full,
    /// Only near a simpler key that already reads well.
    Near(&'a Key),
}

/// The likeliest keys.
pub(super) fn search(
    message: &Message,
    spacing: english::Spacing,
    pins: &[Pin],
    effort: Effort<'_>,
) -> Result<Vec<Key>> {
    const KEPT: usize = 24;
    let Some((start, free)) = pinned(pins) else {
        return Ok(Vec::new());
    };
    let sample = message.sample(spacing, SEARCHED_LETTERS);
    let search = Search::new(&sample, &free);
    let mut found = match effort {
        Effort::Full => restarts(&search, start, &free)?,
        Effort::Near(key) => {
            let mut machine = key.machine(super::Direction::Decrypt);
            search.polish(std::array::from_fn(|letter| machine(letter as u8)))?
        }
    };
    found.sort();
    found.dedup_by_key(|(cost, plain)| (*cost, search.read(plain).symbols));
    found.truncate(KEPT);
    let longer = message.sample(spacing, POLISHED_LETTERS);
    if longer.symbols.len() > sample.symbols.len()
        && let Some(&(_, best)) = found.first()
    {
        found = [climb(&Search::new(&longer, &free), best)]
            .into_iter()
            .chain(found)
            .collect();
    }
    let used = message
        .letters()
        .fold(0_u32, |used, letter| used | 1 << letter);
    let is_open = |letter: &&u8| used & 1 << **letter == 0;
    let unused: Vec<u8> = free.iter().filter(is_open).copied().collect();
    Ok(found
        .into_iter()
        .map(|(_, plain)| Key::Substitution(inverse(&tidied(plain, &unused))))
        .collect())
}

/// Climbs by the letter model alone, which is enough for a long text.
fn climb(search: &Search<'_>, start: Alphabet) -> (Cost, Alphabet) {
    let mut state = search.state(start);
    loop {
        let before = state.cost;
        for swap in &search.swaps {
            if let rise @ ..0 = search.rise(&state, swap) {
                search.apply(&mut state, swap, rise);
            }
        }
        if state.cost == before {
            return (state.cost, state.plain);
        }
    }
}

/// The message says nothing of letters that it doesn't use, so they are given out in order.
fn tidied(mut plain: Alphabet, unused: &[u8]) -> Alphabet {
    let mut spare: Vec<u8> = unused
        .iter()
        .map(|&letter| plain[usize::from(letter)])
        .collect();
    spare.sort_unstable();
    unused
        .iter()
        .zip(spare)
        .for_each(|(&letter, spare)| plain[usize::from(letter)] = spare);
    plain
}

/// Anneals from fresh starts until several agree on a good answer, or the work allowed is spent. The work is counted
/// and not timed, so that the same message always gets the same answer.
fn restarts(
    search: &Search<'_>,
    mut start: Alphabet,
    free: &[u8],
) -> Result<Vec<(Cost, Alphabet)>> {
    let letters = search.sample.letters().count();
    let schedule = Schedule::for_letters(letters);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut found, mut polished_costs) = (Vec::new(), HashMap::default());
    let (mut best, mut best_unpolished, mut agreeing) = (Cost::MAX, Cost::MAX, 0);
    for _ in 0..most_runs(letters) {
        interrupt::check()?;
        let mut plain: Vec<u8> = free
            .iter()
            .map(|&letter| start[usize::from(letter)])
            .collect();
        plain.shuffle(&mut random);
        free.iter()
            .zip(plain)
            .for_each(|(&letter, plain)| start[usize::from(letter)] = plain);
        let (_, annealed) = climb(search, search.anneal(start, &schedule, &mut random));
        let text = search.read(&annealed);
        let unpolished = english::cost(&text);
        best_unpolished = best_unpolished.min(unpolished);
        if unpolished > best_unpolished + HOPELESS {
            continue;
        }
        if unpolished > GIBBERISH * letters as Cost + HOPELESS {
            found.push((unpolished, annealed));
            continue;
        }
        let cost = match polished_costs.entry(text.symbols) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let polished = search.polish(annealed)?;
                found.extend(polished.iter().take(4));
                *new.insert(polished[0].0)
            }
        };
        agreeing = if cost < best {
            1
        } else {
            agreeing + usize::from(cost == best)
        };
        best = best.min(cost);
        if agreeing >= agreement_needed(best, letters) {
            break;
        }
    }
    Ok(found)
}

/// The longer the message, the likelier each run is to find its key. A very short one has too many readings to list.
fn most_runs(letters: usize) -> usize {
    (600_000 / (letters * letters))
        .clamp(12, 160)
        .min(5 * letters)
}

/// A wrong key can make a short message read fairly well, so the shorter it is, the better it must read to be believed.
fn agreement_needed(cost: Cost, letters: usize) -> usize {
    let reads_well = f64::from(cost) / f64::from(NAT) < 2.2 * letters as f64 - 25.0;
    if reads_well { 3 } else { 12 }
}
