//! Counting letters.
//!
//! Bytes are counted two at a time with no branches, and sorted into letters only at the end. That
//! serves for ASCII. A text that has other characters gets a second pass for those.

use foldhash::HashMap;

use crate::subjects::freq::rules::alphabet;

const BYTE_PAIRS: usize = 1 << 16;
/// Characters below this, which cover the alphabets, are counted in an array.
const LOW_CHARACTERS: usize = 0x2100;
/// No pair's count can overflow within this many bytes.
const BYTES_BETWEEN_FLUSHES: usize = 1 << 31;
/// The second pass skips this many bytes at once if they are all ASCII.
const STRETCH_BYTES: usize = 16;
/// In UTF-8, a character beyond ASCII starts with this byte or a higher one.
const LOWEST_LEADING_BYTE: u8 = 0xc0;

pub struct LetterCounter {
    pair_counts: Box<[u32; BYTE_PAIRS]>,
    bytes_since_flush: usize,
    low_counts: Vec<u64>,
    high_counts: HashMap<char, u64>,
}

impl LetterCounter {
    pub fn new() -> Self {
        let pair_counts = vec![0; BYTE_PAIRS].try_into();
        Self {
            pair_counts: pair_counts.expect("the length is the array's"),
            bytes_since_flush: 0,
            low_counts: vec![0; LOW_CHARACTERS],
            high_counts: HashMap::default(),
        }
    }

    pub fn feed(&mut self, text: &str) {
        let mut is_ascii = true;
        for piece in text.as_bytes().chunks(BYTES_BETWEEN_FLUSHES) {
            if self.bytes_since_flush + piece.len() > BYTES_BETWEEN_FLUSHES {
                self.flush_pairs();
            }
            self.bytes_since_flush += piece.len();
            is_ascii &= self.count_pairs(piece);
        }
        if !is_ascii {
            self.count_beyond_ascii(text);
        }
    }

    /// Returns whether all the bytes are ASCII, which costs nothing to learn on the way.
    fn count_pairs(&mut self, bytes: &[u8]) -> bool {
        let pair_counts = &mut *self.pair_counts;
        let mut all_bits = 0;
        let (eights, rest) = bytes.as_chunks::<8>();
        for &eight in eights {
            let eight = u64::from_le_bytes(eight);
            all_bits |= eight;
            for shift in [0, 16, 32, 48] {
                let pair = (eight >> shift) as u16;
                pair_counts[usize::from(pair)] += 1;
            }
        }
        // Each of these is paired with a zero byte, which is no letter.
        for &byte in rest {
            all_bits |= u64::from(byte);
            pair_counts[usize::from(byte)] += 1;
        }
        all_bits.to_le_bytes().is_ascii()
    }

    fn count_beyond_ascii(&mut self, text: &str) {
        for (index, stretch) in text.as_bytes().chunks(STRETCH_BYTES).enumerate() {
            if stretch.is_ascii() {
                continue;
            }
            for (offset, &byte) in stretch.iter().enumerate() {
                if byte >= LOWEST_LEADING_BYTE
                    && let Some(c) = text[index * STRETCH_BYTES + offset..].chars().next()
                {
                    self.count_character(c);
                }
            }
        }
    }

    #[inline]
    fn count_character(&mut self, c: char) {
        match self.low_counts.get_mut(c as usize) {
            Some(count) => *count += 1,
            None => *self.high_counts.entry(c).or_default() += 1,
        }
    }

    /// Moves each pair's count to the ASCII characters in it.
    fn flush_pairs(&mut self) {
        for (pair, count) in self.pair_counts.iter_mut().enumerate() {
            if *count == 0 {
                continue;
            }
            for byte in (pair as u16).to_le_bytes() {
                if byte.is_ascii() {
                    self.low_counts[usize::from(byte)] += u64::from(*count);
                }
            }
            *count = 0;
        }
        self.bytes_since_flush = 0;
    }

    /// A letter comes once for each of its cases.
    pub fn finish(mut self) -> Vec<(String, u64)> {
        self.flush_pairs();
        let low_counts = ('\0'..).zip(self.low_counts);
        let mut counts = Vec::new();
        for (c, count) in low_counts.chain(self.high_counts) {
            if count > 0
                && let Some(letter) = alphabet::letter(c)
            {
                counts.push((letter.to_string(), count));
            }
        }
        counts
    }
}
