//! The words that some tiles make.

use std::cmp::Reverse;

use super::folding::fold;
use super::score::letter_points;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::subjects::words::graph::{Node, WordGraph, spell};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Using {
    AllLetters,
    SomeLetters,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Anagram {
    pub word: String,
    /// The letters that blanks stand for, which score nothing.
    pub blanks: String,
    pub points: i64,
}

/// The words made of `letters`, where `?` is a blank: longest first, then by points, then
/// alphabetically.
pub fn anagrams(graph: &WordGraph, letters: &str, using: Using) -> Result<Vec<Anagram>> {
    let tiles = TileCounts::parse(letters)?;
    let mut search = AnagramSearch {
        graph,
        shortest: match using {
            Using::AllLetters => tiles.total(),
            Using::SomeLetters => 0,
        },
        unused: tiles,
        word: Vec::new(),
        from_blanks: Vec::new(),
        found: Vec::new(),
    };
    search.explore(graph.root());
    interrupt::check()?;
    // They were found in alphabetical order, which a stable sort keeps among equals.
    let mut found = search.found;
    found.sort_by_key(|anagram| Reverse((anagram.word.len(), anagram.points)));
    Ok(found)
}

#[derive(Default)]
struct TileCounts {
    letters: [usize; 26],
    blanks: usize,
}

impl TileCounts {
    fn parse(text: &str) -> Result<Self> {
        let mut counts = Self::default();
        for character in fold(text).chars() {
            match character {
                'a'..='z' => counts.letters[character as usize - 'a' as usize] += 1,
                '?' | '_' | '.' => counts.blanks += 1,
                space if space.is_whitespace() => {}
                other => {
                    let error = Error::new(format!("`{other}` is not a letter"));
                    return Err(error.hint("a blank is written `?`"));
                }
            }
        }
        Ok(counts)
    }

    fn total(&self) -> usize {
        self.letters.iter().sum::<usize>() + self.blanks
    }
}

struct AnagramSearch<'a> {
    graph: &'a WordGraph,
    /// The length of the shortest word wanted.
    shortest: usize,
    unused: TileCounts,
    /// The letters so far, and those of them that are blanks.
    word: Vec<u8>,
    from_blanks: Vec<u8>,
    found: Vec<Anagram>,
}

impl AnagramSearch<'_> {
    /// Finds every word that goes on from the letters so far. A blank is used only where no tile
    /// serves, so each word is found once and at its best score.
    fn explore(&mut self, node: Node) {
        if node.ends_word() && self.word.len() >= self.shortest {
            self.keep_word();
        }
        for (letter, next) in self.graph.branches(node) {
            let index = usize::from(letter);
            self.word.push(letter);
            if self.unused.letters[index] > 0 {
                self.unused.letters[index] -= 1;
                self.explore(next);
                self.unused.letters[index] += 1;
            } else if self.unused.blanks > 0 {
                self.unused.blanks -= 1;
                self.from_blanks.push(letter);
                self.explore(next);
                self.from_blanks.pop();
                self.unused.blanks += 1;
            }
            self.word.pop();
        }
    }

    fn keep_word(&mut self) {
        self.found.push(Anagram {
            word: spell(&self.word),
            blanks: spell(&self.from_blanks),
            points: points_of(&self.word) - points_of(&self.from_blanks),
        });
    }
}

fn points_of(letters: &[u8]) -> i64 {
    letters.iter().copied().map(letter_points).sum()
}
