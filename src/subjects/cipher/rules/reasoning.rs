//! The paragraphs that lead from a lesson's figures to the key that was found.

use super::lesson::{Lesson, RANDOM_COINCIDENCE, commonest_letters, count_of};
use crate::base::names::listed;
use crate::subjects::cipher::model::CipherKey;
use crate::subjects::cipher::model::letters::{
    LETTERS, capital, capitals, plain_alphabet, shift_back,
};
use crate::subjects::freq::{Tally, Unit};

const E: u8 = b'E' - b'A';
const T: u8 = b'T' - b'A';
const COLUMNS_EXPLAINED: usize = 12;

pub fn reasoning(lesson: &Lesson<'_>) -> Vec<String> {
    let mut steps = Vec::new();
    if let Some(coincidence) = lesson.coincidence(1) {
        steps.push(period_step(lesson, coincidence));
    }
    steps.extend(match lesson.key {
        CipherKey::Caesar(shift) => vec![caesar_step(lesson, *shift)],
        CipherKey::Affine { times, plus } => affine_steps(lesson, *times, *plus),
        CipherKey::Vigenere(shifts) => vigenere_steps(lesson, shifts),
        CipherKey::Substitution(_) => substitution_steps(lesson),
    });
    if lesson.period() == 1 {
        steps.push(both_alphabets(lesson.key));
    }
    steps
}

/// `whole` is the coincidence of the whole message.
fn period_step(lesson: &Lesson<'_>, whole: f64) -> String {
    let period = lesson.period();
    let halfway_to_english = (lesson.english_coincidence() + RANDOM_COINCIDENCE) / 2.0;
    if period == 1 && whole > halfway_to_english {
        return format!(
            "At a period of 1 the coincidence is {whole:.3}, as uneven as English. So each letter \
             always stands for the same one."
        );
    }
    if let Some(by_columns) = lesson.coincidence(period)
        && by_columns > halfway_to_english
        && by_columns > whole
    {
        return format!(
            "The coincidence is {whole:.3} at a period of 1 and rises to {by_columns:.3} at \
             {period}. So the key has {period} letters."
        );
    }
    format!(
        "The message is too short, or too odd, for the coincidence to show the period. A period of \
         {period} was found by trying them in turn."
    )
}

fn caesar_step(lesson: &Lesson<'_>, shift: u8) -> String {
    let e = lesson.key.encrypt_letter(E);
    let ranked_e = with_rank(lesson, e);
    let e = capital(e);
    format!(
        "E is the commonest letter of English, and here it became {ranked_e}. From E on to {e} is \
         {shift} places, so the key is {shift}. Of the 26 shifts, it is the one whose result is \
         most like English."
    )
}

fn affine_steps(lesson: &Lesson<'_>, times: u8, plus: u8) -> Vec<String> {
    let e = lesson.key.encrypt_letter(E);
    let t = lesson.key.encrypt_letter(T);
    let difference = shift_back(t, e);
    let working = [
        format!("  From E:              4a + b = {e}"),
        format!("  From T:             19a + b = {t}"),
        format!("  Subtracting:            15a = {difference}"),
        format!("  Multiplying by 7:         a = {times}   (7 × 15 leaves 1)"),
        format!("  And so:                   b = {plus}"),
    ];

    let e = with_rank(lesson, e);
    let t = with_rank(lesson, t);
    vec![
        format!("The two commonest letters of English are E and T. Here they became {e} and {t}."),
        "Number the letters from A = 0, and let x become ax + b, modulo 26.".to_owned(),
        working.join("\n"),
    ]
}

/// "H (the commonest letter)", or as near to that as is true.
fn with_rank(lesson: &Lesson<'_>, letter: u8) -> String {
    let count = count_of(&lesson.tally, letter);
    let letter = capital(letter);
    if count == 0 {
        return format!("{letter} (which the message happens not to use)");
    }
    let commoner = lesson.tally.by_item().filter(|&(_, other)| other > count);
    match commoner.count() + 1 {
        1 => format!("{letter} (the commonest letter)"),
        rank => format!("{letter} (number {rank} by frequency)"),
    }
}

fn vigenere_steps(lesson: &Lesson<'_>, shifts: &[u8]) -> Vec<String> {
    let period = shifts.len();
    let key = lesson.key;
    let method = format!(
        "Write the message in rows of {period}. Each column is then a Caesar cipher, whose shift \
         turns its commonest letters back into common English ones such as E, T, A and O. With A = \
         0, the shifts spell {key}."
    );

    let mut table = vec!["  Column  Commonest  Shift  Stand for  Key".to_owned()];
    for (column, &shift) in shifts.iter().enumerate().take(COLUMNS_EXPLAINED) {
        let tally = lesson.column_tally(column, period);
        table.push(column_line(column + 1, &tally, shift));
    }
    vec![method, table.join("\n")]
}

fn column_line(number: usize, tally: &Tally, shift: u8) -> String {
    let mut cipher = String::new();
    let mut plain = String::new();
    for letter in commonest_letters(tally).into_iter().take(3) {
        cipher.push(capital(letter));
        plain.push(capital(shift_back(letter, shift)));
    }
    let key_letter = capital(shift);
    format!("  {number:>6}  {cipher:<9}  {shift:>5}  {plain:<9}  {key_letter}")
}

fn substitution_steps(lesson: &Lesson<'_>) -> Vec<String> {
    let mut steps = vec![first_guess(lesson)];
    if let Some(step) = commonest_triple(lesson) {
        steps.push(step);
    }
    let the_rest = "The rest follow by exchanging two letters of the key at a time, and keeping \
                    what reads more like English.";
    steps.push(the_rest.to_owned());

    let unused: Vec<char> = (0..LETTERS)
        .filter(|letter| !lesson.letters.contains(letter))
        .map(capital)
        .collect();
    if unused.len() > 1 {
        let unused = listed(&unused, "or");
        steps.push(format!(
            "The message has no {unused}, so their places in the key are not known."
        ));
    }
    steps
}

fn first_guess(lesson: &Lesson<'_>) -> String {
    let mut cipher = Vec::new();
    let mut plain = Vec::new();
    for letter in commonest_letters(&lesson.tally).into_iter().take(4) {
        cipher.push(capital(letter));
        plain.push(capital(lesson.key.decrypt_letter(letter)));
    }
    let cipher = listed(&cipher, "and");
    let plain = listed(&plain, "and");
    format!(
        "The commonest letters are {cipher}, so a first guess makes them E, T, A and O. They \
         proved to be {plain}."
    )
}

/// There is nothing to say unless one comes twice.
fn commonest_triple(lesson: &Lesson<'_>) -> Option<String> {
    let triples = lesson.message.words().flat_map(|word| word.windows(3));
    let tally = Tally::new(Unit::Trigrams, triples.map(|run| (capitals(run), 1)));
    let (triple, count) = *tally.by_count().first()?;
    if count < 2 {
        return None;
    }
    let plain = lesson.key.decrypt(triple);
    Some(format!(
        "The commonest run of three is {triple}, {count} times. In English that is usually THE; \
         here it is {plain}."
    ))
}

fn both_alphabets(key: &CipherKey) -> String {
    let plain = capitals(&plain_alphabet());
    let cipher = capitals(&plain_alphabet().map(|letter| key.encrypt_letter(letter)));
    format!("  plain   {plain}\n  cipher  {cipher}")
}
