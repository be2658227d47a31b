//! Putting the spaces back into a plaintext.

use crate::subjects::cipher::model::letters::capitals;
use crate::subjects::cipher::model::{CrackAnswer, Message, Spacing};
use crate::subjects::cipher::rules::english::likeliest_words;

const MOST_LETTERS: usize = 20_000;

/// There is none if the message's own spaces show its words, or if it is very long.
pub fn plaintext_in_words(message: &Message, answer: &CrackAnswer) -> Option<String> {
    let is_too_long = message.letters().nth(MOST_LETTERS).is_some();
    if answer.spacing == Spacing::Words || is_too_long {
        return None;
    }
    let sample = message.sample(Spacing::Unbroken, MOST_LETTERS);
    let plain = sample.decrypted(&answer.key);
    let words: Vec<String> = likeliest_words(&plain).into_iter().map(capitals).collect();
    Some(words.join(" ").to_lowercase())
}
