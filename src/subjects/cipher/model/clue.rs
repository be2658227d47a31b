//! What the user already knows: that some cipher letters stand for some plain ones.

use super::key::CipherKey;
use super::letters::{capitals, shift_back};
use super::message::Message;
use crate::base::error::{Error, Result};

/// `X=T`, or a run of letters such as `XLI=THE`. The two sides are as long as each other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clue {
    pub cipher: Vec<u8>,
    pub plain: Vec<u8>,
}

/// One letter of a clue.
#[derive(Debug, Clone, Copy)]
pub struct Pin {
    pub cipher: u8,
    pub plain: u8,
    /// Its place among the message's letters, where the clue first comes. A Vigenère key needs the
    /// place as well as the letter.
    pub place: Option<usize>,
}

impl Pin {
    /// A clue of one letter need not be in the message, but a longer one must.
    pub fn all_of(clues: &[Clue], message: &Message) -> Result<Vec<Self>> {
        let letters: Vec<u8> = message.letters().collect();
        let mut pins = Vec::new();
        for clue in clues {
            let start = memchr::memmem::find(&letters, &clue.cipher);
            if start.is_none() && clue.cipher.len() > 1 {
                let missing = capitals(&clue.cipher);
                let cause = format!("the clue's {missing} is not in the message");
                let hint = "the cipher's letters come first, as in XLI=THE";
                return Err(Error::new(cause).hint(hint));
            }
            for (offset, (&cipher, &plain)) in clue.cipher.iter().zip(&clue.plain).enumerate() {
                pins.push(Self {
                    cipher,
                    plain,
                    place: start.map(|start| start + offset),
                });
            }
        }
        Ok(pins)
    }

    pub fn allows(&self, key: &CipherKey) -> bool {
        match key {
            CipherKey::Vigenere(shifts) => self.allows_vigenere(shifts),
            _ => key.decrypt_letter(self.cipher) == self.plain,
        }
    }

    pub fn allows_vigenere(&self, shifts: &[u8]) -> bool {
        match self.place {
            Some(place) => self.allows_shift(shifts[place % shifts.len()]),
            None => true,
        }
    }

    pub fn allows_shift(&self, shift: u8) -> bool {
        shift_back(self.cipher, shift) == self.plain
    }
}
