//! Anagrams, patterns and hooks, by walking the word graph.

use super::graph::{ALL_LETTERS, Node, WordGraph, spell};
use super::score::{LETTER_POINTS, fold};
use crate::base::error::{Error, Result};
use crate::base::interrupt;

/// A pattern's states are the bits of one `u64`.
const LONGEST_PATTERN: usize = 63;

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

/// The words made of `letters`, where `?` is a blank: longest first, then by points, then alphabetically.
pub fn anagrams(graph: &WordGraph, letters: &str, using: Using) -> Result<Vec<Anagram>> {
    let mut search = AnagramSearch {
        graph,
        using,
        held: [0; 26],
        word: Vec::new(),
        blanks: Vec::new(),
        found: vec![],
    };
    let (mut blanks, mut left) = (0, 0);
    for character in fold(letters)
        .chars()
        .filter(|character| !character.is_whitespace())
    {
        match character {
            'a'..='z' => search.held[character as usize - 'a' as usize] += 1,
            '?' | '_' | '.' => blanks += 1,
            other => {
                return Err(
                    Error::new(format!("`{other}` is not a letter")).hint("a blank is written `?`")
                );
            }
        }
        left += 1;
    }
    search.extend(graph.root(), blanks, left);
    interrupt::check()?;
    search
        .found
        .sort_by_key(|anagram| std::cmp::Reverse((anagram.word.len(), anagram.points)));
    Ok(search.found)
}

struct AnagramSearch<'a> {
    graph: &'a WordGraph,
    using: Using,
    held: [usize; 26],
    word: Vec<u8>,
    blanks: Vec<u8>,
    found: Vec<Anagram>,
}

impl AnagramSearch<'_> {
    fn extend(&mut self, node: Node, blanks: usize, left: usize) {
        if node.ends_word() && (left == 0 || self.using == Using::SomeLetters) {
            let sum = |letters: &[u8]| {
                letters
                    .iter()
                    .map(|&l| i64::from(LETTER_POINTS[usize::from(l)]))
                    .sum::<i64>()
            };
            let points = sum(&self.word) - sum(&self.blanks);
            self.found.push(Anagram {
                word: spell(&self.word),
                blanks: spell(&self.blanks),
                points,
            });
        }
        for (letter, next) in self.graph.branches(node) {
            self.word.push(letter);
            if self.held[usize::from(letter)] > 0 {
                self.held[usize::from(letter)] -= 1;
                self.extend(next, blanks, left - 1);
                self.held[usize::from(letter)] += 1;
            } else if blanks > 0 {
                self.blanks.push(letter);
                self.extend(next, blanks - 1, left - 1);
                self.blanks.pop();
            }
            self.word.pop();
        }
    }
}

/// A pattern as a bit-parallel automaton: bit n is set while the first n parts can have been matched.
struct Pattern {
    /// For each letter, the parts that take it.
    takes: [u64; 26],
    stars: u64,
    parts: usize,
}

impl Pattern {
    fn parse(text: &str) -> Result<Self> {
        let bad = |cause: String| {
            Error::new(cause)
                .hint("`?` is any letter, `*` any letters or none, `[aeiou]` one of these, `[^s]` any other")
        };
        let bit = |character: char| match character {
            'a'..='z' => Ok(1 << (character as u8 - b'a')),
            other => Err(bad(format!("`{other}` has no meaning in a pattern"))),
        };
        let mut pattern = Self {
            takes: [0; 26],
            stars: 0,
            parts: 0,
        };
        let text = fold(text);
        let mut rest = text.trim().chars();
        while let Some(character) = rest.next() {
            if pattern.parts == LONGEST_PATTERN {
                return Err(Error::new(format!(
                    "a pattern may have at most {LONGEST_PATTERN} parts"
                )));
            }
            let part = 1 << pattern.parts;
            let letters: u32 = match character {
                '*' if pattern.stars & (part >> 1) != 0 => continue,
                '*' => {
                    pattern.stars |= part;
                    0
                }
                '?' | '.' | '_' => ALL_LETTERS,
                '[' => {
                    let (set, after) = rest
                        .as_str()
                        .split_once(']')
                        .ok_or_else(|| bad("`[` is never closed".into()))?;
                    rest = after.chars();
                    let (set, flip) = set
                        .strip_prefix('^')
                        .map_or((set, 0), |set| (set, ALL_LETTERS));
                    set.chars()
                        .map(bit)
                        .try_fold(0, |set, bit| bit.map(|bit| set | bit))?
                        ^ flip
                }
                letter => bit(letter)?,
            };
            super::graph::bits(letters)
                .for_each(|letter| pattern.takes[usize::from(letter)] |= part);
            pattern.parts += 1;
        }
        Ok(pattern)
    }

