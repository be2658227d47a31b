//! Counting words.
//!
//! The text is cut at the ASCII characters that no word can hold, found 64 bytes at a time. A short piece is counted as
//! it stands, as one integer. The Unicode rules then run once for each different piece, not once for each in the text.

use foldhash::HashMap;

use super::alphabet;

const KEY_BYTES: usize = 16;
/// Text with no spaces has few pieces alike, and they must not pile up.
const MOST_PIECES: usize = 200_000;

#[derive(Default)]
pub struct Words {
    pieces: HashMap<u128, u64>,
    words: HashMap<String, u64>,
    /// The piece that the text so far ends in.
    unfinished: String,
}

fn may_be_in_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() | (byte == b'\'') | !byte.is_ascii()
}

/// A bit for each byte that may be in a word. The first step vectorises, and a multiplication gathers eight bits.
fn word_bits(bytes: &[u8; 64]) -> u64 {
    let flags = bytes.map(|byte| u8::from(may_be_in_word(byte)));
    let gather =
        |&eight: &[u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks::<8>()
        .0
        .iter()
        .rev()
        .fold(0, |bits, eight| bits << 8 | gather(eight))
}

fn add_words(words: &mut HashMap<String, u64>, text: &str, times: u64) {
    alphabet::for_each_word(text, |word| match words.get_mut(word) {
        Some(count) => *count += times,
        None => _ = words.insert(word.to_owned(), times),
    });
}

impl Words {
    pub fn feed(&mut self, text: &str) {
        let is_break = |byte: u8| !may_be_in_word(byte);
        let (Some(first), Some(last)) = (
            text.bytes().position(is_break),
            text.bytes().rposition(is_break),
        ) else {
            return self.unfinished.push_str(text);
        };
        self.unfinished.push_str(&text[..first]);
        add_words(&mut self.words, &self.unfinished, 1);
        text[last + 1..].clone_into(&mut self.unfinished);
        self.count_pieces(&text[first..=last]);
        if self.pieces.len() > MOST_PIECES {
            self.resolve_pieces();
        }
    }

    /// The text ends outside a word.
    fn count_pieces(&mut self, text: &str) {
        let (whole, rest) = text.as_bytes().as_chunks::<64>();
        let mut padded = [0; 64];
        padded[..rest.len()].copy_from_slice(rest);
        let (mut edges, mut carry) = (Vec::with_capacity(1024), 0);
        for (index, chunk) in whole.iter().chain([&padded]).enumerate() {
            let bits = word_bits(chunk);
            let mut changes = bits ^ (bits << 1 | carry);
            carry = bits >> 63;
            edges.extend((0..changes.count_ones()).map(|_| {
                let at = changes.trailing_zeros() as usize;
                changes &= changes - 1;
                index * 64 + at
            }));
            if edges.len() > 900 || index == whole.len() {
                let (spans, _) = edges.as_chunks::<2>();
                spans
                    .iter()
                    .for_each(|&[start, end]| self.count_piece(text, start, end));
                edges.drain(..edges.len() & !1);
            }
        }
    }

    #[inline]
    fn count_piece(&mut self, text: &str, start: usize, end: usize) {
        match text.as_bytes()[start..].first_chunk::<KEY_BYTES>() {
            Some(&bytes) if end - start <= KEY_BYTES => {
                let key =
                    u128::from_le_bytes(bytes) & u128::MAX >> (8 * (KEY_BYTES - (end - start)));
                *self.pieces.entry(key).or_default() += 1;
            }
            _ => add_words(&mut self.words, &text[start..end], 1),
        }
    }

    fn resolve_pieces(&mut self) {
        for (key, times) in self.pieces.drain() {
            add_words(
                &mut self.words,
                &String::from_utf8_lossy(&key.to_le_bytes()),
                times,
            );
        }
    }

    pub fn finish(mut self) -> impl Iterator<Item = (String, u64)> {
        self.resolve_pieces();
        add_words(&mut self.words, &self.unfinished, 1);
        self.words.into_iter()
    }
}
