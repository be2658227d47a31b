//! English tiles, alone and in heaps.

use std::fmt::{self, Display};

use rand::RngExt;

use crate::base::error::{Error, Result};
use crate::subjects::words::score::LETTER_POINTS;

pub const RACK_SIZE: usize = 7;
/// The kinds of tile are A to Z, numbered from 0, and then the blank.
pub const BLANK: u8 = 26;
pub const KINDS: usize = 27;

/// The generator behind every draw. Its sequence for a seed is the same on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// One of many independent sequences that follow from a seed.
pub fn random(seed: u64, stream: u64) -> Random {
    rand::SeedableRng::seed_from_u64(
        seed.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(32) ^ stream,
    )
}

pub fn kind_points(kind: u8) -> i32 {
    LETTER_POINTS
        .get(usize::from(kind))
        .map_or(0, |&points| points.into())
}

pub fn kind_symbol(kind: u8) -> char {
    if kind == BLANK {
        '?'
    } else {
        char::from(b'A' + kind)
    }
}

/// A tile on the board: a letter, or a blank that stands for one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(u8);

impl Tile {
    const STANDS_IN: u8 = 32;

    pub fn lettered(letter: u8) -> Self {
        Self(letter)
    }

    pub fn blank_for(letter: u8) -> Self {
        Self(letter | Self::STANDS_IN)
    }

    /// A capital is a lettered tile, and a small letter a blank.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        symbol
            .is_ascii_alphabetic()
            .then(|| Self(symbol as u8 - b'A'))
    }

    pub fn symbol(self) -> char {
        char::from(b'A' + self.0)
    }

    pub fn letter(self) -> u8 {
        self.0 & !Self::STANDS_IN
    }

    pub fn kind(self) -> u8 {
        self.0.min(BLANK)
    }

    pub fn points(self) -> i32 {
        kind_points(self.0)
    }
}

/// Tiles in no order: a rack, the bag, or whatever a player has not yet seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tiles([u8; KINDS]);

impl Tiles {
    pub const FULL_SET: Self = Self([
        9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1, 2,
    ]);

    /// Up to seven letters in either case, with `?` for a blank.
    pub fn parse_rack(text: &str) -> Result<Self> {
        let rack = Self::parse(text)?;
        if rack.len() > RACK_SIZE {
            return Err(Error::new(format!(
                "a rack holds {RACK_SIZE} tiles, and {text} is {}",
                rack.len()
            )));
        }
        Ok(rack)
    }

    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > Self::FULL_SET.len() {
            return Err(Error::new("that is more tiles than the set has"));
        }
        let kinds = text
            .chars()
            .map(|symbol| match symbol.to_ascii_uppercase() {
                '?' | '_' => Ok(BLANK),
                letter @ 'A'..='Z' => Ok(letter as u8 - b'A'),
                _ => Err(Error::new(format!("`{symbol}` is not a tile"))
                    .hint("tiles are A to Z, and `?` for a blank")),
            });
        kinds.collect()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(&self, kind: u8) -> u8 {
        self.0[usize::from(kind)]
    }

    /// Every tile, alphabetically, with blanks last.
    pub fn kinds(&self) -> impl Iterator<Item = u8> + use<> {
        (0..)
            .zip(self.0)
            .flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()))
    }

    pub fn points(&self) -> i32 {
        self.kinds().map(kind_points).sum()
    }

    pub fn put(&mut self, kind: u8) {
        self.0[usize::from(kind)] += 1;
    }

    /// Takes a tile out, and says whether there was one.
    pub fn take(&mut self, kind: u8) -> bool {
        let count = &mut self.0[usize::from(kind)];
        count.checked_sub(1).map(|fewer| *count = fewer).is_some()
    }

    pub fn with(&self, others: &Self) -> Self {
        Self(std::array::from_fn(|kind| {
            self.0[kind].saturating_add(others.0[kind])
        }))
    }

    /// What is left when as many of `others` as are here have gone.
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
        let (mut drawn, left) = (Self::default(), self.len() as u8);
        for left in (1..=left).rev().take(count) {
            let place = random.random_range(0..left);
            let mut passed = 0;
            let before = self.0.iter().filter(|&&count| {
                passed += count;
                passed <= place
            });
            let kind = before.count() as u8;
            self.take(kind);
            drawn.put(kind);
        }
        drawn
    }
}

impl FromIterator<u8> for Tiles {
    fn from_iter<I: IntoIterator<Item = u8>>(kinds: I) -> Self {
        let mut tiles = Self::default();
        kinds.into_iter().for_each(|kind| tiles.put(kind));
        tiles
    }
}

impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.kinds().map(kind_symbol).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_set_has_100_tiles_worth_187_points() {
        assert_eq!(
            (Tiles::FULL_SET.len(), Tiles::FULL_SET.points()),
            (100, 187)
        );
    }

    #[test]
    fn each_tile_is_as_likely_to_be_drawn_as_any_other() {
        let (bag, mut random) = (Tiles::parse("AAAZ?").unwrap(), random(1, 0));
        let drawn: Vec<_> = (0..5000)
            .map(|_| { bag }.draw(1, &mut random).to_string())
            .collect();
        for (tile, expected) in [("A", 3000), ("Z", 1000), ("?", 1000)] {
            assert!(
                drawn
                    .iter()
                    .filter(|&each| each == tile)
                    .count()
                    .abs_diff(expected)
                    < 120,
                "{tile}"
            );
        }
        assert_eq!({ bag }.draw(7, &mut random), bag);
    }
}
