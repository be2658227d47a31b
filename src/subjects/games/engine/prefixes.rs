//! The beginnings of words that a rack can spell alone. On open squares they are the same all over
//! the board, so they are found once.

use crate::subjects::games::model::tiles::{RACK_SIZE, Tile, Tiles};
use crate::subjects::words::graph::{Node, WordGraph, bits};
use crate::subjects::words::tiles::{ALL_LETTERS, BLANK, LetterSet};

#[derive(Clone, Copy)]
pub struct Prefix {
    /// Where its letters lead.
    pub node: Node,
    /// The kinds of tile that are still on the rack.
    pub held: LetterSet,
    pub tiles: [Tile; RACK_SIZE],
}

pub struct Prefixes {
    pub rack: Tiles,
    /// Shortest first.
    all: Vec<Prefix>,
    /// Where those of each length start.
    starts: [usize; RACK_SIZE + 2],
}

impl Prefixes {
    pub fn of(rack: Tiles, graph: &WordGraph) -> Self {
        let mut prefixes = Self {
            rack,
            all: vec![Prefix {
                node: graph.root(),
                held: rack.kind_set(),
                tiles: Default::default(),
            }],
            starts: [0; RACK_SIZE + 2],
        };
        for length in 0..=RACK_SIZE {
            let end = prefixes.all.len();
            prefixes.starts[length + 1] = end;
            if length < RACK_SIZE {
                for index in prefixes.starts[length]..end {
                    prefixes.lengthen(prefixes.all[index], length, graph);
                }
            }
        }
        prefixes
    }

    /// Adds every prefix that is this one and a tile more.
    #[inline]
    fn lengthen(&mut self, prefix: Prefix, length: usize, graph: &WordGraph) {
        for letter in bits(prefix.node.letters() & letters_from(prefix.held)) {
            let Some(node) = graph.step(prefix.node, letter) else {
                continue;
            };
            for tile in [Tile::lettered(letter), Tile::blank_for(letter)] {
                let kind = tile.kind();
                if prefix.held >> kind & 1 == 0 {
                    continue;
                }
                let mut tiles = prefix.tiles;
                tiles[length] = tile;
                let used = tiles[..=length].iter().filter(|tile| tile.kind() == kind);
                let is_used_up = used.count() == usize::from(self.rack.count(kind));
                let held = prefix.held & !(LetterSet::from(is_used_up) << kind);
                self.all.push(Prefix { node, held, tiles });
            }
        }
    }

    #[inline]
    pub fn of_length(&self, length: usize) -> &[Prefix] {
        if length > RACK_SIZE {
            return &[];
        }
        &self.all[self.starts[length]..self.starts[length + 1]]
    }
}

/// The letters that can be laid with these kinds of tile.
#[inline]
pub fn letters_from(held: LetterSet) -> LetterSet {
    let has_blank = held >> BLANK == 1;
    if has_blank { ALL_LETTERS } else { held }
}
