//! A message's letters and the breaks between its words.

use super::key::CipherKey;
use super::letters::{SPACE, letter_number, repeats_every};
use super::machine::{CipherDirection, CipherMachine};

/// Whether spaces show where the words end. There is a model of English for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Words,
    Unbroken,
}

pub struct Message {
    /// Its letters, with one `SPACE` at each end and between words.
    symbols: Vec<u8>,
}

impl Message {
    pub fn new(text: &str) -> Self {
        let mut symbols = vec![SPACE];
        for c in text.chars() {
            if let Some(letter) = letter_number(c) {
                symbols.push(letter);
            } else if is_word_break(c) {
                end_word(&mut symbols);
            }
        }
        end_word(&mut symbols);
        Self { symbols }
    }

    pub fn letters(&self) -> impl Iterator<Item = u8> {
        letters_among(&self.symbols)
    }

    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols
            .split(|&symbol| symbol == SPACE)
            .filter(|word| !word.is_empty())
    }

    /// A message that says one thing over and over is no better evidence than its first time
    /// round. Taken whole, it would seem to confirm any key as long as the repeat.
    #[must_use]
    pub fn without_repeats(&self) -> Self {
        const LONGEST_REPEAT: usize = 300;
        const FEWEST_TIMES_ROUND: usize = 3;
        let letters: Vec<u8> = self.letters().collect();
        let longest = LONGEST_REPEAT.min(letters.len() / FEWEST_TIMES_ROUND);
        let period = (1..=longest).find(|&period| repeats_every(&letters, period));

        let kept = period.unwrap_or(letters.len());
        let mut symbols = self.sample(Spacing::Words, kept).symbols;
        end_word(&mut symbols);
        Self { symbols }
    }

    /// Spaces say nothing of the words if they leave groups of one size, or runs far longer than
    /// words.
    pub fn apparent_spacing(&self) -> Spacing {
        const LONGEST_MEAN_WORD: usize = 14;
        let lengths: Vec<usize> = self.words().map(<[u8]>::len).collect();
        if lengths.len() < 2 || are_even_groups(&lengths) {
            return Spacing::Unbroken;
        }
        let letters: usize = lengths.iter().sum();
        if letters > LONGEST_MEAN_WORD * lengths.len() {
            return Spacing::Unbroken;
        }
        Spacing::Words
    }

    /// The start of the message.
    pub fn sample(&self, spacing: Spacing, most_letters: usize) -> Sample {
        let mut symbols = Vec::new();
        let mut letters = 0;
        for &symbol in &self.symbols {
            if symbol == SPACE {
                if spacing == Spacing::Words {
                    symbols.push(SPACE);
                }
                continue;
            }
            if letters == most_letters {
                break;
            }
            symbols.push(symbol);
            letters += 1;
        }
        Sample { spacing, symbols }
    }
}

/// An apostrophe, or a letter outside A to Z, is passed over and breaks nothing.
fn is_word_break(c: char) -> bool {
    !c.is_alphabetic() && !matches!(c, '\'' | '’')
}

fn end_word(symbols: &mut Vec<u8>) {
    if symbols.last() != Some(&SPACE) {
        symbols.push(SPACE);
    }
}

/// At least three groups of one size, and then one that may be shorter.
fn are_even_groups(lengths: &[usize]) -> bool {
    let [first, middle @ .., last] = lengths else {
        return false;
    };
    middle.len() >= 2 && middle.iter().all(|length| length == first) && last <= first
}

fn letters_among(symbols: &[u8]) -> impl Iterator<Item = u8> {
    symbols.iter().copied().filter(|&symbol| symbol != SPACE)
}

/// Part of a message, as one of the two models of English takes it.
#[derive(Debug, Clone)]
pub struct Sample {
    pub spacing: Spacing,
    pub symbols: Vec<u8>,
}

impl Sample {
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        letters_among(&self.symbols)
    }

    /// The spaces stay where they are.
    #[must_use]
    pub fn map_letters(&self, mut convert: impl FnMut(u8) -> u8) -> Self {
        let mut mapped = self.clone();
        for symbol in &mut mapped.symbols {
            if *symbol != SPACE {
                *symbol = convert(*symbol);
            }
        }
        mapped
    }

    #[must_use]
    pub fn decrypted(&self, key: &CipherKey) -> Self {
        let mut machine = CipherMachine::new(key, CipherDirection::Decrypt);
        self.map_letters(|letter| machine.convert_letter(letter))
    }
}
