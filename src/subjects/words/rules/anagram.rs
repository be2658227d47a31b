//! The words that some tiles make.

use std::cmp::Reverse;

use super::score::points_of_letters;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::subjects::words::graph::{Node, WordGraph};
use crate::subjects::words::tiles::{MOST_LETTERS, TileSet};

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
    tile_count: usize,
}

/// The words made of `letters`, where `?` is a blank: longest first, then by points, then
/// alphabetically.
pub fn anagrams(graph: &WordGraph, letters: &str, using: Using) -> Result<Vec<Anagram>> {
    let tiles = TileCounts::parse(letters, graph.tile_set())?;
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
    found.sort_by_key(|anagram| Reverse((anagram.tile_count, anagram.points)));
    Ok(found)
}

#[derive(Default)]
struct TileCounts {
    letters: [usize; MOST_LETTERS],
    blanks: usize,
}

impl TileCounts {
    /// `ch` and `[ch]` are one Spanish tile, and `c h` is two.
    fn parse(text: &str, tile_set: TileSet) -> Result<Self> {
        let mut counts = Self::default();
        let text = tile_set.fold(text);
        let mut unread = text.as_str();
        while let Some(character) = unread.chars().next() {
            if let Some((letter, rest)) = tile_set.first_letter(unread) {
                counts.letters[usize::from(letter)] += 1;
                unread = rest;
                continue;
            }
            match character {
                '?' | '_' | '.' => counts.blanks += 1,
                '[' | ']' if !tile_set.is_english() => {}
                space if space.is_whitespace() => {}
                other => return Err(not_a_letter(other, tile_set)),
            }
            unread = &unread[character.len_utf8()..];
        }
        Ok(counts)
    }

    fn total(&self) -> usize {
        self.letters.iter().sum::<usize>() + self.blanks
    }
}

fn not_a_letter(character: char, tile_set: TileSet) -> Error {
    if character.is_alphabetic() && !tile_set.is_english() {
        return Error::new(format!("no {tile_set} tile is `{character}`"));
    }
    Error::new(format!("`{character}` is not a letter")).hint("a blank is written `?`")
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
        let tile_set = self.graph.tile_set();
        let of_all = points_of_letters(self.word.iter().copied(), tile_set);
        let of_blanks = points_of_letters(self.from_blanks.iter().copied(), tile_set);
        self.found.push(Anagram {
            word: tile_set.spell(&self.word),
            blanks: tile_set.spell(&self.from_blanks),
            points: of_all - of_blanks,
            tile_count: self.word.len(),
        });
    }
}
