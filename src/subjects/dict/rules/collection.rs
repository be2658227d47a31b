//! The pairs that have been read from a file.
//!
//! A published dictionary has about a million, so all their text is kept in one string and a pair
//! is a few numbers. The limits keep every offset and index within 32 bits.

use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::HashMap;

use super::rank::{self, EntryRole, PublishedEntry};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::limits::{self, Limit};
use crate::subjects::dict::model::{BySide, Direction, Languages, Pair, Priority, Side};

const PAIRS: Limit = Limit::count("pairs in a dictionary", 3_000_000);
const TEXT: Limit = Limit::bytes("the pairs of a dictionary", 300_000_000);

#[derive(Default)]
pub struct PairCollection {
    /// The title and licence that the file gives for itself.
    pub about: String,
    /// As far as the file or the user has stated them.
    pub languages: Languages,
    /// Every term's text and then its note, end to end.
    text: String,
    terms: Vec<PackedTerm>,
    pairs: Vec<PackedPair>,
    /// Empty, unless it is a published dictionary.
    entries: Vec<PackedEntry>,
    /// The size that the pairs will have once each is written out in full.
    unpacked_bytes: usize,
}

/// Offsets into the collection's text.
#[derive(Clone, Copy)]
struct PackedTerm {
    start: u32,
    note_start: u32,
    end: u32,
}

type TermIndex = u32;

#[derive(Clone, Copy)]
struct PackedPair {
    terms: BySide<TermIndex>,
    priorities: BySide<Priority>,
}

struct PackedEntry {
    synonyms: BySide<Range<TermIndex>>,
    role: EntryRole,
}

impl PairCollection {
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn pairs(&self) -> impl ExactSizeIterator<Item = Pair<&str>> {
        self.pairs.iter().map(|&pair| self.unpack_pair(pair))
    }

    /// Pairs every word with every translation.
    pub fn add(&mut self, words: &[Side], translations: &[Side]) -> Result<()> {
        if words.is_empty() || translations.is_empty() {
            return Ok(());
        }
        let new_pair_count = words.len().saturating_mul(translations.len());
        PAIRS.check(self.pairs.len().saturating_add(new_pair_count))?;
        self.unpacked_bytes += total_bytes(words) * translations.len();
        self.unpacked_bytes += total_bytes(translations) * words.len();
        TEXT.check(self.unpacked_bytes)?;

        let word_terms = self.add_terms(words)?;
        let translation_terms = self.add_terms(translations)?;
        for (word_term, word) in word_terms.zip(words) {
            for (translation_term, translation) in translation_terms.clone().zip(translations) {
                self.pairs.push(PackedPair {
                    terms: BySide {
                        word: word_term,
                        translation: translation_term,
                    },
                    priorities: BySide {
                        word: word.priority,
                        translation: translation.priority,
                    },
                });
            }
        }
        Ok(())
    }

    /// The same for a published dictionary, whose pairs will be weighed. One collection takes
    /// either this or [`Self::add`], never both.
    pub fn add_published(
        &mut self,
        words: &[Side],
        translations: &[Side],
        role: EntryRole,
    ) -> Result<()> {
        if words.is_empty() || translations.is_empty() {
            return Ok(());
        }
        let first_word = self.next_term_index();
        let first_translation = first_word + words.len() as TermIndex;
        self.add(words, translations)?;

        let synonyms = BySide {
            word: first_word..first_translation,
            translation: first_translation..self.next_term_index(),
        };
        self.entries.push(PackedEntry { synonyms, role });
        Ok(())
    }

    /// Weighs a published dictionary's pairs, merges repeated ones, and turns them to face the way
    /// that is asked.
    pub fn finish(mut self, direction: Direction) -> Result<Self> {
        let mut pairs = std::mem::take(&mut self.pairs);
        self.weigh(&mut pairs)?;
        self.merge_repeats(&mut pairs)?;
        for pair in &mut pairs {
            pair.terms = pair.terms.facing(direction);
            pair.priorities = pair.priorities.facing(direction);
        }
        self.languages = self.languages.facing(direction);
        Ok(Self { pairs, ..self })
    }

