//! Dividing the two sides of a typed line into their alternatives.
//!
//! A semicolon or a spaced slash always divides them. A comma does too (`wide = ancho, amplio`),
//! unless it seems to be a sentence's own (`yes, please = sí, por favor`).

use super::notes::{self, split_outside_brackets};
use super::tokens::is_sentence_mark;
use super::{english, senses, textbook};
use crate::subjects::dict::model::{BySide, Side};

const USUAL_DIVIDERS: &[&str] = &[";", " / "];
const DIVIDERS_WITH_COMMA: &[&str] = &[";", " / ", ","];

/// The words and the translations in one line of a typed list.
pub fn in_typed_line(word: &str, translation: &str) -> BySide<Vec<Side>> {
    let word = &with_grammar_as_notes(word);
    if let Some(senses) = senses::numbered(translation) {
        let mut sides = BySide::<Vec<Side>>::default();
        for sense in senses {
            let of_sense = in_typed_line(word, sense);
            sides.word = of_sense.word;
            sides.translation.extend(of_sense.translation);
        }
        return sides;
    }
    let translation = &with_grammar_as_notes(translation);

    let mut word_dividers = USUAL_DIVIDERS;
    let mut translation_dividers = USUAL_DIVIDERS;
    // Commas on both sides translate each other.
    match (has_comma(word), has_comma(translation)) {
        (true, false) if lists_words(word, translation) => word_dividers = DIVIDERS_WITH_COMMA,
        (false, true) if lists_translations(word, translation) => {
            translation_dividers = DIVIDERS_WITH_COMMA;
        }
        _ => {}
    }
    BySide {
        word: divided(word, word_dividers),
        translation: divided(translation, translation_dividers),
    }
}

/// `der Hund, -e` becomes `der Hund {-e}`, so that its comma divides nothing.
fn with_grammar_as_notes(side: &str) -> String {
    if !side.contains([',', ';']) {
        return side.to_owned();
    }
    let mut clauses = Vec::new();
    for clause in split_outside_brackets(side, &[";"]) {
        let mut parts: Vec<String> = Vec::new();
        let mut word = "";
        for part in split_outside_brackets(clause, &[","]) {
            match parts.last_mut() {
                Some(last) if textbook::is_grammar_of(word, part) => {
                    *last += &format!(" {{{part}}}")
                }
                _ => {
                    word = part;
                    parts.push(part.to_owned());
                }
            }
        }
        let is_changed = parts.len() < split_outside_brackets(clause, &[","]).len();
        clauses.push(if is_changed {
            parts.join(", ")
        } else {
            clause.to_owned()
        });
    }
    clauses.join("; ")
}

/// `big, large = grande`
fn lists_words(word: &str, translation: &str) -> bool {
    const LONGEST_TRANSLATION: usize = 2;
    if is_sentence(word) || has_comma_in_number(word) {
        return false;
    }
    if word_count(translation) > LONGEST_TRANSLATION {
        return false;
    }
    split_outside_brackets(word, &[","])
        .iter()
        .all(|part| word_count(english::without_to(part)) == 1)
}

/// `wide = ancho, amplio`
fn lists_translations(word: &str, translation: &str) -> bool {
    const LONGEST_PHRASE: usize = 3;
    if has_comma_in_number(translation) {
        return false;
    }
    if is_sentence(translation) && word.contains(' ') {
        return false;
    }
    word_count(word) <= LONGEST_PHRASE
}

/// Notes don't count.
fn word_count(text: &str) -> usize {
    notes::parse_side(text).text.split(' ').count()
}

fn has_comma(text: &str) -> bool {
    text.contains(',') && split_outside_brackets(text, &[","]).len() > 1
}

fn has_comma_in_number(text: &str) -> bool {
    let mut after_commas = text.split(',').skip(1);
    after_commas.any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_sentence(text: &str) -> bool {
    text.ends_with(is_sentence_mark) && text.contains(' ')
}

fn divided(text: &str, dividers: &[&str]) -> Vec<Side> {
    let sides: Vec<Side> = split_outside_brackets(text, dividers)
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(parse_alternative)
        .collect();
    // A divider by itself is a word: `; = semicolon`.
    if sides.is_empty() && !text.is_empty() {
        return vec![notes::parse_typed_side(text)];
    }
    sides
}

fn parse_alternative(text: &str) -> Side {
    let mut side = notes::parse_typed_side(senses::without_sure_number(text));
    if let Some((word, grammar)) = textbook::split_trailing_grammar(&side.text) {
        let note = format!("{{{grammar}}}");
        side.text = word.to_owned();
        side.add_note(&note);
    }
    side
}
