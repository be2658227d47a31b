//! Drawing a key that makes a fair puzzle.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::subjects::cipher::formats::parse_letters;
use crate::subjects::cipher::model::letters::{Alphabet, LETTERS, plain_alphabet};
use crate::subjects::cipher::model::{CipherKey, CipherKind, MULTIPLIERS};
use crate::subjects::words::everyday;

const KEYWORD_LENGTHS: RangeInclusive<usize> = 5..=8;
const FEWEST_USES_OF_A_KEYWORD: u32 = 20;

pub fn random_key(kind: CipherKind, random: &mut impl Rng) -> CipherKey {
    match kind {
        CipherKind::Caesar => CipherKey::Caesar(random.random_range(1..LETTERS)),
        // The first multiplier is 1, which would make a Caesar cipher.
        CipherKind::Affine => CipherKey::Affine {
            times: MULTIPLIERS[random.random_range(1..MULTIPLIERS.len())],
            plus: random.random_range(0..LETTERS),
        },
        CipherKind::Vigenere => CipherKey::Vigenere(random_keyword(random)),
        CipherKind::Substitution => CipherKey::Substitution(random_alphabet(random)),
    }
}

fn random_keyword(random: &mut impl Rng) -> Vec<u8> {
    let mut keywords = Vec::new();
    for (word, uses) in everyday::words() {
        if KEYWORD_LENGTHS.contains(&word.len())
            && uses >= FEWEST_USES_OF_A_KEYWORD
            && let Some(letters) = parse_letters(word)
        {
            keywords.push(letters);
        }
    }
    let keyword = keywords.choose(random);
    keyword.expect("some everyday words are that long").clone()
}

/// No letter stands for itself.
fn random_alphabet(random: &mut impl Rng) -> Alphabet {
    let mut alphabet = plain_alphabet();
    while (0..).zip(alphabet).any(|(from, to)| from == to) {
        alphabet.shuffle(random);
    }
    alphabet
}
