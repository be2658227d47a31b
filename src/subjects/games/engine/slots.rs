//! A *slot* is a run of squares that a play could fill, with all that can be known of it before
//! seeing a rack.

use super::anagrams::{HeapKey, with_letter};
use super::cross_checks::CrossChecks;
use crate::subjects::games::model::board::{Board, Line, SIZE, SquareSet, has_place, premiums};
use crate::subjects::games::model::play::BINGO_BONUS;
use crate::subjects::games::model::tiles::{RACK_SIZE, Tile};
use crate::subjects::words::tiles::{LetterSet, TileSet};

/// A number for each tile of a rack, padded with zeros to the width of a vector register.
pub type Lanes = [i16; 8];

#[derive(Debug, Clone, Copy)]
pub struct Slot {
    /// How many times each new tile's value counts, largest first.
    weights: Lanes,
    /// The key of the tiles played through.
    pub through: HeapKey,
    /// What is scored whichever tiles are laid: the tiles already there, and any bonus.
    fixed_points: i16,
    /// The squares that get a tile.
    pub laid: u16,
    pub line: u8,
    pub start: u8,
    pub length: u8,
    pub tile_count: u8,
}

impl Slot {
    /// The most that tiles of these values, largest first, could score here: each on the heaviest
    /// square that is left.
    #[inline]
    pub fn most_points(&self, values: &Lanes) -> i32 {
        let for_new_tiles: i32 = self
            .weights
            .iter()
            .zip(values)
            .map(|(&weight, &value)| i32::from(weight) * i32::from(value))
            .sum();
        i32::from(self.fixed_points) + for_new_tiles
    }
}

/// Replaces `slots` with those of one line.
pub fn find(board: &Board, checks: &CrossChecks, line: usize, slots: &mut Vec<Slot>) {
    slots.clear();
    let squares = LineSquares {
        line,
        tile_set: board.tile_set(),
        tiles: board.line(line),
        anchors: board.anchors(line),
        crossed: board.crossed(line),
        allowed: &checks.allowed[line],
        cross_points: &checks.points[line],
        letter_factors: premiums(line).map(|premium| premium.letter_factor() as i16),
        word_factors: premiums(line).map(|premium| premium.word_factor() as i16),
    };
    for start in 0..SIZE {
        if squares.may_start_at(start) {
            squares.add_slots_from(start, slots);
        }
    }
}

/// All that is known of one line's squares.
struct LineSquares<'a> {
    line: usize,
    tile_set: TileSet,
    tiles: &'a Line,
    anchors: SquareSet,
    crossed: SquareSet,
    allowed: &'a [LetterSet; SIZE],
    cross_points: &'a [i16; SIZE],
    letter_factors: [i16; SIZE],
    word_factors: [i16; SIZE],
}

impl LineSquares<'_> {
    #[inline]
    fn may_start_at(&self, start: usize) -> bool {
        let Some(anchor) = self.tiles.first_anchor_from(start, self.anchors) else {
            return false;
        };
        let ahead = (self.anchors | self.tiles.filled) >> start;
        let is_within_reach = ahead & ((1 << RACK_SIZE) - 1) != 0;
        is_within_reach && self.allowed[anchor] != 0
    }

    /// Each slot is the one before and a square more, so its sums are carried along.
    #[inline]
    fn add_slots_from(&self, start: usize, slots: &mut Vec<Slot>) {
        let mut run = GrowingSlot::new();
        for place in start..SIZE {
            if let Some(tile) = self.tiles.get(place) {
                run.play_through(tile, self.tile_set);
            } else if run.tile_count < RACK_SIZE && self.allowed[place] != 0 {
                run.cover(place, self);
            } else {
                break;
            }

            let is_anchored = run.laid & self.anchors != 0;
            if is_anchored && place > start && !self.tiles.has_tile_after(place) {
                slots.push(Slot {
                    weights: run.weights,
                    through: run.through,
                    fixed_points: run.fixed_points(),
                    laid: run.laid as u16,
                    line: self.line as u8,
                    start: start as u8,
                    length: (place + 1 - start) as u8,
                    tile_count: run.tile_count as u8,
                });
            }
        }
    }
}

#[derive(Default)]
struct GrowingSlot {
    laid: SquareSet,
    tile_count: usize,
    through: HeapKey,
    through_points: i16,
    /// What the tiles already in the cross-words will score.
    cross_points: i16,
    /// What the main word is multiplied by.
    word_factor: i16,
    /// For each new tile from the left, its letter premium.
    in_main_word: Lanes,
    /// For each new tile from the left, how many times it counts in its cross-word.
    in_cross_word: Lanes,
    weights: Lanes,
}

impl GrowingSlot {
    #[inline]
    fn new() -> Self {
        Self {
            word_factor: 1,
            ..Self::default()
        }
    }

    #[inline]
    fn play_through(&mut self, tile: Tile, tile_set: TileSet) {
        self.through = with_letter(self.through, tile.letter());
        self.through_points += tile.points(tile_set) as i16;
    }

    /// Takes in an empty square.
    #[inline]
    fn cover(&mut self, place: usize, squares: &LineSquares) {
        let letter_factor = squares.letter_factors[place];
        let word_factor = squares.word_factors[place];
        if word_factor > 1 {
            self.multiply_word(word_factor);
        }

        let cross_words = i16::from(has_place(squares.crossed, place));
        let in_cross_word = letter_factor * word_factor * cross_words;
        self.in_main_word[self.tile_count] = letter_factor;
        self.in_cross_word[self.tile_count] = in_cross_word;
        let weight = letter_factor * self.word_factor + in_cross_word;
        self.weights = with_inserted(self.weights, weight);

        self.cross_points += squares.cross_points[place] * word_factor;
        self.laid |= 1 << place;
        self.tile_count += 1;
    }

    /// A word premium changes the weight of every tile so far, and perhaps their order.
    #[inline]
    fn multiply_word(&mut self, factor: i16) {
        self.word_factor *= factor;
        self.weights = Lanes::default();
        let tiles = self.in_main_word.iter().zip(self.in_cross_word);
        for (in_main_word, in_cross_word) in tiles.take(self.tile_count) {
            let weight = in_main_word * self.word_factor + in_cross_word;
            self.weights = with_inserted(self.weights, weight);
        }
    }

    #[inline]
    fn fixed_points(&self) -> i16 {
        let is_bingo = self.tile_count == RACK_SIZE;
        let bonus = if is_bingo { BINGO_BONUS as i16 } else { 0 };
        self.through_points * self.word_factor + self.cross_points + bonus
    }
}

/// Puts a number among lanes that run from largest to smallest, with no branch. Each lane keeps its
/// number if that is the larger, or else takes the new one or its left neighbour's.
#[inline]
fn with_inserted(lanes: Lanes, new: i16) -> Lanes {
    let mut to_the_left = [i16::MAX; 8];
    to_the_left[1..].copy_from_slice(&lanes[..7]);
    std::array::from_fn(|lane| lanes[lane].max(to_the_left[lane].min(new)))
}
