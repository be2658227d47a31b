//! A move in sixteen bytes, since a search holds millions.

use super::parts::{NO_TILES, Part, RackParts};
use crate::subjects::games::engine::cross_checks::squares_at_ends;
use crate::subjects::games::model::board::{
    Board, LINES, SIZE, Spot, SquareSet, has_place, places,
};
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::tiles::{RACK_SIZE, Tile};

/// A play or, with no tiles, a pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Step {
    tiles: [Tile; RACK_SIZE],
    /// What it takes from the rack.
    pub part: Part,
    line: u8,
    laid: u16,
    score: i16,
    /// Enough to find it again among a position's steps, nearly always.
    pub mark: u16,
}

impl Step {
    pub fn pass() -> Self {
        Self {
            mark: 1,
            ..Self::default()
        }
    }

    /// The rack must hold the play's tiles.
    #[inline]
    pub fn of(play: &Play, board: &Board, rack: &RackParts) -> Self {
        let mut step = Self {
            line: play.line as u8,
            laid: play.laid as u16,
            score: play.score(board) as i16,
            ..Self::default()
        };
        for (index, place) in places(play.laid).enumerate() {
            let tile = play.after.tiles[place];
            step.tiles[index] = tile;
            step.part += rack.single(tile.kind());
        }
        step.mark = step.key() as u16;
        step
    }

    pub fn as_move(&self, board: &Board) -> Move {
        if self.is_pass() {
            return Move::Pass;
        }
        let mut play = Play::along(board, self.line());
        for (spot, tile) in self.placements() {
            play.add_tile(spot.place, tile);
        }
        Move::Play(play)
    }

    #[inline]
    pub fn is_pass(&self) -> bool {
        self.part == NO_TILES
    }

    #[inline]
    pub fn score(&self) -> i32 {
        self.score.into()
    }

    #[inline]
    pub fn line(&self) -> usize {
        self.line.into()
    }

    #[inline]
    pub fn laid(&self) -> SquareSet {
        self.laid.into()
    }

    #[inline]
    pub fn placements(&self) -> impl Iterator<Item = (Spot, Tile)> + use<> {
        let line = self.line();
        places(self.laid())
            .map(move |place| Spot { line, place })
            .zip(self.tiles)
    }

    /// What it changes in the key of a board.
    #[inline]
    pub fn key(&self) -> u64 {
        let mut key = 0;
        for (spot, tile) in self.placements() {
            key ^= tile_key(spot, tile);
        }
        key
    }

    /// Whether two steps overlap or lie side by side, and so probably cannot both be made.
    #[inline]
    pub fn is_near(&self, other: &Self) -> bool {
        let widened = self.laid() << 1 | self.laid() | self.laid() >> 1;
        if (self.line() < SIZE) == (other.line() < SIZE) {
            return self.line.abs_diff(other.line) <= 1 && widened & other.laid() != 0;
        }
        let others_widened = other.laid() << 1 | other.laid() | other.laid() >> 1;
        has_place(widened, other.line() % SIZE) && has_place(others_widened, self.line() % SIZE)
    }

    /// The squares on which another tile would stop this play or change its score.
    pub fn ground(&self, board: &Board) -> Ground {
        let mut ground = Ground([0; LINES]);
        for (spot, _) in self.placements() {
            ground.add(spot);
            for Spot { line, place } in [spot, spot.turned()] {
                for end in places(squares_at_ends(board.line(line).word_at(place))) {
                    ground.add(Spot { line, place: end });
                }
            }
        }
        ground
    }
}

/// Some squares, by row and again by column.
#[derive(Clone, Copy)]
pub struct Ground([u16; LINES]);

impl Ground {
    #[inline]
    fn add(&mut self, spot: Spot) {
        for Spot { line, place } in [spot, spot.turned()] {
            self.0[line] |= 1 << place;
        }
    }

    #[inline]
    pub fn is_touched_by(&self, step: &Step) -> bool {
        self.0[step.line()] & step.laid != 0
    }
}

/// The same whichever way the spot runs.
#[inline]
pub fn tile_key(spot: Spot, tile: Tile) -> u64 {
    let square = (spot.row() << 4 | spot.column()) as u64;
    let face = u64::from(tile.kind()) << 8 | u64::from(tile.letter());
    scrambled(1 << 63 | face << 8 | square)
}

/// SplitMix64's last steps, which make a random-looking key of any number but 0.
#[inline]
pub fn scrambled(mut number: u64) -> u64 {
    number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}
