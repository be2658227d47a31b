//! Letters as numbers, from 0 for A.

pub const LETTERS: u8 = 26;
/// The break between two words. A symbol is a letter or this.
pub const SPACE: u8 = LETTERS;

/// Takes each letter to another.
pub type Alphabet = [u8; LETTERS as usize];

/// Takes each letter to itself.
pub fn plain_alphabet() -> Alphabet {
    std::array::from_fn(|letter| letter as u8)
}

pub fn inverse(alphabet: &Alphabet) -> Alphabet {
    let mut inverse = Alphabet::default();
    for (from, &to) in (0..).zip(alphabet) {
        inverse[usize::from(to)] = from;
    }
    inverse
}

/// Only A to Z have one, in either case.
#[inline]
pub fn letter_number(c: char) -> Option<u8> {
    if !c.is_ascii_alphabetic() {
        return None;
    }
    Some(c.to_ascii_uppercase() as u8 - b'A')
}

#[inline]
pub fn capital(letter: u8) -> char {
    char::from(b'A' + letter)
}

pub fn capitals(letters: &[u8]) -> String {
    letters.iter().copied().map(capital).collect()
}

/// Subtraction round the alphabet.
#[inline]
pub fn shift_back(letter: u8, shift: u8) -> u8 {
    if letter >= shift {
        letter - shift
    } else {
        letter + LETTERS - shift
    }
}

/// A bit for each letter that comes, with A's lowest.
pub fn letter_mask(letters: impl Iterator<Item = u8>) -> u32 {
    letters.fold(0, |mask, letter| mask | (1 << letter))
}

/// Whether each letter is the same as the one `period` places before it.
pub fn repeats_every(letters: &[u8], period: usize) -> bool {
    letters[period..] == letters[..letters.len() - period]
}
