//! Caesar, affine, Vigenère and substitution ciphers: using them, and breaking them with no key.
//!
//! Breaking is a search for the shortest description. Every guess has a cost, which is how surprising its plaintext is
//! as English plus how much it takes to state its key. Costs of different kinds of cipher can then be compared, and the
//! gaps between them say how sure the best one is.

mod clue;
pub mod commands;
mod crack;
mod english;
mod key;
pub mod lesson;
mod message;
mod substitution;
mod vigenere;

#[cfg(test)]
mod tests;

pub use clue::Clue;
pub use crack::{Answer, Confidence, crack};
pub use key::{Direction, Key, Kind};
pub use message::{Grouper, Message};

/// Letters are numbered from 0 for A.
const LETTERS: u8 = 26;

/// Takes each letter to another.
type Alphabet = [u8; LETTERS as usize];

fn numbered(c: char) -> Option<u8> {
    c.is_ascii_alphabetic()
        .then(|| c.to_ascii_uppercase() as u8 - b'A')
}

fn capital(letter: u8) -> char {
    char::from(b'A' + letter)
}

fn spelled(letters: &[u8]) -> String {
    letters.iter().copied().map(capital).collect()
}

fn inverse(alphabet: &Alphabet) -> Alphabet {
    let mut inverse = Alphabet::default();
    (0..)
        .zip(alphabet)
        .for_each(|(from, &to)| inverse[usize::from(to)] = from);
    inverse
}

/// Subtraction round the alphabet.
fn minus(letter: u8, shift: u8) -> u8 {
    if letter >= shift {
        letter - shift
    } else {
        letter + LETTERS - shift
    }
}
