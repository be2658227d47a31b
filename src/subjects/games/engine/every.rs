//! Every legal play, by spelling words from each possible first square along the word graph.

use super::cross_checks::CrossChecks;
use super::prefixes::{Prefix, Prefixes, letters_from};
use crate::subjects::games::model::board::{Board, SIZE, SquareSet};
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::tiles::{Tile, Tiles};
use crate::subjects::words::graph::{Node, WordGraph, bits};
use crate::subjects::words::tiles::LetterSet;

/// Every play with its score, best first.
///
/// A blank on each square and as each letter is a play of its own. One tile is one play even if it
/// makes two words. An opening runs across.
pub fn all_plays(board: &Board, rack: Tiles, graph: &WordGraph) -> Vec<(Play, i32)> {
    let mut plays = Vec::new();
    for_each_play(board, rack, graph, &mut CrossChecks::default(), |play| {
        plays.push((*play, play.score(board)));
    });
    plays.sort_by_key(|&(_, score)| -score);
    plays
}

pub fn for_each_play(
    board: &Board,
    rack: Tiles,
    graph: &WordGraph,
    checks: &mut CrossChecks,
    mut visit: impl FnMut(&Play),
) {
    checks.update(board, graph);
    let prefixes = Prefixes::of(rack, graph);
    for (line, allowed) in checks.allowed.iter().enumerate() {
        for_each_play_along(line, board, &prefixes, graph, allowed, &mut visit);
    }
}

/// `allowed` is the line's cross-checks.
pub fn for_each_play_along(
    line: usize,
    board: &Board,
    prefixes: &Prefixes,
    graph: &WordGraph,
    allowed: &[LetterSet; SIZE],
    visit: &mut impl FnMut(&Play),
) {
    let tiles = board.line(line);
    let anchors = board.anchors(line);
    let crossed = board.crossed(line);
    let is_row = line < SIZE;
    let mut speller = Speller {
        graph,
        allowed,
        anchors,
        found_across: if is_row { 0 } else { crossed },
        start: 0,
        rack: prefixes.rack,
        play: Play::along(board, line),
        visit,
    };
    // An anchor that is just before a tile takes any letter, and the word must go on.
    let takes_any_letter = tiles.filled >> 1 & !crossed;
    let bound_squares = tiles.filled | anchors & !takes_any_letter;
    for start in 0..SIZE {
        if tiles.first_anchor_from(start, anchors).is_some() {
            let open_squares = (bound_squares >> start).trailing_zeros() as usize;
            speller.start = start;
            speller.extend_each(prefixes.of_length(open_squares), start + open_squares);
        }
    }
}

/// Lays tiles along one line, and takes them back, in every way that the word graph allows.
struct Speller<'a, Visit> {
    graph: &'a WordGraph,
    allowed: &'a [LetterSet; SIZE],
    anchors: SquareSet,
    /// Squares on which a lone tile has already been counted as a play across.
    found_across: SquareSet,
    /// The place of the word's first letter.
    start: usize,
    rack: Tiles,
    play: Play,
    visit: &'a mut Visit,
}

impl<Visit: FnMut(&Play)> Speller<'_, Visit> {
    /// Goes on from each of the prefixes that fill the squares up to `place`.
    #[inline]
    fn extend_each(&mut self, prefixes: &[Prefix], place: usize) {
        let rack = self.rack;
        let empty_handed = self.play;
        for prefix in prefixes {
            if prefix.node.letters() & self.letters_for(place, prefix.held) == 0 {
                continue;
            }
            for (square, tile) in (self.start..place).zip(prefix.tiles) {
                self.play.add_tile(square, tile);
                self.rack.take(tile.kind());
            }
            self.extend(place, prefix.node, prefix.held);
            self.rack = rack;
            self.play = empty_handed;
        }
    }

    /// The letters before `place` lead to `node`. `held` is the kinds of tile still on the rack.
    fn extend(&mut self, mut place: usize, mut node: Node, held: LetterSet) {
        while let Some(tile) = self.play.after.get(place) {
            let Some(next) = self.graph.step(node, tile.letter()) else {
                return;
            };
            place += 1;
            node = next;
        }
        if node.ends_word() && self.is_a_new_play(place) {
            (self.visit)(&self.play);
        }

        let Some(&allowed) = self.allowed.get(place) else {
            return; // The edge of the board.
        };
        let wanted_next = self.letters_for(place + 1, held);
        let laid_before = self.play.laid;
        for letter in bits(node.letters() & allowed & letters_from(held)) {
            let Some(next) = self.graph.step(node, letter) else {
                continue;
            };
            if !next.ends_word() && next.letters() & wanted_next == 0 {
                continue;
            }
            for tile in [Tile::lettered(letter), Tile::blank_for(letter)] {
                let kind = tile.kind();
                if self.rack.take(kind) {
                    self.play.add_tile(place, tile);
                    let used_up = LetterSet::from(self.rack.count(kind) == 0) << kind;
                    self.extend(place + 1, next, held & !used_up);
                    self.rack.put(kind);
                }
            }
        }
        self.play.after.clear(place);
        self.play.laid = laid_before;
    }

    /// The letters that a word could have on a square, which may be past the edge.
    #[inline]
    fn letters_for(&self, place: usize, held: LetterSet) -> LetterSet {
        let Some(allowed) = self.allowed.get(place) else {
            return 0;
        };
        match self.play.after.get(place) {
            Some(tile) => 1 << tile.letter(),
            None => allowed & letters_from(held),
        }
    }

    /// Given that the tiles up to `end` spell a word.
    #[inline]
    fn is_a_new_play(&self, end: usize) -> bool {
        let laid = self.play.laid;
        let is_one_tile = laid.is_power_of_two();
        let is_repeat = is_one_tile && laid & self.found_across != 0;
        laid & self.anchors != 0 && end - self.start > 1 && !is_repeat
    }
}
