//! A *leave* is the tiles left on a rack after a move. This says what it is worth in later turns.
//!
//! A leave's worth is the sum of its features: each tile, each pair of tiles, and its mix of vowels
//! and consonants. `learn.rs` finds what each feature is worth, and `data/games/leaves.tsv` holds
//! the result.

use std::sync::LazyLock;

use crate::subjects::games::model::tiles::{
    BLANK, LetterSet, RACK_SIZE, TILE_KINDS, TileKind, kind_symbol,
};

// Features are numbered: first the tiles, then the pairs, then the mixes.
const FIRST_PAIR: usize = TILE_KINDS;
const FIRST_MIX: usize = FIRST_PAIR + TILE_KINDS * (TILE_KINDS + 1) / 2;
pub const FEATURES: usize = FIRST_MIX + RACK_SIZE * RACK_SIZE;

/// A, E, I, O and U.
const VOWELS: LetterSet = 1 | 1 << 4 | 1 << 8 | 1 << 14 | 1 << 20;

fn pair_feature(one: TileKind, other: TileKind) -> usize {
    let low = usize::from(one.min(other));
    let high = usize::from(one.max(other));
    FIRST_PAIR + high * (high + 1) / 2 + low
}

fn mix_feature(vowels: usize, consonants: usize) -> usize {
    FIRST_MIX + vowels * RACK_SIZE + consonants
}

/// Visits the features of a leave of up to six tiles, some of them more than once.
pub fn for_each_feature(leave: &[TileKind], mut visit: impl FnMut(usize)) {
    let mut vowels = 0;
    let mut blanks = 0;
    for (index, &kind) in leave.iter().enumerate() {
        visit(kind.into());
        for &earlier in &leave[..index] {
            visit(pair_feature(kind, earlier));
        }
        vowels += (VOWELS >> kind & 1) as usize;
        blanks += usize::from(kind == BLANK);
    }
    let letters = leave.len() - blanks;
    if letters > 1 {
        visit(mix_feature(vowels, letters - vowels));
    }
}

/// Each feature that a leave can have, with its name, in the order of the file.
pub fn feature_names() -> Vec<(usize, String)> {
    let mut names = Vec::new();
    for kind in 0..=BLANK {
        names.push((kind.into(), kind_symbol(kind).to_string()));
    }
    for one in 0..=BLANK {
        for other in one..=BLANK {
            let name = format!("{}{}", kind_symbol(one), kind_symbol(other));
            names.push((pair_feature(one, other), name));
        }
    }
    for letters in 2..RACK_SIZE {
        for vowels in 0..=letters {
            let consonants = letters - vowels;
            let name = format!("{vowels}v{consonants}c");
            names.push((mix_feature(vowels, consonants), name));
        }
    }
    names
}

/// Each feature's worth in tenths of a point.
pub struct Leaves(pub [i32; FEATURES]);

impl Leaves {
    pub const WORTHLESS: Self = Self([0; FEATURES]);

    pub fn learned() -> &'static Self {
        static LEARNED: LazyLock<Leaves> = LazyLock::new(Leaves::read_built_in);
        &LEARNED
    }

    fn read_built_in() -> Self {
        let file = include_str!("../../../../data/games/leaves.tsv");
        let rows = file.lines().skip(1);
        let mut leaves = Self::WORTHLESS;
        for ((feature, name), row) in feature_names().into_iter().zip(rows) {
            let after_name = row.strip_prefix(&name);
            let tenths = after_name.and_then(|tenths| tenths.trim().parse().ok());
            leaves.0[feature] = tenths.expect("the built-in leaves are intact");
        }
        leaves
    }

    #[inline]
    pub fn worth(&self, leave: &[TileKind]) -> i32 {
        let mut sum = 0;
        for_each_feature(leave, |feature| sum += self.0[feature]);
        sum
    }
}
