//! For each empty square, the letters that make a word the other way, worked out again only where the board changed.

use crate::subjects::games::board::{Board, LINES, Line, SIZE, Spot, WHOLE_LINE, places};
use crate::subjects::words::graph::{ALL_LETTERS, Node, WordGraph};

pub const ALL_LINES: u32 = (1 << LINES) - 1;

pub struct CrossChecks {
    /// The board that they are right for.
    board: Board,
    /// By line and place, a bit a letter.
    pub allowed: [[u32; SIZE]; LINES],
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
    /// Catches up with any board, most cheaply with a later one of the same game. Returns the lines that changed.
    pub fn update(&mut self, board: &Board, graph: &WordGraph) -> u32 {
        let mut changed = 0;
        let grew = |row: usize| {
            let (was, is) = (self.board.line(row), board.line(row));
            was == is
                || was.filled & !is.filled == 0
                    && places(was.filled).all(|at| was.tiles[at] == is.tiles[at])
        };
        if !(0..SIZE).all(grew) || self.board.is_empty() {
            *self = Self::default();
            changed = ALL_LINES;
        }
        for line in 0..LINES {
            let tiles = board.line(line);
            let mut new = tiles.filled & !self.board.line(line).filled;
            while new != 0 {
                let word = tiles.word_at(new.trailing_zeros() as usize);
                new &= u32::MAX << word.end;
                changed |= 1 << line;
                for place in places((1 << word.start >> 1 | 1 << word.end) & WHOLE_LINE) {
                    let crossing = Spot { line, place }.turned();
                    self.allowed[crossing.line][crossing.place] =
                        fitting_letters(tiles, place, graph);
                    self.points[crossing.line][crossing.place] = tiles.points_around(place) as i16;
                    changed |= 1 << crossing.line;
                }
            }
        }
        self.board.clone_from(board);
        changed
    }
}

fn fitting_letters(line: &Line, place: usize, graph: &WordGraph) -> u32 {
    let word = line.word_at(place);
    let letters = |from: usize, to: usize| line.tiles[from..to].iter().map(|tile| tile.letter());
    let Some(node) = graph.follow(graph.root(), letters(word.start, place)) else {
        return 0;
    };
    let fits = |node| {
        graph
            .follow(node, letters(place + 1, word.end))
            .is_some_and(Node::ends_word)
    };
    graph.branches(node).fold(0, |set, (letter, next)| {
        set | u32::from(fits(next)) << letter
    })
}
