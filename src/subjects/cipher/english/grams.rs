//! The cost of a symbol after the four before it, as one look-up in one array.
//!
//! The array has a row for every context of up to four symbols, shortest first. The file holds only what was seen in
//! training: any other cell is the same cell of the next shorter context, plus its row's back-off cost.

use std::sync::LazyLock;

use super::{Cost, LETTERS, Spacing, pack};
use crate::subjects::words::graph::bits;

pub const ORDER: usize = 5;

static WORDS: LazyLock<Grams> = LazyLock::new(|| {
    Grams::read(
        Spacing::Words,
        include_bytes!("../../../../data/cipher/spaced.grams"),
    )
});
static UNBROKEN: LazyLock<Grams> = LazyLock::new(|| {
    Grams::read(
        Spacing::Unbroken,
        include_bytes!("../../../../data/cipher/unbroken.grams"),
    )
});

pub struct Grams {
    pub radix: usize,
    /// Where the runs of one to five symbols start in the table.
    starts: [usize; ORDER],
    pub table: Vec<u8>,
}

pub(super) fn radix(spacing: Spacing) -> usize {
    usize::from(LETTERS) + usize::from(spacing == Spacing::Words)
}

impl Grams {
    pub fn of(spacing: Spacing) -> &'static Self {
        if spacing == Spacing::Words {
            &WORDS
        } else {
            &UNBROKEN
        }
    }

    /// The sections: for each context, whether it has symbols of its own; for each that has, its back-off cost and
    /// a mask of those symbols; and their costs.
    fn read(spacing: Spacing, file: &[u8]) -> Self {
        let [sizes, back_offs, masks, costs] = pack::unpack(file);
        let radix = radix(spacing);
        let (mut table, mut starts) = (Vec::<u8>::with_capacity(sizes.len() * radix), [0; ORDER]);
        let mut seen = back_offs.iter().zip(masks.as_chunks::<4>().0);
        let (mut sizes, mut costs) = (sizes.iter(), costs.iter());
        for length in 0..ORDER {
            starts[length] = table.len();
            for context in 0..radix.pow(length as u32) {
                let row = table.len();
                match length.checked_sub(1) {
                    Some(shorter) if context % radix.pow(shorter as u32) == 0 => {
                        // The rows of the next run of contexts all back off to the rows of the shorter ones.
                        table.extend_from_within(starts[shorter]..starts[length]);
                    }
                    Some(_) => {}
                    None => table.resize(row + radix, 0),
                }
                if sizes.next().is_some_and(|&size| size > 0)
                    && let Some((&back_off, &mask)) = seen.next()
                {
                    let row = &mut table[starts[length] + context * radix..][..radix];
                    row.iter_mut()
                        .for_each(|cost| *cost = cost.saturating_add(back_off));
                    bits(u32::from_le_bytes(mask))
                        .zip(&mut costs)
                        .for_each(|(symbol, &cost)| row[usize::from(symbol)] = cost);
                }
            }
        }
        Self {
            radix,
            starts,
            table,
        }
    }

    /// The place in the table of a run of one to five symbols.
    #[inline]
    pub fn index(&self, run: &[u8]) -> usize {
        self.starts[run.len() - 1]
            + run
                .iter()
                .fold(0, |code, &symbol| code * self.radix + usize::from(symbol))
    }

    /// The run that ends at a place in a text.
    #[inline]
    pub fn run_at(symbols: &[u8], at: usize) -> &[u8] {
        &symbols[at.saturating_sub(ORDER - 1)..=at]
    }

    pub fn costs(&self, symbols: &[u8]) -> impl Iterator<Item = u8> {
        (0..symbols.len()).map(|at| self.table[self.index(Self::run_at(symbols, at))])
    }

    pub fn cost(&self, symbols: &[u8]) -> Cost {
        self.costs(symbols).map(Cost::from).sum()
    }
}
