//! Python and JSON literals, which is how a pupil's program saves a dictionary: `{'Moe': [50, 90]}`.

use crate::base::error::{Error, Result};
use crate::base::limits;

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
    let mut parser = Parser { rest: text, line };
    parser.peek();
    if let Some((name, rest)) = parser.rest.split_once('=')
        && name
            .trim_end_matches(' ')
            .chars()
            .all(|c| c.is_alphanumeric() || c == '_')
    {
        parser.rest = rest;
    }
    let literal = parser
        .literal(0)
        .map_err(|error| error.at_line(parser.line))?;
    match parser.peek() {
        None => Ok(literal),
        Some(extra) => {
            Err(Error::new(format!("\"{extra}\" follows the closing bracket")).at_line(parser.line))
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl Parser<'_> {
    fn bump(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        self.line += usize::from(next == '\n');
        Some(next)
    }

    /// The next character that is not space or comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            match self.rest.chars().next()? {
                '#' => self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..],
                space if space.is_whitespace() => _ = self.bump(),
                other => return Some(other),
            }
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.bump().is_some()
    }

    fn expect(&mut self, wanted: char) -> Result<()> {
        if self.eat(wanted) {
            Ok(())
        } else {
            Err(Error::new(format!("a \"{wanted}\" is missing")))
        }
    }

    fn literal(&mut self, depth: usize) -> Result<Literal> {
        limits::BRACKET_DEPTH.check(depth)?;
        let (first, line) = (self.peek(), self.line);
        let value = match first {
            Some('[') => Value::List(self.items(']', |parser| parser.literal(depth + 1))?),
            Some('(') => Value::List(self.items(')', |parser| parser.literal(depth + 1))?),
            Some('{') => Value::Map(self.items('}', |parser| {
                let key = parser.literal(depth + 1)?;
                parser.expect(':')?;
                Ok((key, parser.literal(depth + 1)?))
            })?),
            Some('\'') => Value::Text(self.text(&['\''])?),
            Some('"') => Value::Text(self.text(&['"'])?),
            Some('‘') => Value::Text(self.text(&['’'])?),
            Some('“' | '„') => Value::Text(self.text(&['”', '“'])?),
            _ => {
                let (word, rest) = self.rest.split_at(
                    self.rest
                        .find([',', ':', ']', ')', '}', '\n'])
                        .unwrap_or(self.rest.len()),
                );
                if word.is_empty() {
                    return Err(Error::new("a value or a closing bracket is missing"));
                }
                self.rest = rest;
                Value::Bare(word.trim_end().to_owned())
            }
        };
        Ok(Literal { line, value })
    }

    fn items<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.bump();
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            limits::ROWS.check(items.len())?;
            if !self.eat(',') {
                return self.expect(close).map(|()| items);
            }
        }
        Ok(items)
    }

    fn text(&mut self, closers: &[char]) -> Result<String> {
        let line = self.line;
        let unclosed = || Error::new("a quotation is never closed").at_line(line);
        self.bump();
        // In UTF-16, since JSON writes a character beyond it as two escapes.
        let mut units = Vec::new();
        loop {
            let code = match self.bump().filter(|&c| c != '\n').ok_or_else(unclosed)? {
                c if closers.contains(&c) => {
                    return Ok(crate::base::names::tidy(&String::from_utf16_lossy(&units)));
                }
                '\\' => match self.bump().ok_or_else(unclosed)? {
                    'n' | 'r' | 't' => ' '.into(),
                    'x' => self.hex(2)?,
                    'u' => self.hex(4)?,
                    'U' => self.hex(8)?,
                    other => other.into(),
                },
                other => other.into(),
            };
            match char::from_u32(code) {
                Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                None => units.push(u16::try_from(code).unwrap_or(0xfffd)),
            }
        }
    }

    fn hex(&mut self, length: usize) -> Result<u32> {
        let code = self
            .rest
            .get(..length)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let code =
            code.ok_or_else(|| Error::new("a backslash is not followed by a character's code"))?;
        self.rest = &self.rest[length..];
        Ok(code)
    }
}
