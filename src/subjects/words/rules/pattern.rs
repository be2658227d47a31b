//! The words that fit a pattern such as `q[^u]*`.
//!
//! A pattern is a row of parts, each a star or a set of letters. Because of the stars, the start of
//! a word may fit in several ways at once. They are all followed together as the bits of a `u64`,
//! where bit n is set if the letters so far can fill the first n parts.

use crate::base::error::{Error, Result};
use crate::subjects::words::graph::{Node, WordGraph, bits};
use crate::subjects::words::tiles::{ALL_LETTERS, LetterSet, MOST_LETTERS, TileSet};

/// One fewer than the bits of a `u64`, since bit 0 stands for no parts filled.
const MOST_PARTS: usize = 63;
const NO_PARTS_FILLED: u64 = 1;

/// The words that fit a pattern, alphabetically.
pub fn matching(graph: &WordGraph, pattern: &str) -> Result<Vec<String>> {
    let mut search = PatternSearch {
        graph,
        pattern: WordPattern::parse(pattern, graph.tile_set())?,
        word: Vec::new(),
        found: Vec::new(),
    };
    search.explore(graph.root(), NO_PARTS_FILLED);
    Ok(search.found)
}

/// In each of its masks, bit n stands for part n.
#[derive(Default)]
struct WordPattern {
    /// For each letter, the parts whose sets hold it.
    parts_taking: [u64; MOST_LETTERS],
    stars: u64,
    part_count: usize,
}

impl WordPattern {
    fn parse(text: &str, tile_set: TileSet) -> Result<Self> {
        let mut pattern = Self::default();
        let text = tile_set.fold(text);
        let mut unread = text.trim();
        while !unread.is_empty() {
            if pattern.part_count == MOST_PARTS {
                let cause = format!("a pattern may have at most {MOST_PARTS} parts");
                return Err(Error::new(cause));
            }
            unread = pattern.read_part(unread, tile_set)?;
        }
        Ok(pattern)
    }

    /// Adds the part that a text starts with, and returns the rest.
    fn read_part<'a>(&mut self, text: &'a str, tile_set: TileSet) -> Result<&'a str> {
        if let Some(rest) = text.strip_prefix('*') {
            self.add_star();
            return Ok(rest);
        }
        let (letters, rest) = if let Some(rest) = text.strip_prefix(['?', '.', '_']) {
            (ALL_LETTERS, rest)
        } else if let Some(rest) = text.strip_prefix('[') {
            let Some((set, rest)) = rest.split_once(']') else {
                return Err(bad_pattern("`[` is never closed"));
            };
            (parse_set(set, tile_set)?, rest)
        } else {
            first_letter_bit(text, tile_set)?
        };
        self.add_set(letters);
        Ok(rest)
    }

    /// Stars side by side are one part, so that a search never has to skip more than one.
    fn add_star(&mut self) {
        let part = 1 << self.part_count;
        let follows_a_star = self.stars & (part >> 1) != 0;
        if !follows_a_star {
            self.stars |= part;
            self.part_count += 1;
        }
    }

    fn add_set(&mut self, letters: u32) {
        for letter in bits(letters) {
            self.parts_taking[usize::from(letter)] |= 1 << self.part_count;
        }
        self.part_count += 1;
    }

    /// Adds the ways in which a star stands for no more letters.
    fn skip_stars(&self, ways: u64) -> u64 {
        ways | ((ways & self.stars) << 1)
    }

    /// A letter either fills the next part, or is swallowed by a star.
    fn after_letter(&self, ways: u64, letter: u8) -> u64 {
        let filling = ways & self.parts_taking[usize::from(letter)];
        let swallowing = ways & self.stars;
        (filling << 1) | swallowing
    }

    fn is_filled(&self, ways: u64) -> bool {
        ways >> self.part_count != 0
    }
}

/// Reads what stands between brackets: `aeiou` or `^s`.
fn parse_set(text: &str, tile_set: TileSet) -> Result<LetterSet> {
    match text.strip_prefix('^') {
        Some(excluded) => Ok(ALL_LETTERS & !letter_bits(excluded, tile_set)?),
        None => letter_bits(text, tile_set),
    }
}

fn letter_bits(mut text: &str, tile_set: TileSet) -> Result<LetterSet> {
    let mut letters = 0;
    while !text.is_empty() {
        let (letter, rest) = first_letter_bit(text, tile_set)?;
        letters |= letter;
        text = rest;
    }
    Ok(letters)
}

/// With the text after it.
fn first_letter_bit(text: &str, tile_set: TileSet) -> Result<(LetterSet, &str)> {
    if let Some((letter, rest)) = tile_set.first_letter(text) {
        return Ok((1 << letter, rest));
    }
    let other = text.chars().next().unwrap_or_default();
    if other.is_alphabetic() && !tile_set.is_english() {
        return Err(Error::new(format!("no {tile_set} tile is `{other}`")));
    }
    Err(bad_pattern(format!(
        "`{other}` has no meaning in a pattern"
    )))
}

fn bad_pattern(cause: impl Into<String>) -> Error {
    Error::new(cause).hint(
        "`?` is any letter, `*` any letters or none, `[aeiou]` one of these, `[^s]` any other",
    )
}

struct PatternSearch<'a> {
    graph: &'a WordGraph,
    pattern: WordPattern,
    word: Vec<u8>,
    found: Vec<String>,
}

impl PatternSearch<'_> {
    /// Finds every word that goes on from the letters so far, which fit in these `ways`.
    fn explore(&mut self, node: Node, ways: u64) {
        let ways = self.pattern.skip_stars(ways);
        if node.ends_word() && self.pattern.is_filled(ways) {
            self.found.push(self.graph.tile_set().spell(&self.word));
        }
        for (letter, next) in self.graph.branches(node) {
            let next_ways = self.pattern.after_letter(ways, letter);
            if next_ways != 0 {
                self.word.push(letter);
                self.explore(next, next_ways);
                self.word.pop();
            }
        }
    }
}
