//! The second splitting of a list, on operators and parentheses, when it is run.

use super::code::Infix;
use super::source::Span;
use super::value::{List, Value, parse_number};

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

const OPERATORS: &str = "+-*/=<>()";

pub fn tokens(list: &List) -> Vec<(Token, Span)> {
    let mut tokens = Vec::with_capacity(list.len());
    for link in list.links() {
        let Value::Word(word) = &link.item else {
            tokens.push((Token::Literal(link.item.clone()), link.span));
            continue;
        };
        let typed = word.escaped.as_deref().unwrap_or(&word.text);
        let mut at = 0;
        while at < typed.len() {
            let (token, length) = first_token(&typed[at..], at == 0);
            // A word that was built, or continued over a line end, has no place for each of its parts.
            let span = if link.span.len() == typed.len() {
                link.span.part(at..at + length)
            } else {
                link.span
            };
            tokens.push((token, span));
            at += length;
        }
    }
    tokens
}

fn first_token(text: &str, after_space: bool) -> (Token, usize) {
    if after_space && text.len() > 1 && text.starts_with('-') {
        return (Token::Negative, 1);
    }
    if let Some(infix) = Infix::ALL
        .into_iter()
        .find(|infix| text.starts_with(infix.sign()))
    {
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
        _ => {
            let (word, length) = word_until(text, OPERATORS);
            if let Some(number) = parse_number(&word) {
                return (Token::Literal(Value::number(number)), length);
            }
            signed_exponent(text, length).unwrap_or((Token::Name(word), length))
        }
    }
}

/// Reads `1e-2`, whose first `length` bytes stop at the sign.
fn signed_exponent(text: &str, length: usize) -> Option<(Token, usize)> {
    let digits = text[length..]
        .strip_prefix(['+', '-'])
        .filter(|_| text[..length].ends_with(['e', 'E']))?;
    let whole = &text[..length + 1 + word_until(digits, OPERATORS).1];
    let number = parse_number(whole)?;
    // UCBLogo leaves `1e+2` as it was spelt. It still counts as a number.
    Some((
        Token::Literal(if whole.contains('+') {
            Value::word(whole)
        } else {
            Value::number(number)
        }),
        whole.len(),
    ))
}

/// The word up to the first of `stops` that is not escaped, and how many bytes it was typed in.
fn word_until(text: &str, stops: &str) -> (String, usize) {
    let (mut word, mut barred) = (String::new(), false);
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '|' => barred = !barred,
            '\\' => word.extend(characters.next().map(|(_, escaped)| escaped)),
            _ if !barred && stops.contains(character) => return (word, at),
            _ => word.push(character),
        }
    }
    (word, text.len())
}
