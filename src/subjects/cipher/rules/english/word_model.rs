//! The words of the training text, and the cost of each after the one before.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

use super::cost::Cost;
use super::pack::{built_in, unpack};
use crate::subjects::cipher::model::letters::{SPACE, letter_number};
use crate::subjects::words::graph::WordGraph;

/// A word's rank in the training text, from 0 for the commonest.
pub type WordNumber = u16;

/// Stands for any run of letters that is not one of the model's words.
pub const NO_WORD: WordNumber = WordNumber::MAX;

static MODEL: LazyLock<WordModel> = LazyLock::new(|| WordModel::read(built_in!("words.grams")));

pub struct WordModel {
    /// The words in order, with `SPACE` after each.
    spellings: Vec<u8>,
    /// Every start of a word, by its hash, with its number if it is a word itself.
    prefixes: HashMap<u64, WordNumber>,
    /// Each word's cost, when nothing is known of the word before.
    costs: Vec<u8>,
    /// For each word, what to add to the cost of one that was never seen to follow it.
    back_offs: Vec<u8>,
    followers: Followers,
    /// Tells a rare word from a jumble.
    pub lexicon: WordGraph,
}

/// The letters with which one or more of the model's words start.
#[derive(Clone, Copy)]
pub struct WordPrefix {
    hash: u64,
    pub word: WordNumber,
}

impl WordPrefix {
    pub const EMPTY: Self = Self {
        hash: 0,
        word: NO_WORD,
    };
}

#[inline]
fn hash_with(hash: u64, letter: u8) -> u64 {
    hash.wrapping_mul(29).wrapping_add(u64::from(letter) + 1)
}

impl WordModel {
    pub fn get() -> &'static Self {
        &MODEL
    }

    fn read(file: &[u8]) -> Self {
        let [lines, costs, back_offs, counts, gaps, follower_costs] = unpack(file);
        let spellings: Vec<u8> = lines
            .iter()
            .map(|&byte| letter_number(byte.into()).unwrap_or(SPACE))
            .collect();
        Self {
            prefixes: index_prefixes(&spellings, costs.len()),
            spellings,
            costs,
            back_offs,
            followers: Followers::read(&counts, &gaps, follower_costs),
            lexicon: WordGraph::enable(),
        }
    }

    /// Every word, commonest first.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        words_in(&self.spellings).take(self.costs.len())
    }

    pub fn has(&self, word: &[u8]) -> bool {
        let hash = word.iter().copied().fold(0, hash_with);
        let number = self.prefixes.get(&hash);
        number.is_some_and(|&number| number != NO_WORD)
    }

    /// The prefix with one more letter, if any word starts so.
    #[inline]
    pub fn lengthen(&self, prefix: WordPrefix, letter: u8) -> Option<WordPrefix> {
        let hash = hash_with(prefix.hash, letter);
        let word = *self.prefixes.get(&hash)?;
        Some(WordPrefix { hash, word })
    }

    #[inline]
    pub fn cost_after(&self, before: WordNumber, word: WordNumber) -> Cost {
        let alone = Cost::from(self.costs[usize::from(word)]);
        if before == NO_WORD {
            return alone;
        }
        match self.followers.cost(before, word) {
            Some(cost) => cost,
            None => alone + Cost::from(self.back_offs[usize::from(before)]),
        }
    }
}

fn words_in(spellings: &[u8]) -> impl Iterator<Item = &[u8]> {
    spellings.split(|&symbol| symbol == SPACE)
}

fn index_prefixes(spellings: &[u8], word_count: usize) -> HashMap<u64, WordNumber> {
    let mut prefixes = HashMap::with_capacity(word_count * 3);
    for (number, word) in (0..NO_WORD).zip(words_in(spellings).take(word_count)) {
        let mut hash = 0;
        for &letter in word {
            prefixes.entry(hash).or_insert(NO_WORD);
            hash = hash_with(hash, letter);
        }
        prefixes.insert(hash, number);
    }
    prefixes
}

/// For each word in turn, those that were seen to follow it, in rising order.
struct Followers {
    /// Where each word's followers start in the other two, and lastly where they all end.
    starts: Vec<usize>,
    numbers: Vec<WordNumber>,
    costs: Vec<u8>,
}

impl Followers {
    /// `counts` has how many followers each word has. `gaps` has each follower's number, less that
    /// of the same word's follower before it.
    fn read(counts: &[u8], gaps: &[u8], costs: Vec<u8>) -> Self {
        let mut gaps = two_byte_numbers(gaps);
        let mut starts = vec![0];
        let mut numbers = Vec::with_capacity(costs.len());
        for count in two_byte_numbers(counts) {
            let mut number = 0;
            for gap in gaps.by_ref().take(count.into()) {
                number += gap;
                numbers.push(number);
            }
            starts.push(numbers.len());
        }
        Self {
            starts,
            numbers,
            costs,
        }
    }

    #[inline]
    fn cost(&self, before: WordNumber, word: WordNumber) -> Option<Cost> {
        let start = self.starts[usize::from(before)];
        let end = self.starts[usize::from(before) + 1];
        let offset = self.numbers[start..end].binary_search(&word).ok()?;
        Some(self.costs[start + offset].into())
    }
}

fn two_byte_numbers(bytes: &[u8]) -> impl Iterator<Item = u16> {
    let (pairs, _) = bytes.as_chunks();
    pairs.iter().copied().map(u16::from_le_bytes)
}
