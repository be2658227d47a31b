//! Writes the models in `data/cipher` again from a corpus. The README there has the commands.
//!
//! Both models use interpolated Kneser-Ney smoothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::{env, fs};

use super::cost::NAT;
use super::letter_model::{LONGEST_RUN, radix, run_number};
use super::pack::pack;
use super::word_model::{NO_WORD, WordNumber};
use crate::subjects::cipher::model::letters::capitals;
use crate::subjects::cipher::model::{Message, Spacing};
use crate::subjects::words::graph::WordGraph;

/// Taken from every count, and shared among what was never seen.
const DISCOUNT: f64 = 0.8;
/// A run of five, or a pair of words, that is seen less often is left out.
const LEAST_COUNT: u32 = 2;

#[test]
#[ignore = "a tool: rewrites the models in data/cipher from the file that CORPUS names"]
fn models() {
    let path = env::var_os("CORPUS").expect("set CORPUS");
    let corpus = Message::new(&fs::read_to_string(path).unwrap());
    write_model("spaced.grams", &letter_model(&corpus, Spacing::Words));
    write_model("unbroken.grams", &letter_model(&corpus, Spacing::Unbroken));
    write_model("words.grams", &word_model(&corpus));
}

fn write_model(name: &str, bytes: &[u8]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/cipher");
    fs::write(folder.join(name), bytes).unwrap();
}

fn cost_of(chance: f64) -> u8 {
    (-chance.ln() * f64::from(NAT)).round() as u8
}

/// The chance that a count earns by itself, before its share of what was taken from them all.
fn discounted(count: u32, total: u32) -> f64 {
    (f64::from(count) - DISCOUNT) / f64::from(total)
}

fn letter_model(corpus: &Message, spacing: Spacing) -> Vec<u8> {
    let symbols = corpus.sample(spacing, usize::MAX).symbols;
    let radix = radix(spacing);
    let singles = count_runs(&symbols, 1, radix);
    let pairs = count_runs(&symbols, 2, radix);
    let fives = count_runs(&symbols, LONGEST_RUN, radix);
    // Singles and pairs follow nearly every symbol, so only the longer runs are counted this way.
    let fours = count_symbols_before(&fives, radix);
    let threes = count_symbols_before(&fours, radix);

    let mut sections = LetterSections::default();
    let mut chances = vec![1.0 / radix as f64];
    for counts in [singles, pairs, threes, fours] {
        chances = sections.add_rows(&counts, 1, &chances, radix);
    }
    sections.add_rows(&fives, LEAST_COUNT, &chances, radix);
    pack(&[
        sections.was_seen,
        sections.back_offs,
        sections.masks,
        sections.costs,
    ])
}

/// How often each run of that length comes, by its [`run_number`].
fn count_runs(symbols: &[u8], length: usize, radix: usize) -> Vec<u32> {
    let mut counts = vec![0; radix.pow(length as u32)];
    for run in symbols.windows(length) {
        counts[run_number(run, radix)] += 1;
    }
    counts
}

/// For each run that is one shorter than those counted, how many different symbols it follows.
fn count_symbols_before(longer_counts: &[u32], radix: usize) -> Vec<u32> {
    let shorter_runs = longer_counts.len() / radix;
    let mut counts = vec![0; shorter_runs];
    for (run, &count) in longer_counts.iter().enumerate() {
        if count > 0 {
            counts[run % shorter_runs] += 1;
        }
    }
    counts
}

/// `TrainedRows` says what each holds.
#[derive(Default)]
struct LetterSections {
    was_seen: Vec<u8>,
    back_offs: Vec<u8>,
    masks: Vec<u8>,
    costs: Vec<u8>,
}

impl LetterSections {
    /// Adds the rows for the runs of one length. It takes the chances of the runs that are one
    /// shorter, and returns those of these.
    fn add_rows(
        &mut self,
        counts: &[u32],
        least_count: u32,
        shorter_chances: &[f64],
        radix: usize,
    ) -> Vec<f64> {
        let mut chances = Vec::with_capacity(counts.len());
        for row in counts.chunks(radix) {
            let own_chances = own_chances(row, least_count);
            let back_off = 1.0 - own_chances.iter().sum::<f64>();
            let mut mask = 0_u32;
            for (symbol, own_chance) in own_chances.into_iter().enumerate() {
                let shorter_run = chances.len() % shorter_chances.len();
                let chance = own_chance + back_off * shorter_chances[shorter_run];
                chances.push(chance);
                if row[symbol] >= least_count {
                    mask |= 1 << symbol;
                    self.costs.push(cost_of(chance));
                }
            }

            self.was_seen.push(u8::from(mask != 0));
            if mask != 0 {
                self.back_offs.push(cost_of(back_off));
                self.masks.extend(mask.to_le_bytes());
            }
        }
        chances
    }
}

