//! Counting runs of two or three letters that stand side by side.

use foldhash::HashMap;

use super::alphabet;

const GAP: char = '@';

/// Runs of `GAP` and A to Z are tallied in an array, five bits a place, and those with a gap are dropped at the end.
pub struct Grams {
    length: usize,
    last: [char; 3],
    dense: Vec<u64>,
    sparse: HashMap<[char; 3], u64>,
}

impl Grams {
    pub fn of_length(length: usize) -> Self {
        Self {
            length,
            last: [GAP; 3],
            dense: vec![0; 1 << 15],
            sparse: HashMap::default(),
        }
    }

    pub fn feed(&mut self, text: &str) {
        let mut last = self.last;
        for c in text.chars() {
            let next = match alphabet::letter(c) {
                None if alphabet::clings(c) => continue,
                letter => letter.unwrap_or(GAP),
            };
            last = [if self.length == 3 { last[1] } else { GAP }, last[2], next];
            if last.iter().all(char::is_ascii) {
                self.dense[last
                    .iter()
                    .fold(0, |index, &c| index << 5 | (c as usize & 31))] += 1;
            } else {
                *self.sparse.entry(last).or_default() += 1;
            }
        }
        self.last = last;
    }

    pub fn finish(self) -> impl Iterator<Item = (String, u64)> {
        let spell = |index: usize| {
            [10, 5, 0].map(|shift| char::from(GAP as u8 + (index >> shift & 31) as u8))
        };
        let dense = self
            .dense
            .into_iter()
            .enumerate()
            .filter(|&(_, count)| count > 0);
        dense
            .map(move |(index, count)| (spell(index), count))
            .chain(self.sparse)
            .filter_map(move |(run, count)| {
                let gram = &run[3 - self.length..];
                (!gram.contains(&GAP)).then(|| (gram.iter().collect(), count))
            })
    }
}
