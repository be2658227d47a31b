//! The search from end to end: from the clues to the likeliest keys.

use super::climber::KeyClimber;
use super::restarts::anneal_repeatedly;
use super::swaps::plaintext;
use crate::base::error::Result;
use crate::subjects::cipher::model::letters::{
    Alphabet, LETTERS, inverse, letter_mask, plain_alphabet,
};
use crate::subjects::cipher::model::{CipherKey, Message, Pin, Spacing};

/// More letters than this make the search slower and no surer.
const SEARCHED_LETTERS: usize = 400;
/// The best key climbs once more on this many, which is enough to meet the rare letters.
const CLIMBED_LETTERS: usize = 20_000;
const KEYS_KEPT: usize = 24;

#[derive(Debug, Clone, Copy)]
pub enum SearchEffort<'a> {
    Full,
    /// Only near a simpler key that already reads well.
    Near(&'a CipherKey),
}

/// The likeliest keys. There are none if the clues clash.
pub fn search(
    message: &Message,
    spacing: Spacing,
    pins: &[Pin],
    effort: SearchEffort<'_>,
) -> Result<Vec<CipherKey>> {
    let Some(start) = key_that_fits(pins) else {
        return Ok(Vec::new());
    };
    let free: Vec<u8> = (0..LETTERS)
        .filter(|&letter| pins.iter().all(|pin| pin.cipher != letter))
        .collect();
    let sample = message.sample(spacing, SEARCHED_LETTERS);
    let climber = KeyClimber::new(&sample, &free);
    let mut found = match effort {
        SearchEffort::Full => anneal_repeatedly(&climber, start)?,
        SearchEffort::Near(key) => {
            let plain = plain_alphabet().map(|letter| key.decrypt_letter(letter));
            climber.polish(plain)?
        }
    };
    found.sort();
    found.dedup_by_key(|key| (key.cost, plaintext(&sample, &key.plain).symbols));
    found.truncate(KEYS_KEPT);

    let longer = message.sample(spacing, CLIMBED_LETTERS);
    if longer.symbols.len() > sample.symbols.len()
        && let Some(best) = found.first()
    {
        let climbed = KeyClimber::new(&longer, &free).climb(best.plain);
        found.insert(0, climbed);
    }

    let used = letter_mask(message.letters());
    let mut unused = free;
    unused.retain(|letter| used & (1 << letter) == 0);
    let keys = found.iter().map(|key| finished_key(key.plain, &unused));
    Ok(keys.collect())
}

fn key_that_fits(pins: &[Pin]) -> Option<Alphabet> {
    let mut plain = plain_alphabet();
    for pin in pins {
        let holder = inverse(&plain)[usize::from(pin.plain)];
        plain.swap(pin.cipher.into(), holder.into());
    }
    // A later pin has undone any earlier one that clashes with it.
    for pin in pins {
        if plain[usize::from(pin.cipher)] != pin.plain {
            return None;
        }
    }
    Some(plain)
}

/// The message says nothing of the letters that it doesn't use, so they are given out in order.
fn finished_key(mut plain: Alphabet, unused: &[u8]) -> CipherKey {
    let mut spare: Vec<u8> = unused
        .iter()
        .map(|&letter| plain[usize::from(letter)])
        .collect();
    spare.sort_unstable();
    for (&letter, plain_letter) in unused.iter().zip(spare) {
        plain[usize::from(letter)] = plain_letter;
    }
    CipherKey::Substitution(inverse(&plain))
}
