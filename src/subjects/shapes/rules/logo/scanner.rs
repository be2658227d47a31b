//! Characters to lines of words, lists and arrays.

use std::mem::{replace, take};

use super::fault::{DEEPEST_NESTING, Remedy, SyntaxError, too_deep};
use super::list::{List, Spanned};
use super::source::Span;
use super::value::{Value, Word};

/// An `end` that starts this far along is not taken to be alone on its line. That bounds the cost
/// of looking, on a long line with many of them.
const FARTHEST_LONE_END: usize = 80;

/// The text's lines of instructions, none of them empty. `whole` is the text's span.
pub fn lines(text: &str, whole: Span) -> Result<Vec<Vec<Spanned>>, SyntaxError> {
    let mut scanner = Scanner {
        text,
        whole,
        offset: 0,
    };
    if text.starts_with("#!") {
        scanner.skip_to_line_end();
    }

    let mut lines: Vec<Vec<Spanned>> = Vec::new();
    while scanner.offset < text.len() {
        let line = scanner.line()?;
        let Some(first) = line.first() else {
            continue;
        };
        // No instruction starts with a list, so such a line is an input to the one before.
        match lines.last_mut() {
            Some(previous) if first.value.is_list() => previous.extend(line),
            _ => lines.push(line),
        }
    }
    Ok(lines)
}

/// A line that is being read.
#[derive(Default)]
struct PartialLine {
    /// Those of the innermost open bracket, or else of the line itself.
    items: Vec<Spanned>,
    brackets: Vec<OpenBracket>,
    /// The offset of each open parenthesis. Those inside brackets are only data, and don't count.
    parentheses: Vec<usize>,
}

struct OpenBracket {
    opener: Opener,
    outer_items: Vec<Spanned>,
}

/// A character that needs closing, and its offset.
#[derive(Clone, Copy)]
struct Opener {
    character: char,
    offset: usize,
}

impl PartialLine {
    fn innermost_opener(&self) -> Option<Opener> {
        if let Some(bracket) = self.brackets.last() {
            return Some(bracket.opener);
        }
        Some(Opener {
            character: '(',
            offset: *self.parentheses.last()?,
        })
    }

    fn track_parentheses(&mut self, character: char, offset: usize) {
        if !self.brackets.is_empty() {
            return;
        }
        if character == '(' {
            self.parentheses.push(offset);
        } else if character == ')' {
            self.parentheses.pop();
        }
    }
}

