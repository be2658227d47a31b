//! Counting words.
//!
//! The text is cut into pieces at the ASCII characters that no word can hold, found 64 bytes at a
//! time. A short piece is counted as it stands, as one integer. The Unicode rules then run once for
//! each different piece, not once for each in the text.

use foldhash::HashMap;

use crate::subjects::freq::rules::alphabet;

/// As many as a `u64` has bits.
const CHUNK_BYTES: usize = 64;
/// As many as a `u128` holds.
const SHORT_PIECE_BYTES: usize = 16;
/// Text with no spaces has few pieces alike, and they must not pile up.
const MOST_PIECES: usize = 200_000;
/// Finding many pieces and then counting them is quicker than taking turns.
const EDGES_IN_A_BATCH: usize = 900;
/// A batch, with the chunk that fills it.
const MOST_EDGES: usize = 1024;

#[derive(Default)]
pub struct WordCounter {
    /// By their bytes, padded with zeros.
    short_pieces: HashMap<u128, u64>,
    words: HashMap<String, u64>,
    /// The piece that the text so far ends in.
    unfinished: String,
}

impl WordCounter {
    pub fn feed(&mut self, text: &str) {
        let Some(first_break) = text.bytes().position(is_break) else {
            self.unfinished.push_str(text);
            return;
        };
        let last_break = text.bytes().rposition(is_break).unwrap_or(first_break);

        self.unfinished.push_str(&text[..first_break]);
        add_words(&mut self.words, &self.unfinished, 1);
        text[last_break + 1..].clone_into(&mut self.unfinished);

        self.count_pieces(&text[first_break..=last_break]);
        if self.short_pieces.len() > MOST_PIECES {
            self.turn_pieces_into_words();
        }
    }

    /// The text ends outside a word.
    fn count_pieces(&mut self, text: &str) {
        let (whole_chunks, rest) = text.as_bytes().as_chunks::<CHUNK_BYTES>();
        let mut last_chunk = [0; CHUNK_BYTES];
        last_chunk[..rest.len()].copy_from_slice(rest);

        // Where a piece starts, where it ends, where the next starts, and so on.
        let mut edges = Vec::with_capacity(MOST_EDGES);
        let mut bit_before_chunk = 0;
        for (index, chunk) in whole_chunks.iter().chain([&last_chunk]).enumerate() {
            let bits = word_bits(chunk);
            let bits_before = (bits << 1) | bit_before_chunk;
            bit_before_chunk = bits >> (CHUNK_BYTES - 1);
            push_set_bits(&mut edges, bits ^ bits_before, index * CHUNK_BYTES);

            let is_last_chunk = index == whole_chunks.len();
            if edges.len() > EDGES_IN_A_BATCH || is_last_chunk {
                self.count_batch(text, &mut edges);
            }
        }
    }

    /// Leaves in `edges` only the start of a piece whose end is still to be found.
    #[inline]
    fn count_batch(&mut self, text: &str, edges: &mut Vec<usize>) {
        let (pieces, _) = edges.as_chunks::<2>();
        for &[start, end] in pieces {
            self.count_piece(text, start, end);
        }
        let used = pieces.len() * 2;
        edges.drain(..used);
    }

    #[inline]
    fn count_piece(&mut self, text: &str, start: usize, end: usize) {
        let length = end - start;
        // Loading a fixed number of bytes and masking them is quicker than copying the piece.
        match text.as_bytes()[start..].first_chunk::<SHORT_PIECE_BYTES>() {
            Some(&bytes) if length <= SHORT_PIECE_BYTES => {
                let mask = u128::MAX >> (8 * (SHORT_PIECE_BYTES - length));
                let piece = u128::from_le_bytes(bytes) & mask;
                *self.short_pieces.entry(piece).or_default() += 1;
            }
            _ => add_words(&mut self.words, &text[start..end], 1),
        }
    }

    fn turn_pieces_into_words(&mut self) {
        for (piece, times) in self.short_pieces.drain() {
            let bytes = piece.to_le_bytes();
            add_words(&mut self.words, &String::from_utf8_lossy(&bytes), times);
        }
    }

    pub fn finish(mut self) -> HashMap<String, u64> {
        self.turn_pieces_into_words();
        add_words(&mut self.words, &self.unfinished, 1);
        self.words
    }
}

/// It has no branches, so that a loop over it vectorises.
#[inline]
fn may_be_in_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() | (byte == b'\'') | !byte.is_ascii()
}

fn is_break(byte: u8) -> bool {
    !may_be_in_word(byte)
}

/// A bit for each byte that may be in a word, with the first byte's lowest.
#[inline]
fn word_bits(chunk: &[u8; CHUNK_BYTES]) -> u64 {
    let flags = chunk.map(|byte| u8::from(may_be_in_word(byte)));
    let (eights, _) = flags.as_chunks::<8>();
    let mut bits = 0;
    for &eight in eights.iter().rev() {
        bits = (bits << 8) | flags_as_bits(eight);
    }
    bits
}

/// Packs eight bytes that are each 0 or 1. The multiplication moves each to its own bit of the top
/// byte.
#[inline]
fn flags_as_bits(flags: [u8; 8]) -> u64 {
    u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Adds the position of each set bit, plus `offset`, from the lowest up.
#[inline]
fn push_set_bits(positions: &mut Vec<usize>, mut bits: u64, offset: usize) {
    // Extending by a known number checks the capacity once, where pushing would for each.
    positions.extend((0..bits.count_ones()).map(|_| {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        offset + lowest
    }));
}

fn add_words(words: &mut HashMap<String, u64>, text: &str, times: u64) {
    alphabet::for_each_word(text, |word| {
        // `entry` would need a new string for every word, and not only for the new ones.
        if let Some(count) = words.get_mut(word) {
            *count += times;
        } else {
            words.insert(word.to_owned(), times);
        }
    });
}
