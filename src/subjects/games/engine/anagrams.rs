//! From a heap of letters to the words that it spells.
//!
//! A heap's key is the sum of a fixed random number for each letter, so the key of rack tiles and board tiles together
//! costs one addition. Every answer here may include false ones, and the caller checks each word letter by letter.

use crate::subjects::games::board::SIZE;
use crate::subjects::words::graph::{ALL_LETTERS, WordGraph};

pub type Key = u64;

/// A word as a byte a letter, the first lowest, with A as 1. The top byte is a part of its key.
pub type Packed = u128;

const FILTER_BITS: u32 = 21;
const BUCKET_BITS: u32 = 17;
const COMPLETION_BITS: u32 = 19;
/// Longer words are seldom within reach, and would crowd the table of completions.
const LONGEST_COMPLETED: usize = 9;

/// The first outputs of SplitMix64.
static LETTER_KEYS: [Key; 32] = {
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

pub fn with_letter(key: Key, letter: u8) -> Key {
    key.wrapping_add(LETTER_KEYS[usize::from(letter) % 32])
}

fn top(key: Key, bits: u32) -> usize {
    (key >> (Key::BITS - bits)) as usize
}

pub struct Anagrams {
    /// A bit for each key that some word has.
    filter: Vec<u64>,
    /// Where each bucket of `words` starts.
    buckets: Vec<u32>,
    words: Vec<Packed>,
    /// For the key of a word less one letter, a bit for that letter: what a blank could be.
    completions: Vec<u32>,
}

impl Anagrams {
    pub fn of(graph: &WordGraph) -> Self {
        let mut filter = vec![0; 1 << FILTER_BITS >> 6];
        let mut buckets = vec![0; (1 << BUCKET_BITS) + 1];
        let mut completions = vec![0; 1 << COMPLETION_BITS];
        let mut unsorted = Vec::new();
        graph.for_each_word(SIZE, |word| {
            let key = word.iter().fold(0, |key, &letter| with_letter(key, letter));
            let packed = word.iter().rev().fold(0, |packed: Packed, &letter| {
                packed << 8 | Packed::from(letter + 1)
            });
            filter[top(key, FILTER_BITS) / 64] |= 1 << (top(key, FILTER_BITS) % 64);
            buckets[top(key, BUCKET_BITS)] += 1;
            unsorted.push((
                top(key, BUCKET_BITS),
                (packed | Packed::from(key) << 120).to_le_bytes(),
            ));
            if word.len() <= LONGEST_COMPLETED {
                for &letter in word {
                    completions[top(key.wrapping_sub(with_letter(0, letter)), COMPLETION_BITS)] |=
                        1 << letter;
                }
            }
        });
        for bucket in 1..buckets.len() {
            buckets[bucket] += buckets[bucket - 1];
        }
        let mut words = vec![0; unsorted.len()];
        for (bucket, word) in unsorted {
            buckets[bucket] -= 1;
            words[buckets[bucket] as usize] = Packed::from_le_bytes(word);
        }
        Self {
            filter,
            buckets,
            words,
            completions,
        }
    }

    pub fn may_spell(&self, key: Key) -> bool {
        let bit = top(key, FILTER_BITS);
        self.filter[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The letters that may make a word of `length` letters when one is added to the heap.
    pub fn completions(&self, key: Key, length: usize) -> u32 {
        if length <= LONGEST_COMPLETED {
            self.completions[top(key, COMPLETION_BITS)]
        } else {
            ALL_LETTERS
        }
    }

    /// The words for a key that have the bytes of `pattern` wherever `mask` is set.
    pub fn matching(
        &self,
        key: Key,
        mask: Packed,
        pattern: Packed,
    ) -> impl Iterator<Item = Packed> {
        let (mask, pattern) = (mask | 0xff << 120, pattern | Packed::from(key) << 120);
        let bucket = top(key, BUCKET_BITS);
        let words = &self.words[self.buckets[bucket] as usize..self.buckets[bucket + 1] as usize];
        words
            .iter()
            .copied()
            .filter(move |word| word & mask == pattern)
    }
}
