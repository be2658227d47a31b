//! Every legal play, by spelling words from each possible first square along the word graph.

use super::cross_checks::CrossChecks;
use crate::subjects::games::board::{Board, LINES, SIZE, squares};
use crate::subjects::games::play::Play;
use crate::subjects::games::tiles::{BLANK, Tile, Tiles};
use crate::subjects::words::graph::{ALL_LETTERS, Node, WordGraph, bits};

/// Every play with its score, best first. A blank on each square and as each letter is a play of its own, one tile is
/// one play even if it makes two words, and an opening runs across.
pub fn all_plays(board: &Board, rack: Tiles, graph: &WordGraph) -> Vec<(Play, i32)> {
    let mut plays = Vec::new();
    for_each_play(board, rack, graph, &mut CrossChecks::default(), |play| {
        plays.push((*play, play.score(board)))
    });
    plays.sort_by_key(|&(_, score)| -score);
    plays
}

pub(super) fn for_each_play(
    board: &Board,
    rack: Tiles,
    graph: &WordGraph,
    checks: &mut CrossChecks,
    mut visit: impl FnMut(&Play),
) {
    checks.update(board, graph);
    let held = rack.kinds().fold(0, |set, kind| set | 1 << kind);
    for line in 0..LINES {
        let (tiles, anchors) = (*board.line(line), board.anchors(line));
        let mut speller = Speller {
            graph,
            allowed: &checks.allowed[line],
            anchors,
            found_across: if line < SIZE { 0 } else { board.crossed(line) },
            start: 0,
            rack,
            play: Play {
                line,
                after: tiles,
                laid: 0,
            },
            visit: &mut visit,
        };
        for start in
            (0..SIZE).filter(|&start| anchors >> start != 0 && tiles.filled << 1 >> start & 1 == 0)
        {
            let first_anchor = start + (anchors >> start).trailing_zeros() as usize;
            if (squares(start..first_anchor) & !tiles.filled).count_ones() < rack.len() as u32 {
                speller.start = start;
                speller.extend(start, graph.root(), held);
            }
        }
    }
}

struct Speller<'a, Visit> {
    graph: &'a WordGraph,
    allowed: &'a [u32; SIZE],
    anchors: u32,
    /// Squares on which a lone tile has already been counted as a play across.
    found_across: u32,
    start: usize,
    rack: Tiles,
    play: Play,
    visit: &'a mut Visit,
}

impl<Visit: FnMut(&Play)> Speller<'_, Visit> {
    /// `held` has a bit for each kind of tile still on the rack.
    fn extend(&mut self, mut place: usize, mut node: Node, held: u32) {
        while let Some(tile) = self.play.after.get(place) {
            let Some(next) = self.graph.step(node, tile.letter()) else {
                return;
            };
            (place, node) = (place + 1, next);
        }
        let laid = self.play.laid;
        let repeated = laid.is_power_of_two() && laid & self.found_across != 0;
        if node.ends_word() && laid & self.anchors != 0 && place - self.start > 1 && !repeated {
            (self.visit)(&self.play);
        }
        let Some(&allowed) = self.allowed.get(place) else {
            return;
        };
        let within_reach = if held >> BLANK == 1 {
            ALL_LETTERS
        } else {
            held
        };
        for letter in bits(node.letters() & allowed & within_reach) {
            let Some(next) = self.graph.step(node, letter) else {
                continue;
            };
            for tile in [Tile::lettered(letter), Tile::blank_for(letter)] {
                let kind = tile.kind();
                if self.rack.take(kind) {
                    self.play.after.set(place, tile);
                    self.play.laid = laid | 1 << place;
                    self.extend(
                        place + 1,
                        next,
                        held & !(u32::from(self.rack.count(kind) == 0) << kind),
                    );
                    self.rack.put(kind);
                }
            }
        }
        self.play.after.tiles[place] = Tile::default();
        self.play.after.filled &= !(1 << place);
        self.play.laid = laid;
    }
}
