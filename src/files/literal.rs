//! Python and JSON literals, which is how a pupil's program saves a dictionary: `{'Moe': [50,
//! 90]}`.
//!
//! They are read by hand because JSON's readers lack `None` and tuples.

use crate::base::error::{Error, Result};
use crate::base::{limits, names};

/// What ends a value that has no quotes or brackets of its own.
const AFTER_BARE_VALUE: [char; 6] = [',', ':', ']', ')', '}', '\n'];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Literal {
    pub line: usize,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// A number, `None`, `null` or the like, as written.
    Bare(String),
    List(Vec<Literal>),
    Map(Vec<(Literal, Literal)>),
}

/// Reads one literal that starts on `line`. A leading `name =` is passed over.
pub fn parse(text: &str, line: usize) -> Result<Literal> {
    let mut parser = LiteralParser { rest: text, line };
    parser.whole().map_err(|error| error.at_line(parser.line))
}

struct LiteralParser<'a> {
    rest: &'a str,
    /// The line on which `rest` starts.
    line: usize,
}

impl LiteralParser<'_> {
    fn whole(&mut self) -> Result<Literal> {
        self.skip_variable_name();
        let literal = self.literal(0)?;
        if let Some(extra) = self.peek() {
            let cause = format!("\"{extra}\" follows the closing bracket");
            return Err(Error::new(cause));
        }
        Ok(literal)
    }

    fn skip_variable_name(&mut self) {
        self.skip_blanks();
        let Some((name, after)) = self.rest.split_once('=') else {
            return;
        };
        let name = name.trim_end_matches(' ');
        if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            self.rest = after;
        }
    }

    /// `depth` counts the brackets around it.
    fn literal(&mut self, depth: usize) -> Result<Literal> {
        limits::BRACKET_DEPTH.check(depth)?;
        let first = self.peek();
        let line = self.line;
        let value = match first {
            Some('[') => Value::List(self.items(']', |parser| parser.literal(depth + 1))?),
            Some('(') => Value::List(self.items(')', |parser| parser.literal(depth + 1))?),
            Some('{') => Value::Map(self.items('}', |parser| parser.pair(depth + 1))?),
            Some('\'') => Value::Text(self.text(&['\''])?),
            Some('"') => Value::Text(self.text(&['"'])?),
            // A word processor curls the quotes.
            Some('‘') => Value::Text(self.text(&['’'])?),
            Some('“' | '„') => Value::Text(self.text(&['”', '“'])?),
            _ => Value::Bare(self.bare()?),
        };
        Ok(Literal { line, value })
    }

    /// `key: value`
    fn pair(&mut self, depth: usize) -> Result<(Literal, Literal)> {
        let key = self.literal(depth)?;
        self.expect(':')?;
        let value = self.literal(depth)?;
        Ok((key, value))
    }

    /// Reads from an opening bracket to `closer`. A comma may follow the last item.
    fn items<T>(
        &mut self,
        closer: char,
        mut read_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.next_char();
        let mut items = Vec::new();
        while !self.skip_if(closer) {
            items.push(read_item(self)?);
            limits::ROWS.check(items.len())?;
            if !self.skip_if(',') {
                self.expect(closer)?;
                break;
            }
        }
        Ok(items)
    }

    fn bare(&mut self) -> Result<String> {
        let length = self.rest.find(AFTER_BARE_VALUE).unwrap_or(self.rest.len());
        if length == 0 {
            return Err(Error::new("a value or a closing bracket is missing"));
        }
        let (word, after) = self.rest.split_at(length);
        self.rest = after;
        Ok(word.trim_end().to_owned())
    }

    /// Reads from an opening quote to any of `closers`.
    fn text(&mut self, closers: &[char]) -> Result<String> {
        let first_line = self.line;
        self.next_char();
        // In UTF-16, since JSON writes an emoji as two escapes that mean nothing apart.
        let mut units = Vec::new();
        loop {
            let code = match self.next_char() {
                None | Some('\n') => return Err(unclosed(first_line)),
                Some(closer) if closers.contains(&closer) => break,
                Some('\\') => {
                    let letter = self.next_char().ok_or_else(|| unclosed(first_line))?;
                    self.escaped_code(letter)?
                }
                Some(plain) => u32::from(plain),
            };
            push_utf16(&mut units, code);
        }
        Ok(names::tidy(&String::from_utf16_lossy(&units)))
    }

    /// The code of the character that is meant by a backslash, `letter` and any digits after it.
    fn escaped_code(&mut self, letter: char) -> Result<u32> {
        match letter {
            'n' | 'r' | 't' => Ok(u32::from(' ')),
            'x' => self.hex_digits(2),
            'u' => self.hex_digits(4),
            'U' => self.hex_digits(8),
            itself => Ok(u32::from(itself)),
        }
    }

    fn hex_digits(&mut self, count: usize) -> Result<u32> {
        if let Some((digits, after)) = self.rest.split_at_checked(count)
            && let Ok(code) = u32::from_str_radix(digits, 16)
        {
            self.rest = after;
            return Ok(code);
        }
        let cause = "a backslash is not followed by a character's code";
        Err(Error::new(cause))
    }

    fn expect(&mut self, wanted: char) -> Result<()> {
        if !self.skip_if(wanted) {
            return Err(Error::new(format!("a \"{wanted}\" is missing")));
        }
        Ok(())
    }

    /// Passes over `wanted` if it comes next, and says whether it did.
    fn skip_if(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        if is_next {
            self.next_char();
        }
        is_next
    }

    /// The next character that is not space or comment.
    fn peek(&mut self) -> Option<char> {
        self.skip_blanks();
        self.rest.chars().next()
    }

    fn skip_blanks(&mut self) {
        loop {
            if self.rest.starts_with('#') {
                let comment_length = self.rest.find('\n').unwrap_or(self.rest.len());
                self.rest = &self.rest[comment_length..];
            } else if self.rest.starts_with(char::is_whitespace) {
                self.next_char();
            } else {
                return;
            }
        }
    }

    fn next_char(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        if next == '\n' {
            self.line += 1;
        }
        Some(next)
    }
}

fn push_utf16(units: &mut Vec<u16>, code: u32) {
    if let Ok(unit) = u16::try_from(code) {
        units.push(unit);
    } else {
        let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
}

fn unclosed(line: usize) -> Error {
    Error::new("a quotation is never closed").at_line(line)
}
