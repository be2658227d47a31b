//! What the solver already knows: that some cipher letters stand for some plain ones.

use std::str::FromStr;

use super::{Direction, Key, Message, numbered, spelled};
use crate::base::error::{Error, Result};

/// `X=T`, or a run of letters such as `XLI=THE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clue {
    cipher: Vec<u8>,
    plain: Vec<u8>,
}

impl FromStr for Clue {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = |side: &str| {
            side.chars()
                .filter(|c| !c.is_whitespace())
                .map(numbered)
                .collect::<Option<Vec<u8>>>()
        };
        match text
            .split_once('=')
            .map(|(cipher, plain)| (letters(cipher), letters(plain)))
        {
            Some((Some(cipher), Some(plain)))
                if !cipher.is_empty() && cipher.len() == plain.len() =>
            {
                Ok(Self { cipher, plain })
            }
            _ => Err("give cipher letters and as many plain ones, as in X=T or XLI=THE"),
        }
    }
}

/// One letter of a clue.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pin {
    pub cipher: u8,
    pub plain: u8,
    /// Where the clue's letters first come in the message. A Vigenère key needs the place as well as the letter.
    pub at: Option<usize>,
}

pub(super) fn pins(clues: &[Clue], message: &Message) -> Result<Vec<Pin>> {
    let (letters, mut pins): (Vec<u8>, _) = (message.letters().collect(), Vec::new());
    for Clue { cipher, plain } in clues {
        let start = memchr::memmem::find(&letters, cipher);
        if start.is_none() && cipher.len() > 1 {
            return Err(Error::new(format!(
                "the clue's {} is not in the message",
                spelled(cipher)
            ))
            .hint("the cipher's letters come first, as in XLI=THE"));
        }
        let pin = |(offset, (&cipher, &plain))| Pin {
            cipher,
            plain,
            at: start.map(|start: usize| start + offset),
        };
        pins.extend((0_usize..).zip(cipher.iter().zip(plain)).map(pin));
    }
    Ok(pins)
}

pub(super) fn allow(pins: &[Pin], key: &Key) -> bool {
    pins.iter().all(|pin| match (key, pin.at) {
        (Key::Vigenere(shifts), Some(at)) => {
            super::minus(pin.cipher, shifts[at % shifts.len()]) == pin.plain
        }
        (Key::Vigenere(_), None) => true,
        _ => key.machine(Direction::Decrypt)(pin.cipher) == pin.plain,
    })
}
