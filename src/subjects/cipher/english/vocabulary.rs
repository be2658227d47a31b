//! The cost of a text as words, each after the one before. An unbroken text is divided in its cheapest way.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

use super::{Cost, NAT, SPACE, Sample, Spacing, pack};
use crate::subjects::cipher::numbered;
use crate::subjects::words::graph::WordGraph;

/// A word of the lexicon that the training text lacks.
const RARE_WORD: Cost = 16 * NAT;
/// Any other word, before its spelling is paid for.
const UNKNOWN_WORD: Cost = 6 * NAT;
const UNKNOWN_LETTER: Cost = NAT / 4;
const LONGEST_WORD: usize = 18;
/// Marks the start of a longer word, and a word that has no number.
const NO_WORD: u16 = u16::MAX;

static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::read(include_bytes!("../../../../data/cipher/words.grams")));

pub struct Vocabulary {
    /// The words, commonest first, with `SPACE` after each.
    spellings: Vec<u8>,
    /// Every start of a word, by its hash.
    starts: HashMap<u64, u16>,
    costs: Vec<u8>,
    back_offs: Vec<u8>,
    /// Where each word's followers start in the next two.
    first_follower: Vec<usize>,
    followers: Vec<u16>,
    follower_costs: Vec<u8>,
    lexicon: WordGraph,
}

fn extended(hash: u64, letter: u8) -> u64 {
    hash.wrapping_mul(29).wrapping_add(u64::from(letter) + 1)
}

/// The cheapest way to a place in the text that ends with a given word.
#[derive(Clone, Copy)]
struct Step {
    word: u16,
    cost: Cost,
    start: usize,
    /// The step before, among those that end at `start`.
    after: usize,
}

/// The steps that end at each place.
pub struct Parse(Vec<Vec<Step>>);

impl Parse {
    fn cheapest_at(&self, end: usize) -> Option<(usize, &Step)> {
        self.0[end]
            .iter()
            .enumerate()
            .min_by_key(|(_, step)| step.cost)
    }

    pub fn cost(&self) -> Cost {
        self.cheapest_at(self.0.len() - 1)
            .map_or(0, |(_, step)| step.cost)
    }

    pub fn word_ends(&self) -> Vec<usize> {
        let (mut ends, mut end) = (Vec::new(), self.0.len() - 1);
        let mut which = self.cheapest_at(end).map_or(0, |(which, _)| which);
        while end > 0 {
            ends.push(end);
            Step {
                start: end,
                after: which,
                ..
            } = self.0[end][which];
        }
        ends.reverse();
        ends
    }
}

impl Vocabulary {
    pub fn get() -> &'static Self {
        &VOCABULARY
    }

    /// The sections: the words, a line each; their costs; their back-off costs; how many followers each has; the gaps
    /// between those followers' numbers; and the followers' costs.
    fn read(file: &[u8]) -> Self {
        let [words, costs, back_offs, sizes, gaps, follower_costs] = pack::unpack(file);
        let spellings: Vec<u8> = words
            .iter()
            .map(|&byte| numbered(byte.into()).unwrap_or(SPACE))
            .collect();
        let mut starts = HashMap::with_capacity(costs.len() * 3);
        for (number, word) in (0..NO_WORD)
            .zip(spellings.split(|&symbol| symbol == SPACE))
            .take(costs.len())
        {
            let whole = word.iter().fold(0, |hash, &letter| {
                starts.entry(hash).or_insert(NO_WORD);
                extended(hash, letter)
            });
            starts.insert(whole, number);
        }
        let mut gaps = gaps
            .as_chunks()
            .0
            .iter()
            .map(|&gap| u16::from_le_bytes(gap));
        let (mut first_follower, mut followers) =
            (vec![0], Vec::with_capacity(follower_costs.len()));
        for &size in sizes.as_chunks().0 {
            let mut number = 0;
            for gap in gaps.by_ref().take(u16::from_le_bytes(size).into()) {
                number += gap;
                followers.push(number);
            }
            first_follower.push(followers.len());
        }
        let lexicon = WordGraph::enable();
        Self {
            spellings,
            starts,
            costs,
            back_offs,
            first_follower,
            followers,
            follower_costs,
            lexicon,
        }
    }

    /// Every word, commonest first.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.spellings
            .split(|&symbol| symbol == SPACE)
            .take(self.costs.len())
    }

    pub fn has(&self, word: &[u8]) -> bool {
        self.starts
            .get(&word.iter().copied().fold(0, extended))
            .is_some_and(|&number| number != NO_WORD)
    }

    fn cost_after(&self, before: u16, word: u16) -> Cost {
        let alone = Cost::from(self.costs[usize::from(word)]);
        let Some(&[first, last]) = self
            .first_follower
            .get(usize::from(before)..usize::from(before) + 2)
        else {
            return alone;
        };
        match self.followers[first..last].binary_search(&word) {
            Ok(at) => self.follower_costs[first + at].into(),
            Err(_) => alone + Cost::from(self.back_offs[usize::from(before)]),
        }
    }

    /// `by_letter` has the letter model's cost for each symbol, which is what an unknown word costs to spell.
    pub(super) fn parse(&self, text: &Sample, by_letter: &[u8]) -> Parse {
        let (symbols, is_spaced) = (&text.symbols[..], text.spacing == Spacing::Words);
        let mut parse = Parse(vec![Vec::new(); symbols.len() + 1]);
        let first = usize::from(is_spaced).min(symbols.len());
        parse.0[first].push(Step {
            word: NO_WORD,
            cost: 0,
            start: 0,
            after: 0,
        });
        for start in first..symbols.len() {
            let Some((cheapest, &Step { cost: least, .. })) = parse.cheapest_at(start) else {
                continue;
            };
            let (mut hash, mut node) = (Some(0), Some(self.lexicon.root()));
            let mut spelling = UNKNOWN_WORD;
            for (at, &letter) in symbols.iter().enumerate().skip(start) {
                if letter == SPACE || (!is_spaced && at - start == LONGEST_WORD) {
                    break;
                }
                let known = hash
                    .map(|hash| extended(hash, letter))
                    .and_then(|hash| Some((hash, *self.starts.get(&hash)?)));
                hash = known.map(|(hash, _)| hash);
                node = node.and_then(|node| self.lexicon.step(node, letter));
                spelling += Cost::from(by_letter[at]) + UNKNOWN_LETTER;
                let end = match symbols.get(at + 1) {
                    Some(&SPACE) => at + 2,
                    Some(_) if is_spaced => continue,
                    _ => at + 1,
                };
                let (before, ending) = parse.0.split_at_mut(end);
                let ending = &mut ending[0];
                if let Some((_, word)) = known.filter(|&(_, word)| word != NO_WORD) {
                    let ways = before[start].iter().enumerate();
                    let ways = ways.map(|(after, step)| Step {
                        word,
                        cost: step.cost + self.cost_after(step.word, word),
                        start,
                        after,
                    });
                    ending.extend(ways.min_by_key(|step| step.cost));
                }
                let spelled = spelling
                    + by_letter[at + 1..end]
                        .first()
                        .map_or(0, |&space| Cost::from(space));
                let unnumbered = if node.is_some_and(|node| node.ends_word()) {
                    spelled.min(RARE_WORD)
                } else {
                    spelled
                };
                let step = Step {
                    word: NO_WORD,
                    cost: least + unnumbered,
                    start,
                    after: cheapest,
                };
                match ending.iter_mut().find(|other| other.word == NO_WORD) {
                    Some(other) if other.cost <= step.cost => {}
                    Some(other) => *other = step,
                    None => ending.push(step),
                }
            }
        }
        parse
    }
}
