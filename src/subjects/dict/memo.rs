//! A table from stretches of a text to what is known of them.
//!
//! Nearly every word fits in sixteen bytes, and is then its own key: one number, with no pointer to follow and no bytes
//! to compare. Comparing them was a fifth of the time of a translation.

use std::ops::Range;

use foldhash::HashMap;

const SHORT: usize = size_of::<u128>();

pub struct Memo<T> {
    short: HashMap<u128, u32>,
    long: HashMap<Box<str>, u32>,
    values: Vec<T>,
}

/// Kept apart, or the compiler would read every word a byte at a time.
#[cold]
#[inline(never)]
fn padded(bytes: &[u8]) -> u128 {
    bytes
        .iter()
        .rev()
        .fold(0, |packed, &byte| (packed << 8) | u128::from(byte))
}

/// The bytes of a short stretch, with its length in the last.
#[inline]
fn packed(text: &str, span: &Range<usize>) -> Option<u128> {
    let (length, rest) = (span.len(), &text.as_bytes()[span.start..]);
    if length >= SHORT {
        return None;
    }
    let bytes = rest
        .first_chunk()
        .map_or_else(|| padded(rest), |&bytes| u128::from_le_bytes(bytes));
    Some((bytes & ((1 << (8 * length)) - 1)) | ((length as u128) << 120))
}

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

    /// The place of a stretch's value, if it has one.
    #[inline(always)]
    pub fn find(&self, text: &str, span: Range<usize>) -> Option<usize> {
        let place = match packed(text, &span) {
            Some(key) => self.short.get(&key),
            None => self.long.get(&text[span]),
        };
        place.map(|&place| place as usize)
    }

    /// Returns the value's place.
    pub fn insert(&mut self, stretch: &str, value: T) -> usize {
        let place = self.values.len();
        self.values.push(value);
        match packed(stretch, &(0..stretch.len())) {
            Some(key) => self.short.insert(key, place as u32),
            None => self.long.insert(stretch.into(), place as u32),
        };
        place
    }
}

impl<T> std::ops::Index<usize> for Memo<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.values[place]
    }
}