    fn collect(
        &self,
        graph: &WordGraph,
        node: Node,
        states: u64,
        word: &mut Vec<u8>,
        found: &mut Vec<String>,
    ) {
        let states = states | (states & self.stars) << 1;
        if node.ends_word() && states >> self.parts != 0 {
            found.push(spell(word));
        }
        for (letter, next) in graph.branches(node) {
            let states = (states & self.takes[usize::from(letter)]) << 1 | states & self.stars;
            if states != 0 {
                word.push(letter);
                self.collect(graph, next, states, word, found);
                word.pop();
            }
        }
    }
}

/// The words that fit a pattern, alphabetically.
pub fn matching(graph: &WordGraph, pattern: &str) -> Result<Vec<String>> {
    let mut found = Vec::new();
    Pattern::parse(pattern)?.collect(graph, graph.root(), 1, &mut Vec::new(), &mut found);
    Ok(found)
}

#[derive(Debug, PartialEq, Eq)]
pub struct Hook {
    pub word: String,
    pub letter: char,
    pub side: &'static str,
}

/// The words made by one more letter at the front of a lower-case word, then those with one more at the back.
pub fn hooks(graph: &WordGraph, word: &str) -> Vec<Hook> {
    let front = ('a'..='z').map(|letter| Hook {
        word: format!("{letter}{word}"),
        letter,
        side: "front",
    });
    let back = ('a'..='z').map(|letter| Hook {
        word: format!("{word}{letter}"),
        letter,
        side: "back",
    });
    front
        .chain(back)
        .filter(|hook| graph.contains(&hook.word))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph() -> WordGraph {
        WordGraph::of(["act", "at", "cat", "cats", "coat", "cot", "cut", "scat"])
    }

    #[test]
    fn a_blank_is_used_only_where_no_tile_serves_and_scores_nothing() {
        let found = anagrams(&graph(), "T?A", Using::SomeLetters).unwrap();
        let found: Vec<_> = found
            .iter()
            .map(|each| (&*each.word, &*each.blanks, each.points))
            .collect();
        assert_eq!(found, [("act", "c", 2), ("cat", "c", 2), ("at", "", 2)]);
        assert_eq!(
            anagrams(&graph(), "tacs", Using::AllLetters).unwrap().len(),
            2
        );
    }

    #[test]
    fn patterns_have_single_letters_runs_and_sets() {
        let words = |pattern| matching(&graph(), pattern).unwrap().join(" ");
        assert_eq!(words("C?T"), "cat cot cut");
        assert_eq!(words("**at*"), "at cat cats coat scat");
        assert_eq!(words("c[^a]*t"), "coat cot cut");
        assert_eq!(words("c[au]t"), "cat cut");
        assert!(
            matching(&graph(), "c[at").is_err() && matching(&graph(), &"?".repeat(64)).is_err()
        );
    }

    #[test]
    fn hooks_go_at_either_end() {
        let hooks: Vec<_> = hooks(&graph(), "cat")
            .into_iter()
            .map(|hook| (hook.word, hook.side))
            .collect();
        assert_eq!(hooks, [("scat".into(), "front"), ("cats".into(), "back")]);
    }

    #[test]
    fn no_pattern_panics() {
        let graph = graph();
        for pattern in crate::subjects::words::jumbles(
            &["*", "?", "[", "]", "^", "a", "C", "t", "é", " ", "????????"],
            2000,
        ) {
            let found = matching(&graph, &pattern).unwrap_or_default();
            assert!(found.iter().all(|word| graph.contains(word)));
        }
    }
}
