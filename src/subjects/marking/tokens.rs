//! A line as words and numbers, with its case, spacing and separators gone.

use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// A word in lower case, or a number as it was written.
    pub text: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// With the digits that it would have if the commas after it divide thousands and not cells.
    Number(String),
}

impl Token {
    pub fn is_number(&self) -> bool {
        self.kind != Kind::Word
    }

    pub fn is_one_of(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.text)
    }

    pub fn equals(&self, value: u64) -> bool {
        let is_it = |text: &str| {
            text.parse::<f64>()
                .is_ok_and(|number| number == value as f64)
        };
        matches!(&self.kind, Kind::Number(grouped) if is_it(&self.text) || is_it(grouped))
    }

    /// The number as a person would quote it.
    pub fn quoted(&self) -> &str {
        match &self.kind {
            Kind::Number(grouped) => grouped,
            Kind::Word => &self.text,
        }
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number(text: &str) -> Token {
    const MOST_GROUPS: usize = 6;
    let whole = digits(text);
    let decimals = text[whole..]
        .strip_prefix('.')
        .map(digits)
        .filter(|&count| count > 0);
    let length = whole + decimals.map_or(0, |count| count + 1);
    let exponent = text[length..]
        .strip_prefix("E+")
        .map(digits)
        .filter(|&count| count > 0 && decimals.is_some());
    let written = &text[..length + exponent.map_or(0, |count| count + 2)];
    let (mut grouped, mut rest) = (written.to_owned(), &text[written.len()..]);
    for _ in 0..if whole <= 3 && decimals.is_none() {
        MOST_GROUPS
    } else {
        0
    } {
        let Some(after) = rest.strip_prefix(',').filter(|after| digits(after) == 3) else {
            break;
        };
        grouped.push_str(&after[..3]);
        rest = &after[3..];
    }
    Token {
        text: written.to_owned(),
        kind: Kind::Number(grouped),
    }
}

pub fn of(line: &str) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    let is_letter = |c: char| c.is_alphabetic() && c != 'ʼ';
    while let Some(start) = rest.find(|c: char| is_letter(c) || c.is_ascii_digit()) {
        rest = &rest[start..];
        let length = if digits(rest) > 0 {
            let token = number(rest);
            let length = token.text.len();
            tokens.push(token);
            length
        } else {
            let length = rest
                .find(|c: char| !is_letter(c) && !is_combining_mark(c))
                .unwrap_or(rest.len());
            tokens.push(Token {
                text: rest[..length].to_lowercase().replace('ς', "σ"),
                kind: Kind::Word,
            });
            length
        };
        rest = &rest[length..];
    }
    tokens
}

/// Tokens as one string, for looking them up.
pub fn joined(tokens: &[Token]) -> String {
    tokens
        .iter()
        .map(|token| token.text.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}
