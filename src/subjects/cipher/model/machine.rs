//! Applying a key.

use super::key::CipherKey;
use super::letters::{
    Alphabet, LETTERS, capital, inverse, letter_number, plain_alphabet, shift_back,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CipherDirection {
    Encrypt,
    Decrypt,
}

/// Converts the letters of one message in turn. Every kind of cipher is a look-up in an alphabet
/// and then a shift, though no kind needs both.
pub struct CipherMachine {
    alphabet: Alphabet,
    /// How far back each letter in turn moves.
    shifts: Vec<u8>,
    next_shift: usize,
}

impl CipherMachine {
    pub fn new(key: &CipherKey, direction: CipherDirection) -> Self {
        let mut alphabet = match key {
            CipherKey::Caesar(shift) => affine_alphabet(1, *shift),
            CipherKey::Affine { times, plus } => affine_alphabet(*times, *plus),
            CipherKey::Vigenere(_) => plain_alphabet(),
            CipherKey::Substitution(alphabet) => *alphabet,
        };
        let mut shifts = match key {
            CipherKey::Vigenere(shifts) => shifts.clone(),
            _ => vec![0],
        };
        match direction {
            CipherDirection::Decrypt => alphabet = inverse(&alphabet),
            CipherDirection::Encrypt => {
                // Moving on by 3 is moving back by 23.
                for shift in &mut shifts {
                    *shift = shift_back(0, *shift);
                }
            }
        }
        Self {
            alphabet,
            shifts,
            next_shift: 0,
        }
    }

    #[inline]
    pub fn convert_letter(&mut self, letter: u8) -> u8 {
        let shift = self.shifts[self.next_shift];
        self.next_shift += 1;
        if self.next_shift == self.shifts.len() {
            self.next_shift = 0;
        }
        shift_back(self.alphabet[usize::from(letter)], shift)
    }

    /// The text may come a piece at a time. Only A to Z change, in their own case, and only they
    /// use up the key.
    pub fn convert_text(&mut self, text: &str) -> String {
        text.chars().map(|c| self.convert_character(c)).collect()
    }

    #[inline]
    fn convert_character(&mut self, c: char) -> char {
        let Some(letter) = letter_number(c) else {
            return c;
        };
        let converted = capital(self.convert_letter(letter));
        if c.is_ascii_lowercase() {
            converted.to_ascii_lowercase()
        } else {
            converted
        }
    }
}

fn affine_alphabet(times: u8, plus: u8) -> Alphabet {
    std::array::from_fn(|letter| {
        let moved = letter * usize::from(times) + usize::from(plus);
        (moved % usize::from(LETTERS)) as u8
    })
}

impl CipherKey {
    pub fn decrypt(&self, text: &str) -> String {
        CipherMachine::new(self, CipherDirection::Decrypt).convert_text(text)
    }

    /// A Vigenère key takes it for the first letter of a message.
    pub fn encrypt_letter(&self, letter: u8) -> u8 {
        CipherMachine::new(self, CipherDirection::Encrypt).convert_letter(letter)
    }

    /// A Vigenère key takes it for the first letter of a message.
    pub fn decrypt_letter(&self, letter: u8) -> u8 {
        CipherMachine::new(self, CipherDirection::Decrypt).convert_letter(letter)
    }
}
