//! A line as words and numbers, with its case, spacing and separators gone.

use unicode_normalization::char::is_combining_mark;

const DIGITS_IN_A_GROUP: usize = 3;
const MOST_GROUPS: usize = 6;

/// The tokens of one line.
pub type TokenLine = Vec<Token>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// A word in lower case, or a number as it was written, up to any comma.
    pub text: String,
    kind: TokenKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum TokenKind {
    Word,
    Number {
        /// `1,200` may be one number or two cells. Its first token has the text `1`, and `1200`
        /// here.
        with_thousands: String,
    },
}

impl Token {
    pub fn is_number(&self) -> bool {
        self.kind != TokenKind::Word
    }

    /// `words` are divided by spaces.
    pub fn is_one_of(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.text)
    }

    /// Whether it is this number, however its commas are taken.
    pub fn equals(&self, value: u64) -> bool {
        let TokenKind::Number { with_thousands } = &self.kind else {
            return false;
        };
        let value = Ok(value as f64);
        self.text.parse() == value || with_thousands.parse() == value
    }

    /// The token as a message should quote it.
    pub fn quoted(&self) -> &str {
        match &self.kind {
            TokenKind::Number { with_thousands } => with_thousands,
            TokenKind::Word => &self.text,
        }
    }
}

pub fn tokenize(line: &str) -> TokenLine {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(start) = rest.find(|c: char| is_letter(c) || c.is_ascii_digit()) {
        rest = &rest[start..];
        let (token, after) = if leading_digits(rest) > 0 {
            split_number(rest)
        } else {
            split_word(rest)
        };
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Tokens as one string, for looking them up.
pub fn join(tokens: &[Token]) -> String {
    let texts: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    texts.join(" ")
}

/// A text in the form in which it is looked up: `Don't!` becomes `don t`.
pub fn normalized(text: &str) -> String {
    join(&tokenize(text))
}

/// Unicode counts one of the apostrophes as a letter.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && c != 'ʼ'
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The word that the text starts with, and what follows it.
fn split_word(text: &str) -> (Token, &str) {
    let end = text.find(|c: char| !is_letter(c) && !is_combining_mark(c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let token = Token {
        // Greek has two forms of one small letter.
        text: word.to_lowercase().replace('ς', "σ"),
        kind: TokenKind::Word,
    };
    (token, rest)
}

/// The number that the text starts with, such as `32`, `32.0` or `1.20E+03`, and what follows it.
fn split_number(text: &str) -> (Token, &str) {
    let whole = leading_digits(text);
    let fraction = length_of_digits_after(".", &text[whole..]);
    let mut length = whole + fraction;
    if fraction > 0 {
        length += length_of_digits_after("E+", &text[length..]);
    }
    let (written, rest) = text.split_at(length);

    let mut with_thousands = written.to_owned();
    if fraction == 0 && whole <= DIGITS_IN_A_GROUP {
        push_thousands(&mut with_thousands, rest);
    }
    let token = Token {
        text: written.to_owned(),
        kind: TokenKind::Number { with_thousands },
    };
    (token, rest)
}

/// The length of the prefix with its digits, or 0 if the text does not start with both.
fn length_of_digits_after(prefix: &str, text: &str) -> usize {
    match text.strip_prefix(prefix).map(leading_digits) {
        None | Some(0) => 0,
        Some(digits) => prefix.len() + digits,
    }
}

/// Adds the digits of each group, such as `,200`, that `rest` starts with.
fn push_thousands(number: &mut String, mut rest: &str) {
    for _ in 0..MOST_GROUPS {
        let Some(after_comma) = rest.strip_prefix(',') else {
            return;
        };
        if leading_digits(after_comma) != DIGITS_IN_A_GROUP {
            return;
        }
        let (group, after_group) = after_comma.split_at(DIGITS_IN_A_GROUP);
        number.push_str(group);
        rest = after_group;
    }
}
