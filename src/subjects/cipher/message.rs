//! A message's letters and the breaks between its words.

use super::english::{SPACE, Spacing};
use super::{Direction, Key, numbered};

const GROUP: usize = 5;
const GROUPS_ON_A_LINE: usize = 10;

pub struct Message {
    /// Its letters, with one `SPACE` at each end and between words.
    symbols: Vec<u8>,
}

impl Message {
    /// An apostrophe, or a letter outside A to Z, is passed over and breaks nothing.
    pub fn new(text: &str) -> Self {
        let mut symbols = vec![SPACE];
        for c in text.chars().chain([' ']) {
            match numbered(c) {
                Some(letter) => symbols.push(letter),
                None if c.is_alphabetic()
                    || matches!(c, '\'' | '’')
                    || symbols.last() == Some(&SPACE) => {}
                None => symbols.push(SPACE),
            }
        }
        Self { symbols }
    }

    pub fn letters(&self) -> impl Iterator<Item = u8> {
        self.symbols
            .iter()
            .copied()
            .filter(|&symbol| symbol != SPACE)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols
            .split(|&symbol| symbol == SPACE)
            .filter(|word| !word.is_empty())
    }

    /// A message that says one thing over and over is no better evidence than its first time round. Taken whole, any
    /// key as long as the repeat would seem to be confirmed by it.
    #[must_use]
    pub(super) fn without_repeats(&self) -> Self {
        const LONGEST_REPEAT: usize = 300;
        let letters: Vec<u8> = self.letters().collect();
        let repeats = |&length: &usize| letters[length..] == letters[..letters.len() - length];
        let length = (1..=LONGEST_REPEAT.min(letters.len() / 3))
            .find(repeats)
            .unwrap_or(letters.len());
        let mut symbols = self.sample(Spacing::Words, length).symbols;
        symbols.extend((symbols.last() != Some(&SPACE)).then_some(SPACE));
        Self { symbols }
    }

    /// Spaces that leave groups of one size, or runs far longer than words, say nothing of the words.
    pub(super) fn apparent_spacing(&self) -> Spacing {
        let lengths: Vec<usize> = self.words().map(<[u8]>::len).collect();
        let [first, middle @ .., last] = &lengths[..] else {
            return Spacing::Unbroken;
        };
        let is_grouped =
            middle.len() >= 2 && middle.iter().all(|length| length == first) && last <= first;
        if is_grouped || lengths.iter().sum::<usize>() > 14 * lengths.len() {
            Spacing::Unbroken
        } else {
            Spacing::Words
        }
    }

    /// Its start, up to about this many letters.
    pub(super) fn sample(&self, spacing: Spacing, most: usize) -> Sample {
        let mut letters = 0;
        let is_wanted = |&symbol: &u8| {
            letters += usize::from(symbol != SPACE);
            letters <= most
        };
        let start = self.symbols.iter().copied().take_while(is_wanted);
        Sample {
            spacing,
            symbols: start
                .filter(|&symbol| spacing == Spacing::Words || symbol != SPACE)
                .collect(),
        }
    }
}

/// Symbols as one of the two models of English takes them.
#[derive(Debug, Clone)]
pub(super) struct Sample {
    pub spacing: Spacing,
    pub symbols: Vec<u8>,
}

impl Sample {
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        self.symbols
            .iter()
            .copied()
            .filter(|&symbol| symbol != SPACE)
    }

    #[must_use]
    pub fn mapped(&self, mut convert: impl FnMut(u8) -> u8) -> Self {
        let symbols = self.symbols.iter().map(|&symbol| {
            if symbol == SPACE {
                SPACE
            } else {
                convert(symbol)
            }
        });
        Self {
            spacing: self.spacing,
            symbols: symbols.collect(),
        }
    }

    #[must_use]
    pub fn decrypted(&self, key: &Key) -> Self {
        self.mapped(key.machine(Direction::Decrypt))
    }
}

/// Rewrites a text, a piece at a time, as capitals in groups of five, which hides the lengths of its words.
#[derive(Default)]
pub struct Grouper {
    written: usize,
}

impl Grouper {
    pub fn regroup(&mut self, text: &str) -> String {
        let mut grouped = String::new();
        for c in text.chars().filter(|c| c.is_alphanumeric()) {
            if self.written > 0 && self.written.is_multiple_of(GROUP) {
                grouped.push(if self.written.is_multiple_of(GROUP * GROUPS_ON_A_LINE) {
                    '\n'
                } else {
                    ' '
                });
            }
            grouped.push(c.to_ascii_uppercase());
            self.written += 1;
        }
        grouped
    }
}