struct Scanner<'a> {
    text: &'a str,
    whole: Span,
    offset: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn span_of_mark(&self, offset: usize) -> Span {
        self.whole.part(offset..offset + 1)
    }

    fn span_since(&self, start: usize) -> Span {
        self.whole.part(start..self.offset)
    }

    fn skip_to_line_end(&mut self) {
        let rest = self.rest();
        self.offset += rest.find('\n').unwrap_or(rest.len());
    }

    /// Steps over a `~` and its line end, if they come next.
    fn skip_continuation(&mut self) -> bool {
        let Some(after) = self.rest().strip_prefix('~') else {
            return false;
        };
        let after = after.trim_start_matches([' ', '\t']);
        let next_line = match after.strip_prefix('\n') {
            Some(next_line) => next_line,
            None if after.is_empty() => after,
            None => return false,
        };
        self.offset = self.text.len() - next_line.len();
        true
    }

    /// A `~` at the end of a comment continues the line too.
    fn skip_comment(&mut self) {
        let start = self.offset;
        self.skip_to_line_end();
        if self.text[start..self.offset].trim_end().ends_with('~') {
            self.offset = self.text.len().min(self.offset + 1);
        }
    }

    /// The items up to a line end at which nothing is open.
    fn line(&mut self) -> Result<Vec<Spanned>, SyntaxError> {
        let mut line = PartialLine::default();
        let mut line_start = self.offset;
        while let Some(character) = self.peek() {
            if self.skip_continuation() {
                continue;
            }
            match character {
                ';' => self.skip_comment(),
                '\n' => {
                    self.offset += 1;
                    line_start = self.offset;
                    if line.innermost_opener().is_none() {
                        return Ok(line.items);
                    }
                }
                '[' | '{' => self.open_bracket(character, &mut line)?,
                ']' | '}' => self.close_bracket(character, &mut line)?,
                space if space.is_whitespace() => self.offset += space.len_utf8(),
                _ => self.add_word(&mut line, line_start)?,
            }
        }
        match line.innermost_opener() {
            Some(opener) => Err(self.never_closed(opener, Remedy::MoreLines)),
            None => Ok(line.items),
        }
    }

    fn open_bracket(&mut self, character: char, line: &mut PartialLine) -> Result<(), SyntaxError> {
        let offset = self.offset;
        if line.brackets.len() == DEEPEST_NESTING {
            return Err(SyntaxError::of(too_deep(), self.span_of_mark(offset)));
        }
        line.brackets.push(OpenBracket {
            opener: Opener { character, offset },
            outer_items: take(&mut line.items),
        });
        self.offset += 1;
        Ok(())
    }

    fn close_bracket(&mut self, closer: char, line: &mut PartialLine) -> Result<(), SyntaxError> {
        let opener = if closer == ']' { '[' } else { '{' };
        let Some(bracket) = line.brackets.pop_if(|open| open.opener.character == opener) else {
            let cause = format!("this {closer} has no {opener} before it");
            return Err(SyntaxError::new(cause, self.span_of_mark(self.offset)));
        };
        self.offset += 1;

        let inner = replace(&mut line.items, bracket.outer_items);
        let value = if closer == ']' {
            Value::List(List::of_spanned(inner))
        } else {
            let items = inner.into_iter().map(|item| item.value).collect();
            Value::array(items, self.array_origin().unwrap_or(1))
        };
        let span = self.span_since(bracket.opener.offset);
        line.items.push(Spanned { value, span });
        Ok(())
    }

    /// Reads the `@0` that may follow an array.
    fn array_origin(&mut self) -> Option<i64> {
        let after = self.rest().strip_prefix('@')?;
        let length = after
            .find(|c: char| !c.is_ascii_digit() && c != '-')
            .unwrap_or(after.len());
        let origin: i32 = after[..length].parse().ok()?;
        self.offset += 1 + length;
        Some(origin.into())
    }

    fn add_word(&mut self, line: &mut PartialLine, line_start: usize) -> Result<(), SyntaxError> {
        let start = self.offset;
        let value = self.word(line)?;

        // An `end` alone on its line closes the procedure, so what is open will never be closed.
        if let Some(opener) = line.innermost_opener()
            && value.is_word("end")
            && self.is_lone_end(line_start, start)
        {
            return Err(self.never_closed(opener, Remedy::Correction));
        }
        let span = self.span_since(start);
        line.items.push(Spanned { value, span });
        Ok(())
    }

    fn is_lone_end(&self, line_start: usize, word_start: usize) -> bool {
        if word_start - line_start >= FARTHEST_LONE_END {
            return false;
        }
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        line.trim().len() == "end".len()
    }

    /// Bars, as in `|a b|`, and a backslash take the special meaning from characters.
    fn word(&mut self, line: &mut PartialLine) -> Result<Value, SyntaxError> {
        let mut text = String::new();
        let mut typed = String::new();
        let mut open_bar: Option<usize> = None;
        while let Some(mut character) = self.peek() {
            if open_bar.is_none() {
                if self.skip_continuation() {
                    continue;
                }
                if character.is_whitespace() || "[]{};".contains(character) {
                    break;
                }
                line.track_parentheses(character, self.offset);
            }
            if character == '|' {
                open_bar = match open_bar {
                    Some(_) => None,
                    None => Some(self.offset),
                };
            }
            self.offset += character.len_utf8();

            // A word processor curls quotes and lengthens minus signs.
            match character {
                '“' | '”' if text.is_empty() => character = '"',
                '−' | '–' if open_bar.is_none() && !text.starts_with('"') => character = '-',
                _ => {}
            }

            typed.push(character);
            if character == '\\'
                && let Some(escaped) = self.peek()
            {
                self.offset += escaped.len_utf8();
                typed.push(escaped);
                text.push(escaped);
            } else if character != '|' {
                text.push(character);
            }
        }

        if let Some(offset) = open_bar {
            let character = '|';
            return Err(self.never_closed(Opener { character, offset }, Remedy::Correction));
        }
        let escaped = if typed == text {
            None
        } else {
            Some(typed.into())
        };
        Ok(Value::Word(Word::new(text.into(), escaped)))
    }

    fn never_closed(&self, opener: Opener, remedy: Remedy) -> SyntaxError {
        let cause = format!("this {} is never closed", opener.character);
        SyntaxError {
            remedy,
            ..SyntaxError::new(cause, self.span_of_mark(opener.offset))
        }
    }
}
