//! Writes the models in `data/cipher` again from a corpus. The README there has the commands.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::{NAT, ORDER, Spacing, grams, pack};
use crate::subjects::cipher::{Message, spelled};
use crate::subjects::words::graph::WordGraph;

/// Taken from every count, and shared among what was never seen.
const DISCOUNT: f64 = 0.8;
/// A run of five, or a pair of words, that is seen less often is left out.
const LEAST_COUNT: u32 = 2;

fn cost(chance: f64) -> u8 {
    (-chance.ln() * f64::from(NAT)).round() as u8
}

/// Interpolated Kneser-Ney: a shorter run counts once for each different symbol that it follows.
fn letter_model(symbols: &[u8], radix: usize) -> Vec<u8> {
    let mut counts: Vec<Vec<u32>> = (1..=ORDER)
        .map(|length| vec![0; radix.pow(length as u32)])
        .collect();
    for run in symbols.windows(ORDER) {
        counts[ORDER - 1][run
            .iter()
            .fold(0, |code, &symbol| code * radix + usize::from(symbol))] += 1;
    }
    // Single symbols and pairs are seen in nearly every context, so they keep their true counts.
    for length in (0..ORDER - 1).rev() {
        let size = counts[length].len();
        if length < 2 {
            let code = |run: &[u8]| {
                run.iter()
                    .fold(0, |code, &symbol| code * radix + usize::from(symbol))
            };
            symbols
                .windows(length + 1)
                .for_each(|run| counts[length][code(run)] += 1);
        } else {
            (0..size * radix).for_each(|run| {
                counts[length][run % size] += u32::from(counts[length + 1][run] > 0)
            });
        }
    }
    let [mut sizes, mut back_offs, mut masks, mut costs]: [Vec<u8>; 4] = Default::default();
    let mut shorter = vec![1.0 / radix as f64];
    for (length, counts) in counts.iter().enumerate() {
        let least = if length + 1 == ORDER { LEAST_COUNT } else { 1 };
        let mut chances = Vec::with_capacity(counts.len());
        for row in counts.chunks(radix) {
            let total = f64::from(row.iter().sum::<u32>().max(1));
            let own = |count: u32| {
                if count >= least {
                    (f64::from(count) - DISCOUNT) / total
                } else {
                    0.0
                }
            };
            let back_off = 1.0 - row.iter().copied().map(own).sum::<f64>();
            let mut mask = 0_u32;
            for (symbol, &count) in row.iter().enumerate() {
                let chance = own(count) + back_off * shorter[chances.len() % shorter.len()];
                chances.push(chance);
                if count >= least {
                    mask |= 1 << symbol;
                    costs.push(cost(chance));
                }
            }
            sizes.push(u8::from(mask != 0));
            if mask != 0 {
                back_offs.push(cost(back_off));
                masks.extend(mask.to_le_bytes());
            }
        }
        shorter = chances;
    }
    pack::pack(&[sizes, back_offs, masks, costs])
}

fn word_model(corpus: &Message) -> Vec<u8> {
    let (lexicon, mut counts) = (WordGraph::enable(), HashMap::<&[u8], u32>::new());
    corpus
        .words()
        .for_each(|word| *counts.entry(word).or_default() += 1);
    // Initials and stray letters would let any jumble pass for words.
    let is_kept =
        |&(word, count): &(&[u8], u32)| match (word.len(), lexicon.contains(&spelled(word))) {
            (1, _) => matches!(&*spelled(word), "A" | "I"),
            (_, true) => count >= LEAST_COUNT,
            (2, false) => count >= 200,
            (_, false) => count >= 4,
        };
    let mut words: Vec<(&[u8], u32)> = counts.into_iter().filter(is_kept).collect();
    words.sort_by_key(|&(word, count)| (Reverse(count), word));
    let numbers: HashMap<&[u8], u16> = words
        .iter()
        .map(|&(word, _)| word)
        .zip(0..u16::MAX)
        .collect();
    assert_eq!(numbers.len(), words.len(), "every word has a number");

    let mut followers = vec![BTreeMap::<u16, u32>::new(); words.len()];
    for pair in corpus.words().zip(corpus.words().skip(1)) {
        if let (Some(&before), Some(&word)) = (numbers.get(pair.0), numbers.get(pair.1)) {
            *followers[usize::from(before)].entry(word).or_default() += 1;
        }
    }
    // A word alone is as likely as the number of different words that it follows.
    let mut alone = vec![1.0; words.len()];
    followers
        .iter()
        .flat_map(BTreeMap::keys)
        .for_each(|&word| alone[usize::from(word)] += 1.0);
    let all: f64 = alone.iter().sum();
    alone.iter_mut().for_each(|count| *count /= all);

    let [
        mut spellings,
        mut costs,
        mut back_offs,
        mut sizes,
        mut gaps,
        mut follower_costs,
    ]: [Vec<u8>; 6] = Default::default();
    for ((&(word, count), mut followers), &chance) in words.iter().zip(followers).zip(&alone) {
        followers.retain(|_, count| *count >= LEAST_COUNT);
        let own = |times: u32| (f64::from(times) - DISCOUNT) / f64::from(count);
        let back_off = 1.0 - followers.values().copied().map(own).sum::<f64>();
        spellings.extend(spelled(word).bytes().chain(*b"\n"));
        costs.push(cost(chance));
        back_offs.push(cost(back_off));
        sizes.extend((followers.len() as u16).to_le_bytes());
        let mut last = 0;
        for (follower, times) in followers {
            gaps.extend((follower - std::mem::replace(&mut last, follower)).to_le_bytes());
            follower_costs.push(cost(own(times) + back_off * alone[usize::from(follower)]));
        }
    }
    pack::pack(&[spellings, costs, back_offs, sizes, gaps, follower_costs])
}

#[test]
#[ignore = "a tool: rewrites the models in data/cipher from the file that CORPUS names"]
fn models() {
    let corpus = Message::new(
        &std::fs::read_to_string(std::env::var_os("CORPUS").expect("set CORPUS")).unwrap(),
    );
    let write = |name: &str, bytes: Vec<u8>| {
        std::fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("data/cipher")
                .join(name),
            bytes,
        )
        .unwrap();
    };
    for (spacing, name) in [
        (Spacing::Words, "spaced.grams"),
        (Spacing::Unbroken, "unbroken.grams"),
    ] {
        write(
            name,
            letter_model(
                &corpus.sample(spacing, usize::MAX).symbols,
                grams::radix(spacing),
            ),
        );
    }
    write("words.grams", word_model(&corpus));
}
