//! A set of words as a minimal acyclic automaton (a DAWG) in one flat array, used in place with nothing to unpack.
//!
//! A node is a header cell (bits 0 to 25: the letters that lead on; bit 26: a word ends here) and then a cell for each
//! of those letters, holding the next node's index. Cell 0 holds the root's index. Letters are numbered from 0.

use std::borrow::Cow;

use foldhash::HashMap;

pub const ALL_LETTERS: u32 = (1 << 26) - 1;
const ENDS_WORD: u32 = 1 << 26;

type Cell = [u8; 4];

#[derive(Clone)]
pub struct WordGraph {
    cells: Cow<'static, [Cell]>,
}

#[derive(Debug, Clone, Copy)]
pub struct Node {
    index: u32,
    header: u32,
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

/// The positions of a mask's set bits, lowest first.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// Numbered letters as lower-case text.
pub fn spell(letters: &[u8]) -> String {
    letters
        .iter()
        .map(|letter| char::from(b'a' + letter))
        .collect()
}

/// The numbered letters of a word, if it is made of A to Z in either case.
fn numbered(word: &str) -> Option<impl Iterator<Item = u8>> {
    let plain = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    plain.then(|| word.bytes().map(|byte| byte.to_ascii_lowercase() - b'a'))
}

impl WordGraph {
    /// ENABLE, exactly.
    pub fn enable() -> Self {
        static FILE: &[u8] = include_bytes!("../../../data/words/enable.graph");
        Self {
            cells: Cow::Borrowed(FILE.as_chunks().0),
        }
    }

    /// Builds the graph of some words. Any that hold more than the letters A to Z are left out.
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words: Vec<Vec<u8>> = words
            .into_iter()
            .filter_map(numbered)
            .map(Iterator::collect)
            .collect();
        words.sort_unstable();
        words.dedup();
        let mut builder = Builder {
            cells: vec![Cell::default()],
            known: HashMap::default(),
            pending: Vec::new(),
        };
        builder.cells[0] = builder.node(&words, 0).to_le_bytes();
        Self {
            cells: Cow::Owned(builder.cells),
        }
    }

    #[cfg(test)]
    pub fn as_bytes(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    fn cell(&self, index: u32) -> u32 {
        u32::from_le_bytes(self.cells[index as usize])
    }

    fn node_named_by(&self, cell: u32) -> Node {
        let index = self.cell(cell);
        Node {
            index,
            header: self.cell(index),
        }
    }

    pub fn root(&self) -> Node {
        self.node_named_by(0)
    }

    pub fn step(&self, node: Node, letter: u8) -> Option<Node> {
        let bit = 1 << letter;
        (node.letters() & bit != 0)
            .then(|| self.node_named_by(node.index + 1 + (node.header & (bit - 1)).count_ones()))
    }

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

    pub fn contains(&self, word: &str) -> bool {
        numbered(word)
            .and_then(|letters| self.follow(self.root(), letters))
            .is_some_and(Node::ends_word)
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

    pub fn insert(&mut self, word: &str) {
        self.mark(word, ENDS_WORD);
    }

    pub fn remove(&mut self, word: &str) {
        self.mark(word, 0);
    }

    /// Nodes are shared between words, so the word's path is copied to the end of the array and changed there.
    fn mark(&mut self, word: &str, ending: u32) {
        if let Some(letters) =
            numbered(word).filter(|_| self.contains(word) != (ending == ENDS_WORD))
        {
            let root = self.copy_path(Some(self.root()), &letters.collect::<Vec<_>>(), ending);
            self.cells.to_mut()[0] = root.to_le_bytes();
        }
    }

    fn copy_path(&mut self, node: Option<Node>, rest: &[u8], ending: u32) -> u32 {
        let mut next = [None; 26];
        for (letter, child) in node.into_iter().flat_map(|node| self.branches(node)) {
            next[usize::from(letter)] = Some(child.index);
        }
        let mut header = node.map_or(0, |node| node.header);
        if let Some((&letter, rest)) = rest.split_first() {
            let child = node.and_then(|node| self.step(node, letter));
            next[usize::from(letter)] = Some(self.copy_path(child, rest, ending));
            header |= 1 << letter;
        } else {
            header = header & ALL_LETTERS | ending;
        }
        let index = self.cells.len() as u32;
        self.cells.to_mut().extend(
            [header]
                .into_iter()
                .chain(next.into_iter().flatten())
                .map(u32::to_le_bytes),
        );
        index
    }
}

struct Builder {
    cells: Vec<Cell>,
    known: HashMap<Box<[u32]>, u32>,
    /// The cells of the nodes on the way down, still being filled.
    pending: Vec<u32>,
}

impl Builder {
    /// The node for sorted words that share their first `depth` letters.
    fn node(&mut self, words: &[Vec<u8>], depth: usize) -> u32 {
        let ended = words.partition_point(|word| word.len() == depth);
        let header = self.pending.len();
        self.pending.push(if ended > 0 { ENDS_WORD } else { 0 });
        for group in words[ended..].chunk_by(|a, b| a[depth] == b[depth]) {
            let child = self.node(group, depth + 1);
            self.pending[header] |= 1 << group[0][depth];
            self.pending.push(child);
        }
        let node = &self.pending[header..];
        let index = self.known.get(node).copied().unwrap_or_else(|| {
            let index = self.cells.len() as u32;
            self.cells
                .extend(node.iter().map(|cell| cell.to_le_bytes()));
            self.known.insert(node.into(), index);
            index
        });
        self.pending.truncate(header);
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(graph: &WordGraph) -> Vec<String> {
        let mut words = Vec::new();
        graph.for_each_word(usize::MAX, |word| words.push(spell(word)));
        words
    }

    #[test]
    fn enable_has_all_its_words() {
        let enable = WordGraph::enable();
        let mut count = 0;
        enable.for_each_word(usize::MAX, |_| count += 1);
        assert_eq!(count, 172_823);
        assert!(
            ["aa", "HAMMER", "zyzzyvas"]
                .iter()
                .all(|word| enable.contains(word))
        );
        assert!(
            !["", "qi", "hamme", "it's", "é"]
                .iter()
                .any(|word| enable.contains(word))
        );
    }

    #[test]
    fn changing_a_word_leaves_those_that_share_its_nodes() {
        let mut graph = WordGraph::of(["cats", "Cat", "bat", "bats", "cat", "a b"]);
        graph.remove("cats");
        graph.insert("batty");
        graph.insert("ca");
        graph.remove("dog");
        assert_eq!(words(&graph), ["bat", "bats", "batty", "ca", "cat"]);
    }

    #[test]
    fn a_graph_may_be_empty() {
        assert!(words(&WordGraph::of([])).is_empty());
    }
}
