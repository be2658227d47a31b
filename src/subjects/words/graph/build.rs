//! Building the smallest graph of some words.

use std::borrow::Cow;

use foldhash::HashMap;

use super::cells::{ENDS_WORD, GraphCell, ROOT_CELL, WordGraph};
use crate::subjects::words::tiles::TileSet;

impl WordGraph {
    /// Words that cannot be laid in the tiles are left out.
    pub fn of<'a>(tile_set: TileSet, words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words: Vec<Vec<u8>> = words
            .into_iter()
            .filter_map(|word| tile_set.letters_of(word))
            .collect();
        words.sort_unstable();
        words.dedup();
        let mut builder = GraphBuilder {
            cells: vec![GraphCell::default()],
            known: HashMap::default(),
            pending: Vec::new(),
        };
        let root = builder.node_for(&words, 0);
        builder.cells[ROOT_CELL as usize] = root.to_le_bytes();
        Self {
            cells: Cow::Owned(builder.cells),
            tile_set,
        }
    }
}

struct GraphBuilder {
    cells: Vec<GraphCell>,
    /// The index of each node so far, by its cells, so that no node is written twice.
    known: HashMap<Box<[u32]>, u32>,
    /// A stack of the cells of the nodes on the way down, which are still being filled.
    pending: Vec<u32>,
}

impl GraphBuilder {
    /// The index of the node for sorted words that share their first `depth` letters.
    fn node_for(&mut self, words: &[Vec<u8>], depth: usize) -> u32 {
        let ending_here = words.partition_point(|word| word.len() == depth);
        let header_at = self.pending.len();
        let header = if ending_here > 0 { ENDS_WORD } else { 0 };
        self.pending.push(header);
        for group in words[ending_here..].chunk_by(|a, b| a[depth] == b[depth]) {
            let letter = group[0][depth];
            let child = self.node_for(group, depth + 1);
            self.pending[header_at] |= 1 << letter;
            self.pending.push(child);
        }
        let index = self.find_or_write(header_at);
        self.pending.truncate(header_at);
        index
    }

    /// The index of a node like the one on top of the stack.
    fn find_or_write(&mut self, header_at: usize) -> u32 {
        let node = &self.pending[header_at..];
        if let Some(&index) = self.known.get(node) {
            return index;
        }
        let index = self.cells.len() as u32;
        self.cells
            .extend(node.iter().map(|cell| cell.to_le_bytes()));
        self.known.insert(node.into(), index);
        index
    }
}
