//! The figures by which a person would break a message by hand, and how they lead to the key that was found.

use super::{Direction, Key, LETTERS, Message, capital, numbered, spelled};
use crate::base::names::listed;
use crate::subjects::freq::language::Language;
use crate::subjects::freq::{Accents, Tally, Unit};

const E: u8 = 4;
const T: u8 = 19;
const USUAL_PERIODS: usize = 12;
const COLUMNS_EXPLAINED: usize = 12;
/// The coincidence of letters drawn evenly.
pub const RANDOM_COINCIDENCE: f64 = 1.0 / LETTERS as f64;

/// The letters that have one rank, in the message and in English.
pub struct Rank {
    pub letter: char,
    pub share: f64,
    /// A Vigenère letter stands for no one letter.
    pub stands_for: Option<char>,
    pub english: char,
    pub english_share: f64,
}

pub struct Lesson<'a> {
    message: &'a Message,
    key: &'a Key,
    letters: Vec<u8>,
    tally: Tally,
    english: Tally,
}

fn tally_of<'a>(letters: impl Iterator<Item = &'a u8>) -> Tally {
    let mut counts = [0; LETTERS as usize];
    letters.for_each(|&letter| counts[usize::from(letter)] += 1);
    Tally::new(
        Unit::Letters,
        (0..)
            .zip(counts)
            .map(|(letter, count)| (capital(letter).into(), count)),
    )
}

/// The letters that come, commonest first.
fn commonest(tally: &Tally) -> Vec<(u8, u64)> {
    let rows = tally.by_count().into_iter().filter(|&(_, count)| count > 0);
    rows.filter_map(|(letter, count)| Some((numbered(letter.chars().next()?)?, count)))
        .collect()
}

