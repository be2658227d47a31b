//! The words that fit a pattern such as `q[^u]*`.
//!
//! A pattern is a row of parts, each a star or a set of letters. Because of the stars, the start of
//! a word may fit in several ways at once. They are all followed together as the bits of a `u64`,
//! where bit n is set if the letters so far can fill the first n parts.

use super::folding::fold;
use crate::base::error::{Error, Result};
use crate::subjects::words::graph::{ALL_LETTERS, Node, WordGraph, bits, spell};

/// One fewer than the bits of a `u64`, since bit 0 stands for no parts filled.
const MOST_PARTS: usize = 63;
const NO_PARTS_FILLED: u64 = 1;

/// The words that fit a pattern, alphabetically.
pub fn matching(graph: &WordGraph, pattern: &str) -> Result<Vec<String>> {
    let mut search = PatternSearch {
        graph,
        pattern: WordPattern::parse(pattern)?,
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
    parts_taking: [u64; 26],
    stars: u64,
    part_count: usize,
}

impl WordPattern {
    fn parse(text: &str) -> Result<Self> {
        let mut pattern = Self::default();
        let text = fold(text);
        let mut rest = text.trim().chars();
        while let Some(character) = rest.next() {
            if pattern.part_count == MOST_PARTS {
                let cause = format!("a pattern may have at most {MOST_PARTS} parts");
                return Err(Error::new(cause));
            }
            match character {
                '*' => pattern.add_star(),
                '?' | '.' | '_' => pattern.add_set(ALL_LETTERS),
                '[' => {
                    let Some((set, after)) = rest.as_str().split_once(']') else {
                        return Err(bad_pattern("`[` is never closed"));
                    };
                    pattern.add_set(parse_set(set)?);
                    rest = after.chars();
                }
                letter => pattern.add_set(letter_bit(letter)?),
            }
        }
        Ok(pattern)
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
fn parse_set(text: &str) -> Result<u32> {
    match text.strip_prefix('^') {
        Some(excluded) => Ok(ALL_LETTERS & !letter_bits(excluded)?),
        None => letter_bits(text),
    }
}

fn letter_bits(text: &str) -> Result<u32> {
    let mut letters = 0;
    for character in text.chars() {
        letters |= letter_bit(character)?;
    }
    Ok(letters)
}

fn letter_bit(character: char) -> Result<u32> {
    match character {
        'a'..='z' => Ok(1 << (character as u8 - b'a')),
        other => Err(bad_pattern(format!(
            "`{other}` has no meaning in a pattern"
        ))),
    }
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
            self.found.push(spell(&self.word));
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
