//! A position in the search, with keys by which it and each of its lines are known again.

use super::parts::{Part, RackParts};
use super::step::{Step, scrambled, tile_key};
use crate::subjects::games::engine::cross_checks::{fitting_letters, squares_at_ends};
use crate::subjects::games::engine::prefixes::letters_from;
use crate::subjects::games::model::board::{Board, LINES, SIZE, Spot, places};
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::{ALL_LETTERS, LetterSet, TileSet};

/// In place of the points of a cross-word, where there is none.
const NOT_CROSSED: u8 = u8::MAX;

/// What stays the same throughout a search. Side 0 moves first.
pub struct Setting<'a> {
    pub graph: &'a WordGraph,
    pub racks: [RackParts; 2],
    /// The letters that each side can lay.
    letters: [LetterSet; 2],
}

impl<'a> Setting<'a> {
    pub fn new(graph: &'a WordGraph, racks: [Tiles; 2], tile_set: TileSet) -> Self {
        Self {
            graph,
            racks: racks.map(|rack| RackParts::of(&rack, tile_set)),
            letters: racks.map(|rack| letters_from(rack.kind_set())),
        }
    }
}

/// All of a position but its board.
#[derive(Clone, Copy)]
pub struct Hands {
    pub racks: [Part; 2],
    pub mover: usize,
    pub pass_ends_game: bool,
}

impl Hands {
    #[inline]
    pub fn waiter(&self) -> usize {
        1 - self.mover
    }

    #[inline]
    fn after(mut self, step: &Step) -> Self {
        self.racks[self.mover] -= step.part;
        self.mover = self.waiter();
        self.pass_ends_game = step.is_pass();
        self
    }

    #[inline]
    fn key(&self) -> u64 {
        let [first, second] = self.racks;
        let flags = 4 | (self.mover as u8) << 1 | u8::from(self.pass_ends_game);
        scrambled(u32::from_le_bytes([first, second, flags, 0]).into())
    }
}

#[derive(Clone)]
pub struct Node {
    pub board: Board,
    pub hands: Hands,
    /// The cross-checks, right only for the letters that are on the two racks.
    pub allowed: [[LetterSet; SIZE]; LINES],
    cross_points: [[u8; SIZE]; LINES],
    /// By line and side, a key of all that decides which plays the line offers.
    line_keys: [[u64; 2]; LINES],
    /// Of the tiles laid since the search began.
    board_key: u64,
}

impl Node {
    pub fn first(setting: &Setting, board: &Board, pass_ends_game: bool) -> Self {
        let mut node = Self {
            board: board.clone(),
            hands: Hands {
                racks: setting.racks.each_ref().map(RackParts::whole),
                mover: 0,
                pass_ends_game,
            },
            allowed: [[ALL_LETTERS; SIZE]; LINES],
            cross_points: [[NOT_CROSSED; SIZE]; LINES],
            line_keys: std::array::from_fn(|line| [scrambled(1 << 62 | line as u64); 2]),
            board_key: 0,
        };
        for line in 0..LINES {
            for place in places(board.crossed(line)) {
                node.check_square(setting, Spot { line, place }.turned());
            }
        }
        node
    }

    #[inline]
    pub fn key_after(&self, step: &Step) -> u64 {
        self.board_key ^ step.key() ^ self.hands.after(step).key()
    }

    /// Two lines with the same key offer a side the same plays for the same scores.
    #[inline]
    pub fn line_key(&self, line: usize, side: usize, rack: Part) -> u64 {
        let rack = u64::from(rack) << 1 | side as u64;
        self.line_keys[line][side] ^ rack.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    pub fn rack_points(&self, setting: &Setting, side: usize) -> i32 {
        setting.racks[side].points(self.hands.racks[side])
    }

    /// What the mover gains in all by a step that ends the game.
    #[inline]
    pub fn gain_if_last(&self, setting: &Setting, step: &Step) -> Option<i32> {
        let hands = &self.hands;
        if step.part == hands.racks[hands.mover] {
            return Some(step.score() + 2 * self.rack_points(setting, hands.waiter()));
        }
        if step.is_pass() && hands.pass_ends_game {
            let own = self.rack_points(setting, hands.mover);
            return Some(self.rack_points(setting, hands.waiter()) - own);
        }
        None
    }

    pub fn make(&mut self, setting: &Setting, step: &Step) {
        self.hands = self.hands.after(step);
        for (spot, tile) in step.placements() {
            self.board.set(spot, tile);
            let key = tile_key(spot, tile);
            self.board_key ^= key;
            for spot in [spot, spot.turned()] {
                self.toggle_cross_key(setting, spot);
                for line_key in &mut self.line_keys[spot.line] {
                    *line_key ^= key;
                }
            }
        }
        for (index, (spot, _)) in step.placements().enumerate() {
            if index == 0 {
                self.check_ends_of_word(setting, spot);
            }
            self.check_ends_of_word(setting, spot.turned());
        }
    }

    #[inline]
    fn check_ends_of_word(&mut self, setting: &Setting, Spot { line, place }: Spot) {
        for end in places(squares_at_ends(self.board.line(line).word_at(place))) {
            self.check_square(setting, Spot { line, place: end });
        }
    }

    /// Works out what the tiles beside an empty square, along its line, mean for a play across it.
    fn check_square(&mut self, setting: &Setting, spot: Spot) {
        let tiles = self.board.line(spot.line);
        let among = setting.letters[0] | setting.letters[1];
        let fitting = fitting_letters(tiles, spot.place, among, setting.graph);
        let points = match fitting {
            0 => 0,
            _ => tiles.points_around(spot.place, self.board.tile_set()),
        };

        let crossing = spot.turned();
        self.toggle_cross_key(setting, crossing);
        self.allowed[crossing.line][crossing.place] = fitting;
        self.cross_points[crossing.line][crossing.place] = points as u8;
        self.toggle_cross_key(setting, crossing);
    }

    /// Puts a square's cross-check into its line's keys, or takes it out again.
    #[inline]
    fn toggle_cross_key(&mut self, setting: &Setting, Spot { line, place }: Spot) {
        let points = self.cross_points[line][place];
        if points == NOT_CROSSED {
            return;
        }
        for (key, letters) in self.line_keys[line].iter_mut().zip(setting.letters) {
            let fitting = u64::from(self.allowed[line][place] & letters);
            // Squares that a side cannot use are all alike to it.
            let points = if fitting == 0 { 0 } else { u64::from(points) };
            *key ^= scrambled(fitting << 16 | points << 8 | (place as u64 + 1));
        }
    }
}
