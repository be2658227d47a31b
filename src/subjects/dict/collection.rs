//! The pairs that have been read from a file, held compactly: a published dictionary has about a million.

use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::HashMap;

use super::rank::{self, Place};
use super::{Direction, Pair, Side, Standing};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::limits::{self, Limit};

const PAIRS: Limit = Limit::count("pairs in a dictionary", 3_000_000);
const TEXT: Limit = Limit::bytes("the pairs of a dictionary", 300_000_000);

#[derive(Default)]
pub struct Collection {
    /// The title and licence that the file gives for itself.
    pub about: String,
    /// Every term's text and then its note, end to end.
    text: String,
    terms: Vec<Term>,
    links: Vec<Link>,
    /// Those of a published dictionary: the terms of each side, and where the entry stands.
    entries: Vec<([Range<u32>; 2], Place)>,
    /// The size that the pairs will have once each is written out in full.
    bytes: usize,
}

#[derive(Clone, Copy)]
struct Term {
    start: u32,
    note_start: u32,
    end: u32,
}

/// A word and a translation.
#[derive(Clone, Copy)]
struct Link {
    terms: [u32; 2],
    standings: [Standing; 2],
}

impl Collection {
    /// Pairs every word with every translation.
    pub fn add(&mut self, words: &[Side], translations: &[Side]) -> Result<()> {
        if words.is_empty() || translations.is_empty() {
            return Ok(());
        }
        let size = |sides: &[Side]| {
            sides
                .iter()
                .map(|side| side.text.len() + side.note.len())
                .sum::<usize>()
        };
        PAIRS.check(
            self.links
                .len()
                .saturating_add(words.len().saturating_mul(translations.len())),
        )?;
        self.bytes += size(words) * translations.len() + size(translations) * words.len();
        TEXT.check(self.bytes)?;
        let (word_terms, translation_terms) =
            (self.add_terms(words)?, self.add_terms(translations)?);
        for (word_term, word) in word_terms.zip(words) {
            for (term, translation) in translation_terms.clone().zip(translations) {
                self.links.push(Link {
                    terms: [word_term, term],
                    standings: [word.standing, translation.standing],
                });
            }
        }
        Ok(())
    }

    /// The same for a published dictionary, whose pairs are to be ranked. It is not to be mixed with [`Self::add`].
    pub fn add_entry(&mut self, words: &[Side], translations: &[Side], place: Place) -> Result<()> {
        let first = self.terms.len() as u32;
        self.add(words, translations)?;
        let (middle, end) = (first + words.len() as u32, self.terms.len() as u32);
        self.entries
            .extend((first < end).then_some(([first..middle, middle..end], place)));
        Ok(())
    }

    /// The limits keep every offset within 32 bits.
    fn add_terms(&mut self, sides: &[Side]) -> Result<Range<u32>> {
        let first = self.terms.len() as u32;
        for side in sides {
            limits::CELL.check(side.text.len() + side.note.len())?;
            let start = self.text.len() as u32;
            self.text.extend([&*side.text, &*side.note]);
            self.terms.push(Term {
                start,
                note_start: start + side.text.len() as u32,
                end: self.text.len() as u32,
            });
        }
        Ok(first..self.terms.len() as u32)
    }

    fn term(&self, term: u32, standing: Standing) -> Side<&str> {
        let Term {
            start,
            note_start,
            end,
        } = self.terms[term as usize];
        let text = |from: u32, to: u32| &self.text[from as usize..to as usize];
        Side {
            text: text(start, note_start),
            note: text(note_start, end),
            standing,
        }
    }

    fn pair(&self, Link { terms, standings }: Link) -> Pair<&str> {
        Pair {
            word: self.term(terms[0], standings[0]),
            translation: self.term(terms[1], standings[1]),
        }
    }

    pub fn pairs(&self) -> impl ExactSizeIterator<Item = Pair<&str>> {
        self.links.iter().map(|&link| self.pair(link))
    }

    fn weigh(&self, links: &mut [Link]) -> Result<()> {
        let entry = |(terms, place): &([Range<u32>; 2], Place)| {
            let sides = terms.clone().map(|terms| {
                terms
                    .map(|term| self.term(term, Standing::default()))
                    .collect()
            });
            rank::Entry {
                sides,
                place: *place,
            }
        };
        let mut links = links.iter_mut();
        rank::weigh(
            || self.entries.iter().map(entry),
            |weights| {
                if let Some(link) = links.next() {
                    link.standings = weights.map(|weight| Standing {
                        pinned: false,
                        weight: Some(weight),
                    });
                }
            },
        )
    }

    /// Ranks any entries, and leaves each pair once, where it first stood and with the notes of its weightiest mention.
    pub fn finish(mut self, direction: Direction) -> Result<Self> {
        let mut links = std::mem::take(&mut self.links);
        self.weigh(&mut links)?;
        let mut places = HashMap::with_capacity_and_hasher(links.len(), Default::default());
        let mut kept = 0;
        for at in 0..links.len() {
            interrupt::check()?;
            let (link, pair) = (links[at], self.pair(links[at]));
            match places.entry((pair.word.text, pair.translation.text)) {
                Entry::Vacant(place) => {
                    links[*place.insert(kept) as usize] = link;
                    kept += 1_u32;
                }
                Entry::Occupied(place) => {
                    let first = &mut links[*place.get() as usize];
                    let standings =
                        [0, 1].map(|side| first.standings[side].max(link.standings[side]));
                    let terms = if link.standings[1] > first.standings[1] {
                        link.terms
                    } else {
                        first.terms
                    };
                    *first = Link { terms, standings };
                }
            }
        }
        links.truncate(kept as usize);
        if direction == Direction::Reverse {
            for link in &mut links {
                link.terms.reverse();
                link.standings.reverse();
            }
        }
        Ok(Self { links, ..self })
    }
}
