//! Tiles, alone and in heaps, and the random numbers with which they are drawn.

use rand::{RngExt, SeedableRng};

use super::faces::{faces, push_face, with_certain_brackets};
use crate::base::error::{Error, Result};
use crate::subjects::words::tiles::{BLANK, Letter, LetterSet, TILE_KINDS, TileKind, TileSet};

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

fn parse_kind(face: &str, tile_set: TileSet) -> Result<TileKind> {
    if face == "?" || face == "_" {
        return Ok(BLANK);
    }
    tile_set.letter_with_face(face).ok_or_else(|| {
        let letters = if tile_set.is_english() {
            "A to Z".to_owned()
        } else {
            let one_of_each: Tiles = tile_set.letters().collect();
            one_of_each.written(tile_set)
        };
        Error::new(format!("`{face}` is not a tile"))
            .hint(format!("tiles are {letters}, and `?` for a blank"))
    })
}

/// A tile on the board: a letter, or a blank that stands for one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(u8);

impl Tile {
    /// Marks a blank. With it, a tile's number is past every letter's, and so has no points.
    const BLANK_BIT: u8 = 32;

    pub fn lettered(letter: Letter) -> Self {
        Self(letter)
    }

    pub fn blank_for(letter: Letter) -> Self {
        Self(letter | Self::BLANK_BIT)
    }

    /// A capital is a lettered tile, and a small letter a blank.
    pub fn from_face(face: &str, tile_set: TileSet) -> Option<Self> {
        let letter = tile_set.letter_with_face(face)?;
        if face.starts_with(char::is_lowercase) {
            Some(Self::blank_for(letter))
        } else {
            Some(Self::lettered(letter))
        }
    }

    pub fn face(self, tile_set: TileSet) -> &'static str {
        if self.kind() == BLANK {
            tile_set.small_face(self.letter())
        } else {
            tile_set.face(self.letter())
        }
    }

    pub fn letter(self) -> Letter {
        self.0 & !Self::BLANK_BIT
    }

    pub fn kind(self) -> TileKind {
        self.0.min(BLANK)
    }

    #[inline]
    pub fn points(self, tile_set: TileSet) -> i32 {
        tile_set.points(self.0)
    }
}

/// Tiles in no order, as a count of each kind: a rack, the bag, or what a player has not yet seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tiles([u8; TILE_KINDS]);

impl Tiles {
    pub fn full_set(tile_set: TileSet) -> Self {
        Self(tile_set.counts())
    }

    /// Letters in either case, with `?` for a blank and brackets round a tile such as `[CH]`.
    pub fn parse(text: &str, tile_set: TileSet) -> Result<Self> {
        let text = with_certain_brackets(text, tile_set);
        if faces(&text).count() > Self::full_set(tile_set).len() {
            return Err(Error::new("that is more tiles than the set has"));
        }
        faces(&text)
            .map(|face| parse_kind(face, tile_set))
            .collect()
    }

    /// The same, but no more than a rack holds.
    pub fn parse_rack(text: &str, tile_set: TileSet) -> Result<Self> {
        let rack = Self::parse(text, tile_set)?;
        let count = rack.len();
        if count > RACK_SIZE {
            let cause = format!("a rack holds {RACK_SIZE} tiles, and {text} is {count}");
            return Err(Error::new(cause));
        }
        Ok(rack)
    }

    /// As [`Self::parse`] reads them.
    pub fn written(&self, tile_set: TileSet) -> String {
        let mut text = String::new();
        for kind in self.kinds() {
            push_face(&mut text, tile_set.face(kind));
        }
        text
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
        let mut set = 0;
        for (kind, &count) in self.0.iter().enumerate() {
            set |= LetterSet::from(count > 0) << kind;
        }
        set
    }

    pub fn points(&self, tile_set: TileSet) -> i32 {
        self.kinds().map(|kind| tile_set.points(kind)).sum()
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

#[cfg(test)]
impl Tiles {
    pub fn english(text: &str) -> Self {
        Self::parse(text, TileSet::english()).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_english_set_has_100_tiles_worth_187_points() {
        let all = Tiles::full_set(TileSet::english());
        assert_eq!(all.len(), 100);
        assert_eq!(all.points(TileSet::english()), 187);
    }

    #[test]
    fn each_tile_is_as_likely_to_be_drawn_as_any_other() {
        let mut random = random_stream(1, 0);
        let mut drawn = String::new();
        for _ in 0..5000 {
            let mut bag = Tiles::english("AAAZ?");
            drawn += &bag.draw(1, &mut random).written(TileSet::english());
        }

        for (tile, expected) in [('A', 3000), ('Z', 1000), ('?', 1000)] {
            let times = drawn.matches(tile).count();
            assert!(times.abs_diff(expected) < 120, "{tile}");
        }
    }

    #[test]
    fn drawing_more_than_there_is_empties_the_bag() {
        let mut bag = Tiles::english("AAAZ?");
        let drawn = bag.draw(7, &mut random_stream(1, 0));
        assert_eq!(drawn, Tiles::english("AAAZ?"));
        assert!(bag.is_empty());
    }
}