impl<'a> Lesson<'a> {
    pub fn new(message: &'a Message, key: &'a Key) -> Self {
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

    pub fn ranks(&self) -> Vec<Rank> {
        let rank = |((letter, count), (english, usual))| Rank {
            letter: capital(letter),
            share: self.tally.share(count),
            stands_for: (self.period() == 1).then(|| self.plain(letter)),
            english: capital(english),
            english_share: self.english.share(usual),
        };
        commonest(&self.tally)
            .into_iter()
            .zip(commonest(&self.english))
            .map(rank)
            .collect()
    }

    pub fn english_coincidence(&self) -> f64 {
        self.english.coincidence().unwrap_or_default()
    }

    /// The length of the key's cycle.
    pub fn period(&self) -> usize {
        if let Key::Vigenere(shifts) = self.key {
            shifts.len()
        } else {
            1
        }
    }

    /// For each period, the mean coincidence of the columns when the message is written in rows that long.
    pub fn coincidences(&self) -> Vec<(usize, f64)> {
        let periods = 1..=USUAL_PERIODS.max(self.period() + 2);
        periods
            .filter_map(|period| Some((period, self.coincidence(period)?)))
            .collect()
    }

    fn column(&self, column: usize, period: usize) -> Tally {
        tally_of(self.letters.iter().skip(column).step_by(period))
    }

    fn coincidence(&self, period: usize) -> Option<f64> {
        let columns = (0..period).map(|column| self.column(column, period).coincidence());
        Some(columns.sum::<Option<f64>>()? / period as f64)
    }

    fn plain(&self, letter: u8) -> char {
        capital(self.key.machine(Direction::Decrypt)(letter))
    }

    fn cipher(&self, letter: u8) -> u8 {
        self.key.machine(Direction::Encrypt)(letter)
    }

    /// "H, the commonest letter", or as near to that as is true.
    fn placed(&self, letter: u8) -> String {
        let count = self.tally.count(&spelled(&[letter]));
        let place = match self
            .tally
            .by_item()
            .filter(|&(_, other)| other > count)
            .count()
        {
            _ if count == 0 => "which the message happens not to use".into(),
            0 => "the commonest letter".into(),
            above => format!("number {} by frequency", above + 1),
        };
        format!("{} ({place})", capital(letter))
    }

    /// Paragraphs that lead from the figures to the key.
    pub fn reasoning(&self) -> Vec<String> {
        let (e, t) = (self.cipher(E), self.cipher(T));
        let mut steps: Vec<String> = self.how_many_alphabets().into_iter().collect();
        steps.extend(match self.key {
            Key::Caesar(shift) => vec![format!(
                "E is the commonest letter of English, and here it became {}. From E on to {} is {shift} places, so the \
                 key is {shift}. Of the 26 shifts, it is the one whose result is most like English.",
                self.placed(e),
                capital(e)
            )],
            Key::Affine { times, plus } => vec![
                format!("The two commonest letters of English are E and T. Here they became {} and {}.", self.placed(e), self.placed(t)),
                "Number the letters from A = 0, and let x become ax + b, modulo 26.".into(),
                format!(
                    "  From E:              4a + b = {e}\n  From T:             19a + b = {t}\n  \
                     Subtracting:            15a = {}\n  \
                     Multiplying by 7:         a = {times}   (7 × 15 leaves 1)\n  And so:                   b = {plus}",
                    super::minus(t, e)
                ),
            ],
            Key::Vigenere(shifts) => self.columns(shifts),
            Key::Substitution(_) => self.substitutions(),
        });
        if self.period() == 1 {
            let (plain, cipher): (Vec<u8>, Vec<u8>) = (0..LETTERS)
                .map(|letter| (letter, self.cipher(letter)))
                .unzip();
            steps.push(format!(
                "  plain   {}\n  cipher  {}",
                spelled(&plain),
                spelled(&cipher)
            ));
        }
        steps
    }

    fn how_many_alphabets(&self) -> Option<String> {
        let (whole, period) = (self.coincidence(1)?, self.period());
        let is_english = |coincidence: f64| {
            coincidence > (self.english_coincidence() + RANDOM_COINCIDENCE) / 2.0
        };
        Some(match self.coincidence(period).filter(|_| period > 1) {
            None if period == 1 && is_english(whole) => format!(
                "At a period of 1 the coincidence is {whole:.3}, as uneven as English. So each letter always stands \
                 for the same one."
            ),
            Some(columns) if is_english(columns) && columns > whole => format!(
                "The coincidence is {whole:.3} at a period of 1 and rises to {columns:.3} at {period}. So the key has \
                 {period} letters."
            ),
            _ => format!(
                "The message is too short, or too odd, for the coincidence to show the period. A period of {period} \
                 was found by trying them in turn."
            ),
        })
    }

    fn columns(&self, shifts: &[u8]) -> Vec<String> {
        let line = |(column, &shift): (usize, &u8)| {
            let letters: Vec<u8> = commonest(&self.column(column, shifts.len()))
                .iter()
                .take(3)
                .map(|row| row.0)
                .collect();
            let plain: Vec<u8> = letters
                .iter()
                .map(|&letter| super::minus(letter, shift))
                .collect();
            let (number, key) = (column + 1, capital(shift));
            format!(
                "\n  {number:>6}  {:<9}  {shift:>5}  {:<9}  {key}",
                spelled(&letters),
                spelled(&plain)
            )
        };
        let lines: String = shifts
            .iter()
            .enumerate()
            .take(COLUMNS_EXPLAINED)
            .map(line)
            .collect();
        vec![
            format!(
                "Write the message in rows of {}. Each column is then a Caesar cipher, whose shift turns its commonest \
                 letters back into common English ones such as E, T, A and O. With A = 0, the shifts spell {}.",
                shifts.len(),
                self.key
            ),
            format!("  Column  Commonest  Shift  Stand for  Key{lines}"),
        ]
    }

    fn substitutions(&self) -> Vec<String> {
        let ranks = commonest(&self.tally);
        let (cipher, plain): (Vec<char>, Vec<char>) = ranks
            .iter()
            .take(4)
            .map(|&(letter, _)| (capital(letter), self.plain(letter)))
            .unzip();
        let mut steps = vec![format!(
            "The commonest letters are {}, so a first guess makes them E, T, A and O. They proved to be {}.",
            listed(&cipher, "and"),
            listed(&plain, "and")
        )];
        let triples = self
            .message
            .words()
            .flat_map(|word| word.windows(3))
            .map(|run| (spelled(run), 1));
        if let Some(&(triple, count @ 2..)) = Tally::new(Unit::Trigrams, triples).by_count().first()
        {
            let plain = self.key.converter(Direction::Decrypt)(triple);
            steps.push(format!(
                "The commonest run of three is {triple}, {count} times. In English that is usually THE; here it is {plain}."
            ));
        }
        steps.push(
            "The rest follow by exchanging two letters of the key at a time, and keeping what reads more like English."
                .into(),
        );
        let unused: Vec<char> = (0..LETTERS)
            .filter(|letter| !self.letters.contains(letter))
            .map(capital)
            .collect();
        if unused.len() > 1 {
            steps.push(format!(
                "The message has no {}, so their places in the key are not known.",
                listed(&unused, "or")
            ));
        }
        steps
    }
}
