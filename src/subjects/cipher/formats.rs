//! Keys and clues as they are typed, and a puzzle written in groups.

use super::model::letters::{Alphabet, LETTERS, capital, letter_number};
use super::model::{CipherKey, CipherKind, Clue, MULTIPLIERS};
use crate::base::error::{Error, Result};
use crate::base::names;

/// A key that lacks no more letters than this is an alphabet with a slip in it, not a keyword.
const MOST_SLIPS: usize = 4;
/// What may stand around the two numbers of an affine key, as in `(a=5, b=8)`.
const AFFINE_SEPARATORS: &str = ",;:()=abAB ";
const LETTERS_IN_A_GROUP: usize = 5;
const LETTERS_ON_A_LINE: usize = 10 * LETTERS_IN_A_GROUP;

pub fn parse_key(kind: CipherKind, text: &str) -> Result<CipherKey> {
    let text = text.trim();
    let key = match kind {
        CipherKind::Caesar => parse_shift(text).map(CipherKey::Caesar),
        CipherKind::Affine => parse_affine(text)?,
        CipherKind::Vigenere => parse_letters(text).map(CipherKey::Vigenere),
        CipherKind::Substitution => parse_substitution(text)?,
    };
    key.ok_or_else(|| not_a_key(kind, text))
}

fn not_a_key(kind: CipherKind, text: &str) -> Error {
    let form = match kind {
        CipherKind::Caesar => "a shift, such as 3, or the letter that A becomes",
        CipherKind::Affine => "a multiplier and a shift, such as 5,8",
        CipherKind::Vigenere => "a word of the letters A to Z, such as LEMON",
        CipherKind::Substitution => {
            "the 26 letters that A to Z become, or a keyword to start them with"
        }
    };
    let kind = kind.name();
    Error::new(format!("\"{text}\" is not a key for {kind}")).hint(format!("give {form}"))
}

/// Any whole number, taken round the alphabet.
fn parse_modulo_26(text: &str) -> Option<u8> {
    let number: i64 = text.parse().ok()?;
    Some(number.rem_euclid(LETTERS.into()) as u8)
}

/// One or more of A to Z, with any spaces among them.
pub fn parse_letters(text: &str) -> Option<Vec<u8>> {
    let mut letters = Vec::new();
    for c in text.chars().filter(|c| !c.is_whitespace()) {
        letters.push(letter_number(c)?);
    }
    if letters.is_empty() {
        return None;
    }
    Some(letters)
}

fn parse_shift(text: &str) -> Option<u8> {
    match parse_letters(text).as_deref() {
        Some(&[letter]) => Some(letter),
        _ => parse_modulo_26(text),
    }
}

fn parse_affine(text: &str) -> Result<Option<CipherKey>> {
    let numbers: Vec<Option<u8>> = text
        .split(|c| AFFINE_SEPARATORS.contains(c))
        .filter(|part| !part.is_empty())
        .map(parse_modulo_26)
        .collect();
    let [Some(times), Some(plus)] = numbers[..] else {
        return Ok(None);
    };
    if !MULTIPLIERS.contains(&times) {
        let cause =
            "that multiplier shares a factor with 26, so the message could not be read again";
        let choices = names::listed(&MULTIPLIERS, "or");
        return Err(Error::new(cause).hint(format!("choose {choices}")));
    }
    Ok(Some(CipherKey::Affine { times, plus }))
}

fn parse_substitution(text: &str) -> Result<Option<CipherKey>> {
    let Some(keyword) = parse_letters(text) else {
        return Ok(None);
    };
    let lacking: Vec<char> = (0..LETTERS)
        .filter(|letter| !keyword.contains(letter))
        .map(capital)
        .collect();
    if (1..=MOST_SLIPS).contains(&lacking.len()) {
        let lacking = names::listed(&lacking, "and");
        return Err(Error::new(format!("the key lacks {lacking}"))
            .hint("give each of the 26 letters once, or a short keyword"));
    }
    Ok(Some(CipherKey::Substitution(keyword_alphabet(&keyword))))
}

/// A keyword's letters, each once, and then the rest in order.
fn keyword_alphabet(keyword: &[u8]) -> Alphabet {
    let mut letters = Vec::new();
    for letter in keyword.iter().copied().chain(0..LETTERS) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    std::array::from_fn(|place| letters[place])
}

pub fn parse_clue(text: &str) -> Result<Clue, &'static str> {
    if let Some((cipher, plain)) = text.split_once('=')
        && let Some(cipher) = parse_letters(cipher)
        && let Some(plain) = parse_letters(plain)
        && cipher.len() == plain.len()
    {
        return Ok(Clue { cipher, plain });
    }
    Err("give cipher letters and as many plain ones, as in X=T or XLI=THE")
}

/// Rewrites a text, a piece at a time, as capitals in groups of five. That hides the lengths of
/// its words.
#[derive(Default)]
pub struct Grouper {
    written: usize,
}

impl Grouper {
    pub fn regroup(&mut self, text: &str) -> String {
        let mut grouped = String::new();
        for c in text.chars().filter(|c| c.is_alphanumeric()) {
            if self.written > 0 && self.written.is_multiple_of(LETTERS_IN_A_GROUP) {
                let is_line_full = self.written.is_multiple_of(LETTERS_ON_A_LINE);
                grouped.push(if is_line_full { '\n' } else { ' ' });
            }
            grouped.push(c.to_ascii_uppercase());
            self.written += 1;
        }
        grouped
    }
}
