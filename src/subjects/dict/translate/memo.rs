//! A table from spans of a text to what is known of them.
//!
//! Nearly every word fits in sixteen bytes, and is then its own key: one number, with no pointer to
//! follow and no bytes to compare. Comparing them would take a fifth of a translation's time.

use std::ops::{Index, Range};

use foldhash::HashMap;

/// The last byte of a packed key holds the length.
const LONGEST_PACKED: usize = size_of::<u128>() - 1;

pub struct Memo<T> {
    short: HashMap<u128, MemoSlot>,
    long: HashMap<Box<str>, MemoSlot>,
    values: Vec<T>,
}

/// Where a value is. Unlike a reference, it can be held while more values are added.
#[derive(Clone, Copy)]
pub struct MemoSlot(u32);

impl<T> Memo<T> {
    pub fn new() -> Self {
        Self {
            short: HashMap::default(),
            long: HashMap::default(),
            values: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Takes the whole text, so that sixteen bytes can be read at once whatever the span's length.
    #[inline(always)]
    pub fn find(&self, text: &str, span: Range<usize>) -> Option<MemoSlot> {
        let slot = match packed_key(text, &span) {
            Some(key) => self.short.get(&key),
            None => self.long.get(&text[span]),
        };
        slot.copied()
    }

    pub fn insert(&mut self, text: &str, value: T) -> MemoSlot {
        let slot = MemoSlot(self.values.len() as u32);
        self.values.push(value);
        match packed_key(text, &(0..text.len())) {
            Some(key) => self.short.insert(key, slot),
            None => self.long.insert(text.into(), slot),
        };
        slot
    }
}

impl<T> Index<MemoSlot> for Memo<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: MemoSlot) -> &T {
        &self.values[slot.0 as usize]
    }
}

/// The bytes of a short span, and its length, as one number.
#[inline]
fn packed_key(text: &str, span: &Range<usize>) -> Option<u128> {
    let length = span.len();
    if length > LONGEST_PACKED {
        return None;
    }
    let rest = &text.as_bytes()[span.start..];
    let sixteen_bytes = match rest.first_chunk() {
        Some(&bytes) => u128::from_le_bytes(bytes),
        None => padded_with_zeros(rest),
    };
    let span_mask = (1 << (8 * length)) - 1;
    let length_byte = (length as u128) << (8 * LONGEST_PACKED);
    Some((sixteen_bytes & span_mask) | length_byte)
}

/// For the end of a text. If it were inlined, the compiler would read every word a byte at a time.
#[cold]
#[inline(never)]
fn padded_with_zeros(bytes: &[u8]) -> u128 {
    let mut padded = [0; size_of::<u128>()];
    padded[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(padded)
}
