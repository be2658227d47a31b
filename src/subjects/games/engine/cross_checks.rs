//! For each empty square, the letters that make a word the other way. They are worked out again
//! only where the board has changed.

use std::ops::Range;

use crate::subjects::games::model::board::{
    Board, LINES, Line, SIZE, Spot, SquareSet, WHOLE_LINE, places,
};
use crate::subjects::games::model::tiles::Tile;
use crate::subjects::words::graph::{Node, WordGraph};
use crate::subjects::words::tiles::{ALL_LETTERS, Letter, LetterSet};

/// Some of the board's lines, with a bit for each.
pub type LineSet = u32;

const ALL_LINES: LineSet = (1 << LINES) - 1;

#[derive(Clone)]
pub struct CrossChecks {
    /// The board that they are right for.
    board: Board,
    /// By line and place.
    pub allowed: [[LetterSet; SIZE]; LINES],
    /// The points already lying in the cross-word.
    pub points: [[i16; SIZE]; LINES],
}

impl Default for CrossChecks {
    fn default() -> Self {
        Self {
            board: Board::default(),
            allowed: [[ALL_LETTERS; SIZE]; LINES],
            points: [[0; SIZE]; LINES],
        }
    }
}

impl CrossChecks {
    /// Catches up with any board, most cheaply with a later one of the same game. Returns the lines
    /// that changed.
    pub fn update(&mut self, board: &Board, graph: &WordGraph) -> LineSet {
        let mut changed = 0;
        let is_later = (0..SIZE).all(|row| only_grew(self.board.line(row), board.line(row)));
        if !is_later || self.board.is_empty() {
            *self = Self::default();
            changed = ALL_LINES;
        }

        for line in 0..LINES {
            let tiles = board.line(line);
            let mut new_tiles = tiles.filled & !self.board.line(line).filled;
            while new_tiles != 0 {
                let word = tiles.word_at(new_tiles.trailing_zeros() as usize);
                new_tiles &= SquareSet::MAX << word.end;
                changed |= 1 << line;
                for place in places(squares_at_ends(word)) {
                    let crossing = Spot { line, place }.turned();
                    self.allowed[crossing.line][crossing.place] =
                        fitting_letters(tiles, place, ALL_LETTERS, graph);
                    let points = tiles.points_around(place, board.tile_set());
                    self.points[crossing.line][crossing.place] = points as i16;
                    changed |= 1 << crossing.line;
                }
            }
        }
        self.board.clone_from(board);
        changed
    }
}

/// Whether every tile of a line is still where it was.
fn only_grew(before: &Line, after: &Line) -> bool {
    if before == after {
        return true;
    }
    before.filled & !after.filled == 0
        && places(before.filled).all(|place| before.tiles[place] == after.tiles[place])
}

/// The squares just before and just after a word, if they are on the board.
#[inline]
pub fn squares_at_ends(word: Range<usize>) -> SquareSet {
    let before = 1 << word.start >> 1;
    let after = 1 << word.end;
    (before | after) & WHOLE_LINE
}

/// Those of some letters that make a word with the tiles on either side of an empty square.
pub fn fitting_letters(
    line: &Line,
    place: usize,
    among: LetterSet,
    graph: &WordGraph,
) -> LetterSet {
    let word = line.word_at(place);
    let before = &line.tiles[word.start..place];
    let after = &line.tiles[place + 1..word.end];
    let Some(node) = graph.follow(graph.root(), letters_of(before)) else {
        return 0;
    };
    let mut fitting = 0;
    for (letter, next) in graph.branches(node) {
        if among >> letter & 1 == 0 {
            continue;
        }
        let end = graph.follow(next, letters_of(after));
        fitting |= LetterSet::from(end.is_some_and(Node::ends_word)) << letter;
    }
    fitting
}

fn letters_of(tiles: &[Tile]) -> impl Iterator<Item = Letter> {
    tiles.iter().map(|tile| tile.letter())
}
