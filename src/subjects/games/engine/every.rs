//! Every legal play, by spelling words from each possible first square along the word graph.

use super::cross_checks::CrossChecks;
use crate::subjects::games::model::board::{Board, LINES, SIZE, SquareSet, squares_in};
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::tiles::{Tile, Tiles};
use crate::subjects::words::graph::{Node, WordGraph, bits};
use crate::subjects::words::tiles::{ALL_LETTERS, BLANK, LetterSet};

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
    let held = rack.kind_set();
    for line in 0..LINES {
        let tiles = board.line(line);
        let anchors = board.anchors(line);
        let is_row = line < SIZE;
        let mut speller = Speller {
            graph,
            allowed: &checks.allowed[line],
            anchors,
            found_across: if is_row { 0 } else { board.crossed(line) },
            start: 0,
            rack,
            play: Play::along(board, line),
            visit: &mut visit,
        };
        for start in 0..SIZE {
            let Some(anchor) = tiles.first_anchor_from(start, anchors) else {
                continue;
            };
            let gaps_on_the_way = squares_in(start..anchor) & !tiles.filled;
            if gaps_on_the_way.count_ones() < rack.len() as u32 {
                speller.start = start;
                speller.extend(start, graph.root(), held);
            }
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
        let has_blank = held >> BLANK == 1;
        let within_reach = if has_blank { ALL_LETTERS } else { held };
        let laid_before = self.play.laid;
        for letter in bits(node.letters() & allowed & within_reach) {
            let Some(next) = self.graph.step(node, letter) else {
                continue;
            };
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

    /// Given that the tiles up to `end` spell a word.
    #[inline]
    fn is_a_new_play(&self, end: usize) -> bool {
        let laid = self.play.laid;
        let is_one_tile = laid.is_power_of_two();
        let is_repeat = is_one_tile && laid & self.found_across != 0;
        laid & self.anchors != 0 && end - self.start > 1 && !is_repeat
    }
}
