//! Adding a word to a graph, or taking one out.
//!
//! Nodes are shared between words, so none is changed where it stands. The word's path is copied to
//! the end of the array, and the copy becomes the root.

use super::cells::{ENDS_WORD, Node, ROOT_CELL, WordGraph};
use crate::subjects::words::model::Ruling;
use crate::subjects::words::tiles::MOST_LETTERS;

impl WordGraph {
    /// Makes a word count, or not. One that cannot be laid in the tiles is ignored.
    pub fn apply(&mut self, word: &str, ruling: Ruling) {
        let Some(letters) = self.tile_set.letters_of(word) else {
            return;
        };
        if self.spells(&letters) == (ruling == Ruling::Allowed) {
            return;
        }
        let root = self.copy_path(Some(self.root()), &letters, ruling);
        self.cells.to_mut()[ROOT_CELL as usize] = root.to_le_bytes();
    }

    /// Copies a node and the path that `letters` take from it, and returns the copy's index. There
    /// is no node to copy where a new word goes beyond every old one.
    fn copy_path(&mut self, node: Option<Node>, letters: &[u8], ruling: Ruling) -> u32 {
        let mut header = 0;
        let mut children = [None; MOST_LETTERS];
        if let Some(node) = node {
            header = node.header;
            for (letter, child) in self.branches(node) {
                children[usize::from(letter)] = Some(child.index);
            }
        }

        if let Some((&letter, rest)) = letters.split_first() {
            let child = node.and_then(|node| self.step(node, letter));
            children[usize::from(letter)] = Some(self.copy_path(child, rest, ruling));
            header |= 1 << letter;
        } else if ruling == Ruling::Allowed {
            header |= ENDS_WORD;
        } else {
            header &= !ENDS_WORD;
        }

        let cells = self.cells.to_mut();
        let index = cells.len() as u32;
        cells.push(header.to_le_bytes());
        for child in children.into_iter().flatten() {
            cells.push(child.to_le_bytes());
        }
        index
    }
}
