//! Letters as numbers, from 0 for A to 25 for Z, and sets of them as the bits of a `u32`.

pub const ALL_LETTERS: u32 = (1 << 26) - 1;

/// The positions of a mask's set bits, lowest first.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as u8;
        // This clears the lowest set bit.
        mask &= mask - 1;
        Some(lowest)
    })
}

/// Numbered letters as lower-case text.
pub fn spell(letters: &[u8]) -> String {
    letters
        .iter()
        .map(|letter| char::from(b'a' + letter))
        .collect()
}

/// The numbered letters of a word, if it is made of A to Z in either case.
pub fn numbered(word: &str) -> Option<impl Iterator<Item = u8>> {
    if !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    Some(word.bytes().map(|byte| byte.to_ascii_lowercase() - b'a'))
}
