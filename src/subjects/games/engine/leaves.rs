//! A *leave* is the tiles left on a rack after a move. This says what it is worth in later turns.
//!
//! A leave's worth is the sum of its features: each tile, each pair of tiles, and its mix of vowels
//! and consonants. `learn.rs` finds what each feature is worth, and `data/games/leaves.tsv` holds
//! the result for English tiles. Another set borrows the values of the English tiles that are most
//! like its own.

use std::sync::{LazyLock, OnceLock};

use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles};
use crate::subjects::words::tiles::{BLANK, LetterSet, TILE_KINDS, TileKind, TileSet};

// Features are numbered: first the tiles, then the pairs, then the mixes.
const FIRST_PAIR: usize = TILE_KINDS;
const FIRST_MIX: usize = FIRST_PAIR + TILE_KINDS * (TILE_KINDS + 1) / 2;
pub const FEATURES: usize = FIRST_MIX + RACK_SIZE * RACK_SIZE;

/// A letter of this many points is about as hard to play as the English V, and is valued as one.
const AWKWARD_POINTS: i32 = 8;

fn pair_feature(one: TileKind, other: TileKind) -> usize {
    let low = usize::from(one.min(other));
    let high = usize::from(one.max(other));
    FIRST_PAIR + high * (high + 1) / 2 + low
}

fn mix_feature(vowels: usize, consonants: usize) -> usize {
    FIRST_MIX + vowels * RACK_SIZE + consonants
}

/// Visits the features of a leave of up to six tiles, some of them more than once.
pub fn for_each_feature(leave: &[TileKind], vowel_set: LetterSet, mut visit: impl FnMut(usize)) {
    let mut vowels = 0;
    let mut blanks = 0;
    for (index, &kind) in leave.iter().enumerate() {
        visit(kind.into());
        for &earlier in &leave[..index] {
            visit(pair_feature(kind, earlier));
        }
        vowels += (vowel_set >> kind & 1) as usize;
        blanks += usize::from(kind == BLANK);
    }
    let letters = leave.len() - blanks;
    if letters > 1 {
        visit(mix_feature(vowels, letters - vowels));
    }
}

/// Each feature that a leave can have, with its name, in the order of the file.
pub fn feature_names(tile_set: TileSet) -> Vec<(usize, String)> {
    let kinds = kinds_of(tile_set);
    let mut names = Vec::new();
    for &kind in &kinds {
        names.push((kind.into(), tile_set.face(kind).to_owned()));
    }
    for (index, &one) in kinds.iter().enumerate() {
        for &other in &kinds[index..] {
            let pair: Tiles = [one, other].into_iter().collect();
            names.push((pair_feature(one, other), pair.written(tile_set)));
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

fn kinds_of(tile_set: TileSet) -> Vec<TileKind> {
    tile_set.letters().chain([BLANK]).collect()
}

/// The English tile that is most like one of another set.
fn english_stand_in(kind: TileKind, tile_set: TileSet) -> TileKind {
    if kind == BLANK {
        return BLANK;
    }
    let english = TileSet::english();
    let points = tile_set.points(kind);
    let face = tile_set.bare_face(kind);
    match english.letter_with_face(&face) {
        Some(same) if points < AWKWARD_POINTS || english.points(same) >= AWKWARD_POINTS => same,
        _ => english.letter_with_face("V").expect("English has a V"),
    }
}

pub struct Leaves {
    /// Each feature's worth in tenths of a point.
    pub tenths: [i32; FEATURES],
    pub vowels: LetterSet,
}

impl Leaves {
    pub fn worthless(tile_set: TileSet) -> Self {
        Self {
            tenths: [0; FEATURES],
            vowels: tile_set.vowels(),
        }
    }

    pub fn learned(tile_set: TileSet) -> &'static Self {
        static ENGLISH: LazyLock<Leaves> = LazyLock::new(Leaves::read_built_in);
        static BORROWED: OnceLock<Vec<Leaves>> = OnceLock::new();
        if tile_set.is_english() {
            return &ENGLISH;
        }
        let borrowed =
            BORROWED.get_or_init(|| TileSet::all().map(|set| ENGLISH.lent_to(set)).collect());
        &borrowed[TileSet::all().take_while(|&set| set != tile_set).count()]
    }

    fn read_built_in() -> Self {
        let file = include_str!("../../../../data/games/leaves.tsv");
        let rows = file.lines().skip(1);
        let mut leaves = Self::worthless(TileSet::english());
        for ((feature, name), row) in feature_names(TileSet::english()).into_iter().zip(rows) {
            let after_name = row.strip_prefix(&name);
            let tenths = after_name.and_then(|tenths| tenths.trim().parse().ok());
            leaves.tenths[feature] = tenths.expect("the built-in leaves are intact");
        }
        leaves
    }

    /// These English values, for another set.
    fn lent_to(&self, tile_set: TileSet) -> Self {
        let mut lent = Self::worthless(tile_set);
        lent.tenths[FIRST_MIX..].copy_from_slice(&self.tenths[FIRST_MIX..]);
        let kinds = kinds_of(tile_set);
        let stand_ins: Vec<TileKind> = kinds
            .iter()
            .map(|&kind| english_stand_in(kind, tile_set))
            .collect();
        for (&kind, &stand_in) in kinds.iter().zip(&stand_ins) {
            lent.tenths[usize::from(kind)] = self.tenths[usize::from(stand_in)];
            for (&other, &other_stand_in) in kinds.iter().zip(&stand_ins) {
                lent.tenths[pair_feature(kind, other)] =
                    self.tenths[pair_feature(stand_in, other_stand_in)];
            }
        }
        lent
    }

    /// A whole rack, which only a pass keeps, is worth the mean of the leaves that are a tile less.
    pub fn worth_of_tiles(&self, tiles: &Tiles) -> i32 {
        let mut kinds: Vec<TileKind> = tiles.kinds().collect();
        if kinds.len() < RACK_SIZE {
            return self.worth(&kinds);
        }
        let mut sum = 0;
        for _ in 0..RACK_SIZE {
            sum += self.worth(&kinds[..RACK_SIZE - 1]);
            kinds.rotate_left(1);
        }
        sum / RACK_SIZE as i32
    }

    #[inline]
    pub fn worth(&self, leave: &[TileKind]) -> i32 {
        let mut sum = 0;
        for_each_feature(leave, self.vowels, |feature| sum += self.tenths[feature]);
        sum
    }
}
