//! How a graph is laid out, and walking it.
//!
//! It is one flat array of cells, so the built-in one is used in place with nothing to unpack. Cell
//! 0 holds the root's index. A node is:
//!
//! - a header cell, where bits 0 to 30 are the letters that lead on and bit 31 ends a word;
//! - then a cell for each of those letters, in order, which holds the next node's index.

use std::borrow::Cow;

use super::bits::bits;
use crate::subjects::words::tiles::{ALL_LETTERS, Letter, MOST_LETTERS, TileSet};

pub(super) const ENDS_WORD: u32 = 1 << MOST_LETTERS;
pub(super) const ROOT_CELL: u32 = 0;

/// A little-endian `u32`. It is kept as bytes because an included file is not aligned.
pub(super) type GraphCell = [u8; 4];

#[derive(Clone)]
pub struct WordGraph {
    pub(super) cells: Cow<'static, [GraphCell]>,
    pub(super) tile_set: TileSet,
}

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub(super) index: u32,
    pub(super) header: u32,
}

impl Node {
    /// The letters that can come next, a bit each.
    pub fn letters(self) -> u32 {
        self.header & ALL_LETTERS
    }

    pub fn ends_word(self) -> bool {
        self.header & ENDS_WORD != 0
    }
}

impl WordGraph {
    /// ENABLE, exactly.
    pub fn enable() -> Self {
        static FILE: &[u8] = include_bytes!("../../../../data/words/enable.graph");
        let (cells, _) = FILE.as_chunks();
        Self {
            cells: Cow::Borrowed(cells),
            tile_set: TileSet::english(),
        }
    }

    /// The tiles in whose letters the words are spelled.
    pub fn tile_set(&self) -> TileSet {
        self.tile_set
    }

    #[cfg(test)]
    pub fn as_bytes(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    fn cell(&self, index: u32) -> u32 {
        u32::from_le_bytes(self.cells[index as usize])
    }

    /// The node whose index is held in a cell.
    fn node_named_by(&self, cell: u32) -> Node {
        let index = self.cell(cell);
        Node {
            index,
            header: self.cell(index),
        }
    }

    pub fn root(&self) -> Node {
        self.node_named_by(ROOT_CELL)
    }

    /// The node that a letter leads to, if any word goes on that way.
    pub fn step(&self, node: Node, letter: u8) -> Option<Node> {
        let bit = 1 << letter;
        if node.letters() & bit == 0 {
            return None;
        }
        let earlier_letters = (node.header & (bit - 1)).count_ones();
        Some(self.node_named_by(node.index + 1 + earlier_letters))
    }

    /// Takes a step for each letter.
    pub fn follow(&self, node: Node, letters: impl IntoIterator<Item = u8>) -> Option<Node> {
        letters
            .into_iter()
            .try_fold(node, |node, letter| self.step(node, letter))
    }

    /// Each letter that leads on from a node, in order, with the node that it reaches.
    pub fn branches(&self, node: Node) -> impl Iterator<Item = (u8, Node)> {
        bits(node.letters())
            .zip(node.index + 1..)
            .map(|(letter, cell)| (letter, self.node_named_by(cell)))
    }

    /// Case does not count.
    pub fn contains(&self, word: &str) -> bool {
        let letters = self.tile_set.letters_of(word);
        letters.is_some_and(|letters| self.spells(&letters))
    }

    pub fn spells(&self, letters: &[Letter]) -> bool {
        self.follow(self.root(), letters.iter().copied())
            .is_some_and(Node::ends_word)
    }

    pub fn word_count(&self) -> usize {
        let mut count = 0;
        self.for_each_word(usize::MAX, |_| count += 1);
        count
    }

    /// Visits the words of up to `longest` letters in alphabetical order.
    pub fn for_each_word(&self, longest: usize, mut visit: impl FnMut(&[u8])) {
        self.descend(self.root(), longest, &mut Vec::new(), &mut visit);
    }

    fn descend(
        &self,
        node: Node,
        longest: usize,
        word: &mut Vec<u8>,
        visit: &mut impl FnMut(&[u8]),
    ) {
        if node.ends_word() {
            visit(word);
        }
        if word.len() < longest {
            for (letter, next) in self.branches(node) {
                word.push(letter);
                self.descend(next, longest, word, visit);
                word.pop();
            }
        }
    }
}
