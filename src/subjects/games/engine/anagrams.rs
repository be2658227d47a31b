//! From a heap of letters to the words that it spells.
//!
//! A heap's key is the sum of a fixed random number for each letter, so the key of rack tiles and
//! board tiles together costs one addition. Every answer here may include false ones, and the
//! caller checks each word letter by letter.

use crate::subjects::games::model::board::SIZE;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::{ALL_LETTERS, Letter, LetterSet};

pub type HeapKey = u64;

/// A word as a byte a letter, the first lowest, with A as 1. No word needs the top byte, which
/// holds the low byte of its key.
pub type PackedWord = u128;

const KEY_BYTE_SHIFT: usize = 8 * SIZE;

// Each table is indexed by so many of a key's top bits.
const FILTER_BITS: u32 = 15;
const BUCKET_BITS: u32 = 17;
const COMPLETION_BITS: u32 = 19;

/// Longer words are seldom within reach, and would crowd the table of completions.
const LONGEST_COMPLETED: usize = 9;

/// The first outputs of SplitMix64. With 32 of them, a look-up needs no bounds check.
static LETTER_KEYS: [HeapKey; 32] = {
    let mut keys = [0; 32];
    let mut letter = 0;
    while letter < keys.len() {
        let mut key = (letter as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[letter] = key ^ key >> 31;
        letter += 1;
    }
    keys
};

#[inline]
fn letter_key(letter: Letter) -> HeapKey {
    LETTER_KEYS[usize::from(letter) % 32]
}

#[inline]
pub fn with_letter(key: HeapKey, letter: Letter) -> HeapKey {
    key.wrapping_add(letter_key(letter))
}

#[inline]
fn top_bits(key: HeapKey, count: u32) -> usize {
    (key >> (HeapKey::BITS - count)) as usize
}

/// Two bits let through a third as many false keys as one would.
#[inline]
fn filter_bits(key: HeapKey) -> u64 {
    1 << (key >> 8 & 63) | 1 << (key >> 16 & 63)
}

#[inline]
fn key_byte(key: HeapKey) -> PackedWord {
    PackedWord::from(key) << KEY_BYTE_SHIFT
}

#[inline]
fn pack(word: &[Letter], key: HeapKey) -> PackedWord {
    let mut packed: PackedWord = 0;
    for &letter in word.iter().rev() {
        packed = packed << 8 | PackedWord::from(letter + 1);
    }
    packed | key_byte(key)
}

/// A word's length and some of its letters.
#[derive(Clone, Copy)]
pub struct WordShape {
    /// The bytes of a packed word that matter.
    mask: PackedWord,
    /// What they must be.
    bytes: PackedWord,
}

impl WordShape {
    /// Any word that is no longer than this.
    #[inline]
    pub fn within(length: usize) -> Self {
        Self {
            mask: PackedWord::MAX << (8 * length),
            bytes: 0,
        }
    }

    #[inline]
    pub fn require(&mut self, index: usize, letter: Letter) {
        self.mask |= 0xff << (8 * index);
        self.bytes |= PackedWord::from(letter + 1) << (8 * index);
    }
}

pub struct Anagrams {
    /// A Bloom filter of the words' keys, with all of a key's bits in one cell.
    filter: Vec<u64>,
    /// Where each bucket of `words` starts.
    buckets: Vec<u32>,
    words: Vec<PackedWord>,
    /// By the key of a word less one letter, that letter: what a blank could be.
    completions: Vec<LetterSet>,
}

impl Anagrams {
    pub fn of(graph: &WordGraph) -> Self {
        let mut filter = vec![0; 1 << FILTER_BITS];
        let mut buckets = vec![0; (1 << BUCKET_BITS) + 1];
        let mut completions = vec![0; 1 << COMPLETION_BITS];
        let mut unsorted = Vec::new();
        graph.for_each_word(SIZE, |word| {
            let key = word.iter().copied().fold(0, with_letter);

            filter[top_bits(key, FILTER_BITS)] |= filter_bits(key);

            let bucket = top_bits(key, BUCKET_BITS);
            buckets[bucket] += 1;
            // As bytes, since a `u128` would have to be aligned and so take more room.
            unsorted.push((bucket, pack(word, key).to_le_bytes()));

            if word.len() <= LONGEST_COMPLETED {
                for &letter in word {
                    let without = key.wrapping_sub(letter_key(letter));
                    completions[top_bits(without, COMPLETION_BITS)] |= 1 << letter;
                }
            }
        });

        // A counting sort. Each bucket's size becomes its end, and then, as it fills, its start.
        for bucket in 1..buckets.len() {
            buckets[bucket] += buckets[bucket - 1];
        }
        let mut words = vec![0; unsorted.len()];
        for (bucket, word) in unsorted {
            buckets[bucket] -= 1;
            words[buckets[bucket] as usize] = PackedWord::from_le_bytes(word);
        }
        Self {
            filter,
            buckets,
            words,
            completions,
        }
    }

    #[inline]
    pub fn may_spell(&self, key: HeapKey) -> bool {
        filter_bits(key) & !self.filter[top_bits(key, FILTER_BITS)] == 0
    }

    /// The letters that may make a word of `length` letters when one is added to the heap.
    #[inline]
    pub fn completions(&self, key: HeapKey, length: usize) -> LetterSet {
        if length <= LONGEST_COMPLETED {
            self.completions[top_bits(key, COMPLETION_BITS)]
        } else {
            ALL_LETTERS
        }
    }

    /// The words of that shape that the heap spells.
    #[inline]
    pub fn matching(&self, key: HeapKey, shape: WordShape) -> impl Iterator<Item = PackedWord> {
        let mask = shape.mask | 0xff << KEY_BYTE_SHIFT;
        let wanted = shape.bytes | key_byte(key);
        let bucket = top_bits(key, BUCKET_BITS);
        let start = self.buckets[bucket] as usize;
        let end = self.buckets[bucket + 1] as usize;
        self.words[start..end]
            .iter()
            .copied()
            .filter(move |word| word & mask == wanted)
    }
}