    fn next_term_index(&self) -> TermIndex {
        self.terms.len() as TermIndex
    }

    fn add_terms(&mut self, sides: &[Side]) -> Result<Range<TermIndex>> {
        let first = self.next_term_index();
        for side in sides {
            limits::CELL.check(side.text.len() + side.note.len())?;
            let start = self.text.len() as u32;
            self.text.push_str(&side.text);
            let note_start = self.text.len() as u32;
            self.text.push_str(&side.note);
            let end = self.text.len() as u32;
            self.terms.push(PackedTerm {
                start,
                note_start,
                end,
            });
        }
        Ok(first..self.next_term_index())
    }

    fn unpack_side(&self, index: TermIndex, priority: Priority) -> Side<&str> {
        let term = self.terms[index as usize];
        Side {
            text: &self.text[term.start as usize..term.note_start as usize],
            note: &self.text[term.note_start as usize..term.end as usize],
            priority,
        }
    }

    fn unpack_pair(&self, PackedPair { terms, priorities }: PackedPair) -> Pair<&str> {
        Pair {
            word: self.unpack_side(terms.word, priorities.word),
            translation: self.unpack_side(terms.translation, priorities.translation),
        }
    }

    fn unpack_synonyms(&self, indexes: Range<TermIndex>) -> Vec<Side<&str>> {
        indexes
            .map(|index| self.unpack_side(index, Priority::default()))
            .collect()
    }

    fn unpack_entry(&self, entry: &PackedEntry) -> PublishedEntry<'_> {
        PublishedEntry {
            synonyms: BySide {
                word: self.unpack_synonyms(entry.synonyms.word.clone()),
                translation: self.unpack_synonyms(entry.synonyms.translation.clone()),
            },
            role: entry.role,
        }
    }

    /// The weights come in the order in which [`Self::add`] made the pairs.
    fn weigh(&self, pairs: &mut [PackedPair]) -> Result<()> {
        let entries = self.entries.iter().map(|entry| self.unpack_entry(entry));
        let mut pairs = pairs.iter_mut();
        rank::weigh(entries, |weights| {
            if let Some(pair) = pairs.next() {
                pair.priorities.word.weight = Some(weights.word);
                pair.priorities.translation.weight = Some(weights.translation);
            }
        })
    }

    /// Leaves each pair once, where it first stood. The pairs are moved up within the one vector.
    fn merge_repeats(&self, pairs: &mut Vec<PackedPair>) -> Result<()> {
        let mut kept_indexes = HashMap::with_capacity_and_hasher(pairs.len(), Default::default());
        let mut kept_count: u32 = 0;
        for index in 0..pairs.len() {
            interrupt::check()?;
            let pair = pairs[index];
            let Pair { word, translation } = self.unpack_pair(pair);
            match kept_indexes.entry((word.text, translation.text)) {
                Entry::Vacant(slot) => {
                    slot.insert(kept_count);
                    pairs[kept_count as usize] = pair;
                    kept_count += 1;
                }
                Entry::Occupied(slot) => pairs[*slot.get() as usize].merge(pair),
            }
        }
        pairs.truncate(kept_count as usize);
        Ok(())
    }
}

impl PackedPair {
    /// Keeps the higher priority of each side, and the notes of the weightier mention.
    fn merge(&mut self, repeat: Self) {
        if repeat.priorities.translation > self.priorities.translation {
            self.terms = repeat.terms;
            self.priorities.translation = repeat.priorities.translation;
        }
        self.priorities.word = self.priorities.word.max(repeat.priorities.word);
    }
}

fn total_bytes(sides: &[Side]) -> usize {
    sides
        .iter()
        .map(|side| side.text.len() + side.note.len())
        .sum()
}