fn own_chances(row: &[u32], least_count: u32) -> Vec<f64> {
    let total = row.iter().sum();
    let mut chances = vec![0.0; row.len()];
    for (symbol, &count) in row.iter().enumerate() {
        if count >= least_count {
            chances[symbol] = discounted(count, total);
        }
    }
    chances
}

struct CorpusWord<'a> {
    letters: &'a [u8],
    count: u32,
    /// How often each word comes next.
    followers: BTreeMap<WordNumber, u32>,
}

fn word_model(corpus: &Message) -> Vec<u8> {
    let mut words = commonest_words(corpus);
    count_followers(corpus, &mut words);
    let chances_alone = chances_alone(&words);

    let mut lines = Vec::new();
    let mut costs = Vec::new();
    let mut back_offs = Vec::new();
    let mut counts = Vec::new();
    let mut gaps = Vec::new();
    let mut follower_costs = Vec::new();
    for (word, &chance_alone) in words.iter_mut().zip(&chances_alone) {
        word.followers.retain(|_, times| *times >= LEAST_COUNT);
        let all_times = word.followers.values();
        let own_chances = all_times.map(|&times| discounted(times, word.count));
        let back_off = 1.0 - own_chances.sum::<f64>();

        lines.extend(capitals(word.letters).bytes());
        lines.push(b'\n');
        costs.push(cost_of(chance_alone));
        back_offs.push(cost_of(back_off));
        counts.extend((word.followers.len() as u16).to_le_bytes());

        let mut previous = 0;
        for (&follower, &times) in &word.followers {
            gaps.extend((follower - previous).to_le_bytes());
            previous = follower;
            let shared_chance = back_off * chances_alone[usize::from(follower)];
            follower_costs.push(cost_of(discounted(times, word.count) + shared_chance));
        }
    }
    pack(&[lines, costs, back_offs, counts, gaps, follower_costs])
}

fn commonest_words(corpus: &Message) -> Vec<CorpusWord<'_>> {
    let mut counts: HashMap<&[u8], u32> = HashMap::new();
    for word in corpus.words() {
        *counts.entry(word).or_default() += 1;
    }

    let lexicon = WordGraph::enable();
    let mut words = Vec::new();
    for (letters, count) in counts {
        if is_worth_keeping(&capitals(letters), count, &lexicon) {
            words.push(CorpusWord {
                letters,
                count,
                followers: BTreeMap::new(),
            });
        }
    }
    words.sort_by_key(|word| (Reverse(word.count), word.letters));
    words
}

/// Initials and stray letters would let any jumble pass for words.
fn is_worth_keeping(word: &str, count: u32, lexicon: &WordGraph) -> bool {
    if word.len() == 1 {
        return matches!(word, "A" | "I");
    }
    if lexicon.contains(word) {
        return count >= LEAST_COUNT;
    }
    let least_count = if word.len() == 2 { 200 } else { 4 };
    count >= least_count
}

fn count_followers(corpus: &Message, words: &mut [CorpusWord<'_>]) {
    let spellings = words.iter().map(|word| word.letters);
    let numbers: HashMap<&[u8], WordNumber> = spellings.zip(0..NO_WORD).collect();
    assert_eq!(numbers.len(), words.len(), "every word has a number");

    for (before, after) in corpus.words().zip(corpus.words().skip(1)) {
        if let Some(&before) = numbers.get(before)
            && let Some(&after) = numbers.get(after)
        {
            let followers = &mut words[usize::from(before)].followers;
            *followers.entry(after).or_default() += 1;
        }
    }
}

/// A word alone is as likely as the number of different words that it follows.
fn chances_alone(words: &[CorpusWord<'_>]) -> Vec<f64> {
    let mut weights = vec![1.0; words.len()];
    for word in words {
        for &follower in word.followers.keys() {
            weights[usize::from(follower)] += 1.0;
        }
    }
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}
