//! The second splitting of a list, on operators and parentheses, when it is run.

use super::infix::Infix;
use super::list::List;
use super::source::Span;
use super::value::{Value, Word, parse_number};

const OPERATORS: &str = "+-*/=<>()";

#[derive(Clone)]
pub enum Token {
    Literal(Value),
    Variable(String),
    Name(String),
    Infix(Infix),
    /// A minus with a space before it and none after, which never subtracts.
    Negative,
    Open,
    Close,
}

pub fn tokens(list: &List) -> Vec<(Token, Span)> {
    let mut tokens = Vec::with_capacity(list.len());
    for link in list.links() {
        match &link.item {
            Value::Word(word) => split_word(word, link.span, &mut tokens),
            other => tokens.push((Token::Literal(other.clone()), link.span)),
        }
    }
    tokens
}

fn split_word(word: &Word, whole: Span, tokens: &mut Vec<(Token, Span)>) {
    let typed = word.escaped.as_deref().unwrap_or(&word.text);
    let is_negative = typed.len() > 1 && typed.starts_with('-');
    // A word that was built, or continued over a line end, has no place for each of its parts.
    let has_places = whole.len() == typed.len();

    let mut start = 0;
    while start < typed.len() {
        let (token, length) = if start == 0 && is_negative {
            (Token::Negative, 1)
        } else {
            first_token(&typed[start..])
        };
        let end = start + length;
        let span = if has_places {
            whole.part(start..end)
        } else {
            whole
        };
        tokens.push((token, span));
        start = end;
    }
}

/// The token at the start of a text that is not empty, and its length in bytes.
fn first_token(text: &str) -> (Token, usize) {
    if let Some(infix) = Infix::at_start_of(text) {
        return (Token::Infix(infix), infix.sign().len());
    }
    match text.as_bytes()[0] {
        b'(' => (Token::Open, 1),
        b')' => (Token::Close, 1),
        b'"' => {
            let (word, length) = word_until(&text[1..], "()");
            (Token::Literal(Value::word(word)), length + 1)
        }
        b':' => {
            let (name, length) = word_until(&text[1..], OPERATORS);
            (Token::Variable(name), length + 1)
        }
        _ => number_or_name(text),
    }
}

fn number_or_name(text: &str) -> (Token, usize) {
    let (word, length) = word_until(text, OPERATORS);
    if let Some(number) = parse_number(&word) {
        return (Token::Literal(Value::number(number)), length);
    }
    match number_with_signed_exponent(text, length) {
        Some((number, length)) => (Token::Literal(number), length),
        None => (Token::Name(word), length),
    }
}

/// Reads `1e-2`, whose sign would otherwise be an operator. Also returns its length.
fn number_with_signed_exponent(text: &str, sign_offset: usize) -> Option<(Value, usize)> {
    let (before_sign, from_sign) = text.split_at(sign_offset);
    if !before_sign.ends_with(['e', 'E']) {
        return None;
    }
    let after_sign = from_sign.strip_prefix(['+', '-'])?;
    let (_, exponent_length) = word_until(after_sign, OPERATORS);
    let typed = &text[..sign_offset + 1 + exponent_length];
    let number = parse_number(typed)?;

    // UCBLogo leaves `1e+2` as it was spelt. It still counts as a number.
    let value = if typed.contains('+') {
        Value::word(typed)
    } else {
        Value::number(number)
    };
    Some((value, typed.len()))
}

/// The word up to the first of `stops` that is not escaped, and how many bytes it was typed in.
fn word_until(text: &str, stops: &str) -> (String, usize) {
    let mut word = String::new();
    let mut is_within_bars = false;
    let mut characters = text.char_indices();
    while let Some((offset, character)) = characters.next() {
        match character {
            '|' => is_within_bars = !is_within_bars,
            '\\' => {
                if let Some((_, escaped)) = characters.next() {
                    word.push(escaped);
                }
            }
            _ if !is_within_bars && stops.contains(character) => return (word, offset),
            _ => word.push(character),
        }
    }
    (word, text.len())
}
