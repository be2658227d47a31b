//! English tiles, alone and in heaps, and the random numbers with which they are drawn.

use std::fmt::{self, Display};

use rand::{RngExt, SeedableRng};

use crate::base::error::{Error, Result};
use crate::subjects::words::rules::score::LETTER_POINTS;

/// A to Z, numbered from 0.
pub type Letter = u8;
/// A letter, or [`BLANK`].
pub type TileKind = u8;
/// A set of letters or of tile kinds, with a bit for each. A is the lowest.
pub type LetterSet = u32;

pub const BLANK: TileKind = 26;
pub const TILE_KINDS: usize = 27;
pub const RACK_SIZE: usize = 7;

/// The generator behind every draw. Its sequence for a seed is the same on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// One of many independent sequences that follow from a seed.
pub fn random_stream(seed: u64, stream: u64) -> Random {
    // Scrambled, or seed 1 with stream 2 would be seed 2 with stream 1.
    let scrambled = seed.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(32);
    Random::seed_from_u64(scrambled ^ stream)
}

/// A new seed, small enough to be read out and typed again.
pub fn fresh_seed() -> u64 {
    rand::make_rng::<Random>().random_range(0..1_000_000_000)
}

/// Anything past Z is a blank, and worth nothing.
#[inline]
pub fn kind_points(kind: TileKind) -> i32 {
    match LETTER_POINTS.get(usize::from(kind)) {
        Some(&points) => points.into(),
        None => 0,
    }
}

pub fn kind_symbol(kind: TileKind) -> char {
    if kind == BLANK {
        '?'
    } else {
        char::from(b'A' + kind)
    }
}

fn parse_kind(symbol: char) -> Result<TileKind> {
    match symbol.to_ascii_uppercase() {
        '?' | '_' => Ok(BLANK),
        letter @ 'A'..='Z' => Ok(letter as u8 - b'A'),
        _ => Err(Error::new(format!("`{symbol}` is not a tile"))
            .hint("tiles are A to Z, and `?` for a blank")),
    }
}

/// A tile on the board: a letter, or a blank that stands for one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(u8);

impl Tile {
    /// Marks a blank. It is also the distance in ASCII from a capital to its small letter.
    const BLANK_BIT: u8 = 32;

    pub fn lettered(letter: Letter) -> Self {
        Self(letter)
    }

    pub fn blank_for(letter: Letter) -> Self {
        Self(letter | Self::BLANK_BIT)
    }

    /// A capital is a lettered tile, and a small letter a blank.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        if !symbol.is_ascii_alphabetic() {
            return None;
        }
        Some(Self(symbol as u8 - b'A'))
    }

    pub fn symbol(self) -> char {
        char::from(b'A' + self.0)
    }

    pub fn letter(self) -> Letter {
        self.0 & !Self::BLANK_BIT
    }

    pub fn kind(self) -> TileKind {
        self.0.min(BLANK)
    }

    #[inline]
    pub fn points(self) -> i32 {
        kind_points(self.0)
    }
}

/// Tiles in no order, as a count of each kind: a rack, the bag, or what a player has not yet seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tiles([u8; TILE_KINDS]);

impl Tiles {
    pub const FULL_SET: Self = Self([
        9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1, 2,
    ]);

    /// Letters in either case, with `?` for a blank.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > Self::FULL_SET.len() {
            return Err(Error::new("that is more tiles than the set has"));
        }
        text.chars().map(parse_kind).collect()
    }

    /// The same, but no more than a rack holds.
    pub fn parse_rack(text: &str) -> Result<Self> {
        let rack = Self::parse(text)?;
        let count = rack.len();
        if count > RACK_SIZE {
            let cause = format!("a rack holds {RACK_SIZE} tiles, and {text} is {count}");
            return Err(Error::new(cause));
        }
        Ok(rack)
    }

    /// Several heaps as one.
    pub fn together(heaps: &[Self]) -> Self {
        let mut all = Self::default();
        for heap in heaps {
            all = all.with(heap);
        }
        all
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(&self, kind: TileKind) -> u8 {
        self.0[usize::from(kind)]
    }

    /// The kind of every tile, alphabetically, with blanks last.
    pub fn kinds(&self) -> impl Iterator<Item = TileKind> + use<> {
        (0..)
            .zip(self.0)
            .flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()))
    }

    /// The kinds of which there is at least one.
    #[inline]
    pub fn kind_set(&self) -> LetterSet {
        self.kinds().fold(0, |set, kind| set | 1 << kind)
    }

    pub fn points(&self) -> i32 {
        self.kinds().map(kind_points).sum()
    }

    pub fn put(&mut self, kind: TileKind) {
        self.0[usize::from(kind)] += 1;
    }

    /// Takes a tile out, and says whether there was one.
    #[inline]
    pub fn take(&mut self, kind: TileKind) -> bool {
        let count = &mut self.0[usize::from(kind)];
        if *count == 0 {
            return false;
        }
        *count -= 1;
        true
    }

    pub fn with(&self, others: &Self) -> Self {
        Self(std::array::from_fn(|kind| {
            self.0[kind].saturating_add(others.0[kind])
        }))
    }

    /// Any of `others` that are not here are ignored.
    pub fn without(&self, others: &Self) -> Self {
        Self(std::array::from_fn(|kind| {
            self.0[kind].saturating_sub(others.0[kind])
        }))
    }

    pub fn holds(&self, others: &Self) -> bool {
        others.without(self).is_empty()
    }

    /// Takes out `count` tiles at random, or all that there are.
    pub fn draw(&mut self, count: usize, random: &mut Random) -> Self {
        let available = self.len() as u8;
        let mut drawn = Self::default();
        for left in (1..=available).rev().take(count) {
            let kind = self.kind_at(random.random_range(0..left));
            self.take(kind);
            drawn.put(kind);
        }
        drawn
    }

    /// The same as `kinds().nth(index)`, but with no branch to mispredict.
    #[inline]
    fn kind_at(&self, index: u8) -> TileKind {
        let mut tiles_passed = 0;
        let mut kinds_passed = 0;
        for count in self.0 {
            tiles_passed += count;
            kinds_passed += u8::from(tiles_passed <= index);
        }
        kinds_passed
    }
}

impl FromIterator<TileKind> for Tiles {
    fn from_iter<I: IntoIterator<Item = TileKind>>(kinds: I) -> Self {
        let mut tiles = Self::default();
        for kind in kinds {
            tiles.put(kind);
        }
        tiles
    }
}

impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols: String = self.kinds().map(kind_symbol).collect();
        f.pad(&symbols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_set_has_100_tiles_worth_187_points() {
        assert_eq!(Tiles::FULL_SET.len(), 100);
        assert_eq!(Tiles::FULL_SET.points(), 187);
    }

    #[test]
    fn each_tile_is_as_likely_to_be_drawn_as_any_other() {
        let mut random = random_stream(1, 0);
        let mut drawn = String::new();
        for _ in 0..5000 {
            let mut bag = Tiles::parse("AAAZ?").unwrap();
            drawn += &bag.draw(1, &mut random).to_string();
        }

        for (tile, expected) in [('A', 3000), ('Z', 1000), ('?', 1000)] {
            let times = drawn.matches(tile).count();
            assert!(times.abs_diff(expected) < 120, "{tile}");
        }
    }

    #[test]
    fn drawing_more_than_there_is_empties_the_bag() {
        let mut bag = Tiles::parse("AAAZ?").unwrap();
        let drawn = bag.draw(7, &mut random_stream(1, 0));
        assert_eq!(drawn.to_string(), "AAAZ?");
        assert!(bag.is_empty());
    }
}
