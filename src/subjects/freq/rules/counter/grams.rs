//! Counting runs of two or three letters that stand side by side.
//!
//! Every character ends a run, with `GAP` in the place of anything that is not a letter. The runs
//! that hold a gap are dropped only at the end, which keeps that test out of the loop.

use foldhash::HashMap;

use crate::subjects::freq::rules::alphabet;

/// It comes just before A, so the low five bits number it 0, and A to Z 1 to 26.
const GAP: char = '@';
const BITS_IN_A_PLACE: usize = 5;
const PLACE_MASK: usize = (1 << BITS_IN_A_PLACE) - 1;
const PLACES: usize = 3;

/// A run of two has a gap in its first place.
type Run = [char; PLACES];

pub struct GramCounter {
    length: usize,
    /// The run that the text so far ends in.
    last_run: Run,
    /// By [`ascii_index`].
    ascii_counts: Vec<u64>,
    other_counts: HashMap<Run, u64>,
}

impl GramCounter {
    pub fn of_length(length: usize) -> Self {
        Self {
            length,
            last_run: [GAP; PLACES],
            ascii_counts: vec![0; 1 << (PLACES * BITS_IN_A_PLACE)],
            other_counts: HashMap::default(),
        }
    }

    pub fn feed(&mut self, text: &str) {
        let mut run = self.last_run;
        for c in text.chars() {
            let next = match alphabet::letter(c) {
                Some(letter) => letter,
                None if alphabet::attaches_to_letter(c) => continue,
                None => GAP,
            };
            let first = if self.length == PLACES { run[1] } else { GAP };
            run = [first, run[2], next];
            if run.iter().all(char::is_ascii) {
                self.ascii_counts[ascii_index(run)] += 1;
            } else {
                *self.other_counts.entry(run).or_default() += 1;
            }
        }
        self.last_run = run;
    }

    pub fn finish(self) -> Vec<(String, u64)> {
        let mut runs: Vec<(Run, u64)> = self.other_counts.into_iter().collect();
        for (index, count) in self.ascii_counts.into_iter().enumerate() {
            if count > 0 {
                runs.push((ascii_run(index), count));
            }
        }

        let mut grams = Vec::new();
        for (run, count) in runs {
            let gram = &run[PLACES - self.length..];
            if !gram.contains(&GAP) {
                grams.push((gram.iter().collect(), count));
            }
        }
        grams
    }
}

#[inline]
fn ascii_index(run: Run) -> usize {
    let mut index = 0;
    for c in run {
        index = (index << BITS_IN_A_PLACE) | (c as usize & PLACE_MASK);
    }
    index
}

/// The opposite of [`ascii_index`].
fn ascii_run(index: usize) -> Run {
    [2, 1, 0].map(|places_after| {
        let number = (index >> (places_after * BITS_IN_A_PLACE)) & PLACE_MASK;
        char::from(GAP as u8 + number as u8)
    })
}
