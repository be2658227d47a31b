//! Keys: reading them, writing them, drawing them at random and applying them.

use std::fmt::{self, Display};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::{Alphabet, LETTERS, capital, inverse, minus, numbered, spelled};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::words::everyday;

/// The multipliers that share no factor with 26, and so take no two letters to one.
pub(super) const MULTIPLIERS: [u8; 12] = [1, 3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 25];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Caesar,
    Affine,
    Vigenere,
    Substitution,
}

impl Kind {
    pub const ALL: [Self; 4] = [
        Self::Caesar,
        Self::Affine,
        Self::Vigenere,
        Self::Substitution,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Caesar => "caesar",
            Self::Affine => "affine",
            Self::Vigenere => "vigenere",
            Self::Substitution => "substitution",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Key {
    Caesar(u8),
    Affine {
        times: u8,
        plus: u8,
    },
    /// The shift for each letter in turn. There is at least one.
    Vigenere(Vec<u8>),
    /// What A to Z become.
    Substitution(Alphabet),
}

impl Key {
    pub fn parse(kind: Kind, text: &str) -> Result<Self> {
        let text = text.trim();
        let (key, form) = match kind {
            Kind::Caesar => (
                shift(text).map(Self::Caesar),
                "a shift, such as 3, or the letter that A becomes",
            ),
            Kind::Affine => (affine(text)?, "a multiplier and a shift, such as 5,8"),
            Kind::Vigenere => (
                word(text).map(Self::Vigenere),
                "a word of the letters A to Z, such as LEMON",
            ),
            Kind::Substitution => (
                word(text)
                    .map(|word| alphabet(&word))
                    .transpose()?
                    .map(Self::Substitution),
                "the 26 letters that A to Z become, or a keyword to start them with",
            ),
        };
        key.ok_or_else(|| {
            Error::new(format!("\"{text}\" is not a key for {}", kind.name()))
                .hint(format!("give {form}"))
        })
    }

    /// A key that makes a fair puzzle: no letter of a substitution stands for itself, and a Vigenère key is a word.
    pub fn random(kind: Kind, random: &mut impl Rng) -> Self {
        match kind {
            Kind::Caesar => Self::Caesar(random.random_range(1..LETTERS)),
            Kind::Affine => Self::Affine {
                times: MULTIPLIERS[random.random_range(1..MULTIPLIERS.len())],
                plus: random.random_range(0..LETTERS),
            },
            Kind::Vigenere => {
                let suits =
                    |&(word, uses): &(&str, u32)| (5..=8).contains(&word.len()) && uses >= 20;
                let words: Vec<Vec<u8>> = everyday::words()
                    .filter(suits)
                    .filter_map(|(text, _)| word(text))
                    .collect();
                Self::Vigenere(
                    words
                        .choose(random)
                        .expect("some everyday words are that long")
                        .clone(),
                )
            }
            Kind::Substitution => {
                let mut alphabet: Alphabet = std::array::from_fn(|letter| letter as u8);
                while (0..).zip(alphabet).any(|(from, to)| from == to) {
                    alphabet.shuffle(random);
                }
                Self::Substitution(alphabet)
            }
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Caesar(_) => Kind::Caesar,
            Self::Affine { .. } => Kind::Affine,
            Self::Vigenere(_) => Kind::Vigenere,
            Self::Substitution(_) => Kind::Substitution,
        }
    }

    /// Gives what each letter of a message becomes, when called for each in turn.
    pub(super) fn machine(&self, direction: Direction) -> impl FnMut(u8) -> u8 + use<> {
        let linear = |times: u8, plus: u8| -> Alphabet {
            std::array::from_fn(|letter| {
                ((letter * usize::from(times) + usize::from(plus)) % 26) as u8
            })
        };
        let (alphabet, shifts) = match self {
            Self::Caesar(shift) => (linear(1, *shift), vec![0]),
            Self::Affine { times, plus } => (linear(*times, *plus), vec![0]),
            Self::Vigenere(shifts) => (linear(1, 0), shifts.clone()),
            Self::Substitution(alphabet) => (*alphabet, vec![0]),
        };
        let (alphabet, shifts) = match direction {
            Direction::Encrypt => (
                alphabet,
                shifts.into_iter().map(|shift| minus(0, shift)).collect(),
            ),
            Direction::Decrypt => (inverse(&alphabet), shifts),
        };
        let mut place = 0;
        move |letter| {
            let shift = shifts[place];
            place = if place + 1 == shifts.len() {
                0
            } else {
                place + 1
            };
            minus(alphabet[usize::from(letter)], shift)
        }
    }

    /// Converts a text, whole or a piece at a time. Only A to Z change, in their own case, and only they use up key.
    pub fn converter(&self, direction: Direction) -> impl FnMut(&str) -> String + use<> {
        let mut machine = self.machine(direction);
        move |text| {
            let convert = |c: char| match numbered(c).map(&mut machine).map(capital) {
                Some(new) if c.is_ascii_lowercase() => new.to_ascii_lowercase(),
                new => new.unwrap_or(c),
            };
            text.chars().map(convert).collect()
        }
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Caesar(shift) => write!(f, "{shift}"),
            Self::Affine { times, plus } => write!(f, "{times},{plus}"),
            Self::Vigenere(shifts) => f.write_str(&spelled(shifts)),
            Self::Substitution(alphabet) => f.write_str(&spelled(alphabet)),
        }
    }
}

fn residue(text: &str) -> Option<u8> {
    text.parse::<i64>()
        .ok()
        .map(|number| number.rem_euclid(LETTERS.into()) as u8)
}

fn shift(text: &str) -> Option<u8> {
    residue(text).or_else(|| {
        word(text)
            .filter(|word| word.len() == 1)
            .map(|word| word[0])
    })
}

fn affine(text: &str) -> Result<Option<Key>> {
    let numbers = text
        .split(|c: char| ",;:()=abAB ".contains(c))
        .filter(|part| !part.is_empty());
    let [Some(times), Some(plus)] = numbers.map(residue).collect::<Vec<_>>()[..] else {
        return Ok(None);
    };
    if !MULTIPLIERS.contains(&times) {
        return Err(Error::new(
            "that multiplier shares a factor with 26, so the message could not be read again",
        )
        .hint(format!("choose {}", names::listed(&MULTIPLIERS, "or"))));
    }
    Ok(Some(Key::Affine { times, plus }))
}

fn word(text: &str) -> Option<Vec<u8>> {
    text.chars()
        .filter(|c| !c.is_whitespace())
        .map(numbered)
        .collect::<Option<Vec<u8>>>()
        .filter(|word| !word.is_empty())
}

/// A keyword's letters, each once, and then the rest in order.
fn alphabet(keyword: &[u8]) -> Result<Alphabet> {
    let mut letters = Vec::new();
    let mut add = |letter: u8| letters.extend((!letters.contains(&letter)).then_some(letter));
    keyword.iter().copied().chain(0..LETTERS).for_each(&mut add);
    let lacking: Vec<char> = (0..LETTERS)
        .filter(|letter| !keyword.contains(letter))
        .map(capital)
        .collect();
    // So many different letters are an alphabet with a slip in it, not a keyword.
    if (1..=4).contains(&lacking.len()) {
        return Err(
            Error::new(format!("the key lacks {}", names::listed(&lacking, "and")))
                .hint("give each of the 26 letters once, or a short keyword"),
        );
    }
    Ok(std::array::from_fn(|at| letters[at]))
}
