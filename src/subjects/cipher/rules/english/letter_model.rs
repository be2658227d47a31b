//! The cost of a symbol after the four before it, as one look-up in one table.
//!
//! The table has a row for every context of up to four symbols, shortest first, and a cell in the
//! row for each symbol that may follow. The file holds only what was seen in training. Any other
//! cell is the same cell of the next shorter context, plus its row's back-off cost.

use std::slice;
use std::sync::LazyLock;

use super::cost::Cost;
use super::pack::{built_in, unpack};
use crate::subjects::cipher::model::Spacing;
use crate::subjects::cipher::model::letters::LETTERS;
use crate::subjects::words::graph::bits;

/// A run is a symbol with its context.
pub const LONGEST_RUN: usize = 5;

static SPACED: LazyLock<LetterModel> =
    LazyLock::new(|| LetterModel::read(Spacing::Words, built_in!("spaced.grams")));
static UNBROKEN: LazyLock<LetterModel> =
    LazyLock::new(|| LetterModel::read(Spacing::Unbroken, built_in!("unbroken.grams")));

pub struct LetterModel {
    /// How many symbols there are, and so how long a row is.
    pub radix: usize,
    /// Where the rows start for contexts of no symbols, of one, and so on.
    starts: [usize; LONGEST_RUN],
    pub table: Vec<u8>,
}

impl LetterModel {
    pub fn of(spacing: Spacing) -> &'static Self {
        match spacing {
            Spacing::Words => &SPACED,
            Spacing::Unbroken => &UNBROKEN,
        }
    }

    fn read(spacing: Spacing, file: &[u8]) -> Self {
        let [was_seen, back_offs, masks, costs] = unpack(file);
        let (masks, _) = masks.as_chunks();
        let mut trained = TrainedRows {
            was_seen: was_seen.iter(),
            back_offs: back_offs.iter(),
            masks: masks.iter(),
            costs: costs.iter(),
        };

        let radix = radix(spacing);
        let mut table = Vec::with_capacity(was_seen.len() * radix);
        table.resize(radix, 0);
        trained.apply_next(&mut table);

        let mut starts = [0; LONGEST_RUN];
        for length in 1..LONGEST_RUN {
            starts[length] = table.len();
            // A context is one symbol and then a shorter context, whose row it starts from.
            for _first_symbol in 0..radix {
                let copy_start = table.len();
                table.extend_from_within(starts[length - 1]..starts[length]);
                for row in table[copy_start..].chunks_exact_mut(radix) {
                    trained.apply_next(row);
                }
            }
        }
        Self {
            radix,
            starts,
            table,
        }
    }

    /// Where a run of one to five symbols is in the table.
    #[inline]
    pub fn index(&self, run: &[u8]) -> usize {
        self.starts[run.len() - 1] + run_number(run, self.radix)
    }

    pub fn symbol_costs(&self, symbols: &[u8]) -> impl Iterator<Item = u8> {
        (0..symbols.len()).map(|place| self.table[self.index(run_ending_at(symbols, place))])
    }

    pub fn cost(&self, symbols: &[u8]) -> Cost {
        self.symbol_costs(symbols).map(Cost::from).sum()
    }
}

/// The file's four sections, each in the order of the table.
struct TrainedRows<'a> {
    /// For every context, 1 if training saw symbols follow it, or else 0.
    was_seen: slice::Iter<'a, u8>,
    /// For each context that was seen, what to add for the symbols that did not follow it.
    back_offs: slice::Iter<'a, u8>,
    /// For each context that was seen, a bit for each symbol that followed it.
    masks: slice::Iter<'a, [u8; 4]>,
    /// For each of those bits, the symbol's cost.
    costs: slice::Iter<'a, u8>,
}

impl TrainedRows<'_> {
    /// Turns a copy of the shorter context's row into the next context's own.
    #[inline]
    fn apply_next(&mut self, row: &mut [u8]) {
        if let Some(1..) = self.was_seen.next()
            && let Some(&back_off) = self.back_offs.next()
            && let Some(&mask) = self.masks.next()
        {
            for cost in row.iter_mut() {
                *cost = cost.saturating_add(back_off);
            }
            let followers = bits(u32::from_le_bytes(mask));
            for (symbol, &cost) in followers.zip(&mut self.costs) {
                row[usize::from(symbol)] = cost;
            }
        }
    }
}

pub fn radix(spacing: Spacing) -> usize {
    match spacing {
        Spacing::Words => usize::from(LETTERS) + 1,
        Spacing::Unbroken => usize::from(LETTERS),
    }
}

/// The run's symbols as the digits of one number.
#[inline]
pub fn run_number(run: &[u8], radix: usize) -> usize {
    let mut number = 0;
    for &symbol in run {
        number = number * radix + usize::from(symbol);
    }
    number
}

#[inline]
pub fn run_ending_at(symbols: &[u8], place: usize) -> &[u8] {
    &symbols[place.saturating_sub(LONGEST_RUN - 1)..=place]
}
