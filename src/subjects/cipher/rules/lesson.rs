//! The figures by which a person would break a message by hand.

use crate::subjects::cipher::model::letters::{LETTERS, capital, letter_number};
use crate::subjects::cipher::model::{CipherKey, Message};
use crate::subjects::freq::{Accents, Language, Tally, Unit};

const USUAL_PERIODS: usize = 12;
/// The coincidence of letters drawn evenly.
pub const RANDOM_COINCIDENCE: f64 = 1.0 / LETTERS as f64;

/// The letters that have one rank by frequency, in the message and in English.
pub struct LetterRank {
    pub letter: char,
    pub share: f64,
    /// A Vigenère letter stands for no one letter.
    pub stands_for: Option<char>,
    pub english: char,
    pub english_share: f64,
}

pub struct Lesson<'a> {
    pub message: &'a Message,
    /// The key that was found.
    pub key: &'a CipherKey,
    pub letters: Vec<u8>,
    pub tally: Tally,
    english: Tally,
}

impl<'a> Lesson<'a> {
    pub fn new(message: &'a Message, key: &'a CipherKey) -> Self {
        let letters: Vec<u8> = message.letters().collect();
        let english = Language::English
            .profile(Unit::Letters, Accents::Folded)
            .expect("English letters are built in");
        Self {
            message,
            key,
            tally: tally_of(letters.iter()),
            letters,
            english,
        }
    }

    pub fn ranks(&self) -> Vec<LetterRank> {
        let in_message = commonest_letters(&self.tally);
        let in_english = commonest_letters(&self.english);
        let mut ranks = Vec::new();
        for (letter, english) in in_message.into_iter().zip(in_english) {
            let stands_for = match self.period() {
                1 => Some(capital(self.key.decrypt_letter(letter))),
                _ => None,
            };
            ranks.push(LetterRank {
                letter: capital(letter),
                share: self.tally.share(count_of(&self.tally, letter)),
                stands_for,
                english: capital(english),
                english_share: self.english.share(count_of(&self.english, english)),
            });
        }
        ranks
    }

    pub fn english_coincidence(&self) -> f64 {
        self.english.coincidence().unwrap_or_default()
    }

    /// The length of the key's cycle.
    pub fn period(&self) -> usize {
        match self.key {
            CipherKey::Vigenere(shifts) => shifts.len(),
            _ => 1,
        }
    }

    /// Each period that is worth showing, with its [`Self::coincidence`].
    pub fn coincidences(&self) -> Vec<(usize, f64)> {
        let mut coincidences = Vec::new();
        for period in 1..=USUAL_PERIODS.max(self.period() + 2) {
            if let Some(coincidence) = self.coincidence(period) {
                coincidences.push((period, coincidence));
            }
        }
        coincidences
    }

    /// The mean coincidence of the columns, when the message is written in rows that long. There
    /// is none if a column has fewer than two letters.
    pub fn coincidence(&self, period: usize) -> Option<f64> {
        let mut sum = 0.0;
        for column in 0..period {
            sum += self.column_tally(column, period).coincidence()?;
        }
        Some(sum / period as f64)
    }

    pub fn column_tally(&self, column: usize, period: usize) -> Tally {
        tally_of(self.letters.iter().skip(column).step_by(period))
    }
}

fn tally_of<'a>(letters: impl Iterator<Item = &'a u8>) -> Tally {
    let mut counts = [0; LETTERS as usize];
    for &letter in letters {
        counts[usize::from(letter)] += 1;
    }
    let items = (0..LETTERS).map(|letter| capital(letter).to_string());
    Tally::new(Unit::Letters, items.zip(counts))
}

pub fn count_of(tally: &Tally, letter: u8) -> u64 {
    tally.count(&capital(letter).to_string())
}

/// Those of A to Z that come, commonest first.
pub fn commonest_letters(tally: &Tally) -> Vec<u8> {
    let mut letters = Vec::new();
    for (item, count) in tally.by_count() {
        if count > 0
            && let Some(letter) = item.chars().next().and_then(letter_number)
        {
            letters.push(letter);
        }
    }
    letters
}
