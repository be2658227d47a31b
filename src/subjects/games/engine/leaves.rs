//! What the tiles left on a rack after a move, its leave, are worth in later turns.
//!
//! A leave's worth is the sum of its features: each tile, each pair of tiles, and its mix of vowels and consonants.
//! [`super::learn`] finds what each feature is worth, and `data/games/leaves.tsv` holds the result.

use std::sync::LazyLock;

use crate::subjects::games::tiles::{BLANK, KINDS, RACK_SIZE, kind_symbol};

const PAIRS: usize = KINDS * (KINDS + 1) / 2;
pub const FEATURES: usize = KINDS + PAIRS + RACK_SIZE * RACK_SIZE;
/// A, E, I, O and U.
const VOWELS: u32 = 1 | 1 << 4 | 1 << 8 | 1 << 14 | 1 << 20;

fn pair(one: u8, other: u8) -> usize {
    let (low, high) = (usize::from(one.min(other)), usize::from(one.max(other)));
    KINDS + high * (high + 1) / 2 + low
}

fn balance(vowels: usize, consonants: usize) -> usize {
    KINDS + PAIRS + vowels * RACK_SIZE + consonants
}

/// Visits the features of a leave of up to six tiles, some of them more than once.
pub fn for_each_feature(leave: &[u8], mut visit: impl FnMut(usize)) {
    let (mut vowels, mut blanks) = (0, 0);
    for (index, &kind) in leave.iter().enumerate() {
        visit(kind.into());
        leave[..index]
            .iter()
            .for_each(|&other| visit(pair(kind, other)));
        vowels += (VOWELS >> kind & 1) as usize;
        blanks += usize::from(kind == BLANK);
    }
    if leave.len() > blanks + 1 {
        visit(balance(vowels, leave.len() - vowels - blanks));
    }
}

/// Each feature that a leave can have, with its name in the file.
pub fn feature_names() -> Vec<(usize, String)> {
    let kinds = || 0..KINDS as u8;
    let tiles = kinds().map(|kind| (kind.into(), kind_symbol(kind).to_string()));
    let pairs = kinds().flat_map(|one| (one..KINDS as u8).map(move |other| (one, other)));
    let pairs = pairs.map(|(one, other)| {
        (
            pair(one, other),
            format!("{}{}", kind_symbol(one), kind_symbol(other)),
        )
    });
    let mixes =
        (2..RACK_SIZE).flat_map(|size| (0..=size).map(move |vowels| (vowels, size - vowels)));
    let mixes = mixes.map(|(vowels, consonants)| {
        (
            balance(vowels, consonants),
            format!("{vowels}v{consonants}c"),
        )
    });
    tiles.chain(pairs).chain(mixes).collect()
}

/// Each feature's worth in tenths of a point.
#[derive(Clone)]
pub struct Leaves(pub [i32; FEATURES]);

impl Leaves {
    pub fn learned() -> &'static Self {
        static LEARNED: LazyLock<Leaves> = LazyLock::new(|| {
            let rows = include_str!("../../../../data/games/leaves.tsv")
                .lines()
                .skip(1);
            let mut leaves = Leaves([0; FEATURES]);
            for ((feature, name), row) in feature_names().into_iter().zip(rows) {
                let tenths = row
                    .strip_prefix(&name)
                    .and_then(|tenths| tenths.trim().parse().ok());
                leaves.0[feature] = tenths.expect("the built-in leaves are intact");
            }
            leaves
        });
        &LEARNED
    }

    pub fn worth(&self, leave: &[u8]) -> i32 {
        let mut sum = 0;
        for_each_feature(leave, |feature| sum += self.0[feature]);
        sum
    }
}
