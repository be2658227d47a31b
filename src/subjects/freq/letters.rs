//! Counting letters. Bytes are tallied two at a time with no branches, and sorted into letters only at the end.

use foldhash::HashMap;

use super::alphabet;

/// Characters below this, which cover the alphabets, are tallied in an array.
const DENSE: usize = 0x2100;
/// No pair's count can overflow within this many bytes.
const BYTES_BETWEEN_SPILLS: usize = 1 << 31;

pub struct Letters {
    pairs: Box<[u32; 1 << 16]>,
    bytes_in_pairs: usize,
    dense: Vec<u64>,
    sparse: HashMap<char, u64>,
}

impl Default for Letters {
    fn default() -> Self {
        let pairs = vec![0; 1 << 16]
            .try_into()
            .expect("the length is the array's");
        Self {
            pairs,
            bytes_in_pairs: 0,
            dense: vec![0; DENSE],
            sparse: HashMap::default(),
        }
    }
}

impl Letters {
    pub fn feed(&mut self, text: &str) {
        let mut seen = 0;
        for piece in text.as_bytes().chunks(BYTES_BETWEEN_SPILLS) {
            if self.bytes_in_pairs + piece.len() > BYTES_BETWEEN_SPILLS {
                self.spill();
            }
            self.bytes_in_pairs += piece.len();
            seen |= self.tally_bytes(piece);
        }
        if !seen.to_le_bytes().is_ascii() {
            self.tally_beyond_ascii(text);
        }
    }

    /// Returns the union of all their bits.
    fn tally_bytes(&mut self, bytes: &[u8]) -> u64 {
        let (eights, rest) = bytes.as_chunks::<8>();
        let (pairs, mut seen) = (&mut *self.pairs, 0);
        for &eight in eights {
            let eight = u64::from_le_bytes(eight);
            seen |= eight;
            for shift in [0, 16, 32, 48] {
                pairs[usize::from((eight >> shift) as u16)] += 1;
            }
        }
        for &byte in rest {
            seen |= u64::from(byte);
            pairs[usize::from(byte)] += 1;
        }
        seen
    }

    fn tally_beyond_ascii(&mut self, text: &str) {
        for (index, stretch) in text
            .as_bytes()
            .chunks(16)
            .enumerate()
            .filter(|(_, stretch)| !stretch.is_ascii())
        {
            let starts = stretch
                .iter()
                .enumerate()
                .filter(|&(_, &byte)| byte >= 0xc0);
            for c in starts.filter_map(|(at, _)| text[index * 16 + at..].chars().next()) {
                match self.dense.get_mut(c as usize) {
                    Some(count) => *count += 1,
                    None => *self.sparse.entry(c).or_default() += 1,
                }
            }
        }
    }

    fn spill(&mut self) {
        for (pair, count) in self
            .pairs
            .iter_mut()
            .enumerate()
            .filter(|(_, count)| **count > 0)
        {
            for byte in [pair & 0xff, pair >> 8]
                .into_iter()
                .filter(|&byte| byte < 0x80)
            {
                self.dense[byte] += u64::from(*count);
            }
            *count = 0;
        }
        self.bytes_in_pairs = 0;
    }

    /// A letter may come more than once.
    pub fn finish(mut self) -> impl Iterator<Item = (String, u64)> {
        self.spill();
        let all = ('\0'..)
            .zip(self.dense)
            .chain(self.sparse)
            .filter(|&(_, count)| count > 0);
        all.filter_map(|(c, count)| Some((alphabet::letter(c)?.into(), count)))
    }
}
