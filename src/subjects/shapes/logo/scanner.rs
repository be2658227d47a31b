//! Characters to lines of words, lists and arrays.

use super::reader::{DEEPEST, Remedy, Unread, is_word, too_deep, wrong};
use super::source::Span;
use super::value::{List, Value, Word};
use crate::base::error::Error;

pub type Item = (Value, Span);
type Items = Vec<Item>;

/// The text's lines of instructions, none of them empty.
pub fn lines(text: &str, whole: Span) -> Result<Vec<Items>, Unread> {
    let mut scanner = Scanner { text, whole, at: 0 };
    if text.starts_with("#!") {
        scanner.skip_to_line_end();
    }
    let mut lines = Vec::<Items>::new();
    while scanner.at < text.len() {
        let line = scanner.line()?;
        match (lines.last_mut(), line.first()) {
            (_, None) => {}
            // Nothing starts with a list, so this one is an input to the line before.
            (Some(last), Some((Value::List(_), _))) => last.extend(line),
            _ => lines.push(line),
        }
    }
    Ok(lines)
}

struct Scanner<'a> {
    text: &'a str,
    whole: Span,
    at: usize,
}

impl Scanner<'_> {
    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn skip_to_line_end(&mut self) {
        self.at += self.text[self.at..]
            .find('\n')
            .unwrap_or(self.text.len() - self.at);
    }

    /// Steps over a `~` and its line end, if they come next.
    fn skip_continuation(&mut self) -> bool {
        let after = self.text[self.at..]
            .strip_prefix('~')
            .map(|after| after.trim_start_matches([' ', '\t']));
        let after = after.and_then(|after| {
            after
                .strip_prefix('\n')
                .or(after.is_empty().then_some(after))
        });
        after
            .inspect(|after| self.at = self.text.len() - after.len())
            .is_some()
    }

    /// The items up to a line end at which nothing is open.
    fn line(&mut self) -> Result<Items, Unread> {
        let mut items = Items::new();
        let mut brackets: Vec<(char, usize, Items)> = Vec::new();
        let mut parentheses: Vec<usize> = Vec::new();
        let mut line_start = self.at;
        while let Some(next) = self.peek() {
            let start = self.at;
            match next {
                '~' if self.skip_continuation() => {}
                ';' => {
                    self.skip_to_line_end();
                    if self.text[start..self.at].trim_end().ends_with('~') {
                        self.at = self.text.len().min(self.at + 1);
                    }
                }
                '\n' => {
                    self.at += 1;
                    line_start = self.at;
                    if brackets.is_empty() && parentheses.is_empty() {
                        return Ok(items);
                    }
                }
                '[' | '{' if brackets.len() == DEEPEST => {
                    return Err(wrong(too_deep().cause(), self.span(start, 1)));
                }
                '[' | '{' => {
                    self.at += 1;
                    brackets.push((next, start, std::mem::take(&mut items)));
                }
                ']' | '}' => {
                    self.at += 1;
                    let opener = if next == ']' { '[' } else { '{' };
                    let open = brackets.pop_if(|(found, ..)| *found == opener);
                    let unopened = || {
                        wrong(
                            format!("this {next} has no {opener} before it"),
                            self.span(start, 1),
                        )
                    };
                    let (_, start, outer) = open.ok_or_else(unopened)?;
                    let inner = std::mem::replace(&mut items, outer);
                    let value = if next == ']' {
                        Value::List(List::typed(inner))
                    } else {
                        self.array(inner)
                    };
                    items.push((value, self.whole.part(start..self.at)));
                }
                space if space.is_whitespace() => self.at += space.len_utf8(),
                _ => {
                    let word = self.word(brackets.is_empty().then_some(&mut parentheses))?;
                    // An `end` alone on its line closes the procedure, whatever was left open.
                    let alone = || {
                        self.text[line_start..]
                            .lines()
                            .next()
                            .is_some_and(|line| line.trim().len() == 3)
                    };
                    if let Some(unclosed) = self
                        .unclosed(&brackets, &parentheses)
                        .filter(|_| is_word(&word, "end"))
                        && start - line_start < 80
                        && alone()
                    {
                        return Err(never_closed(unclosed, Remedy::Correction));
                    }
                    items.push((word, self.whole.part(start..self.at)));
                }
            }
        }
        self.unclosed(&brackets, &parentheses)
            .map_or(Ok(items), |unclosed| {
                Err(never_closed(unclosed, Remedy::MoreLines))
            })
    }

    fn span(&self, start: usize, length: usize) -> Span {
        self.whole.part(start..start + length)
    }

    fn unclosed(
        &self,
        brackets: &[(char, usize, Items)],
        parentheses: &[usize],
    ) -> Option<(char, Span)> {
        let bracket = brackets.last().map(|&(opener, start, _)| (opener, start));
        bracket
            .or(parentheses.last().map(|&start| ('(', start)))
            .map(|(opener, start)| (opener, self.span(start, 1)))
    }

    /// Makes an array, with the origin that may follow it as `@0`.
    fn array(&mut self, items: Items) -> Value {
        let origin = self.text[self.at..].strip_prefix('@').and_then(|after| {
            let length = after
                .find(|c: char| !c.is_ascii_digit() && c != '-')
                .unwrap_or(after.len());
            after[..length]
                .parse::<i32>()
                .ok()
                .inspect(|_| self.at += length + 1)
        });
        Value::array(
            items.into_iter().map(|(item, _)| item).collect(),
            origin.unwrap_or(1).into(),
        )
    }

    /// Reads a word, and notes which parentheses it leaves open.
    fn word(&mut self, mut parentheses: Option<&mut Vec<usize>>) -> Result<Value, Unread> {
        let (mut text, mut typed) = (String::new(), String::new());
        let mut bar = None;
        while let Some(next) = self.peek() {
            if bar.is_none() && self.skip_continuation() {
                continue;
            }
            if bar.is_none() && (next.is_whitespace() || "[]{};".contains(next)) {
                break;
            }
            match (next, &mut parentheses) {
                ('|', _) => bar = bar.xor(Some(self.at)),
                ('\\', _) => {}
                ('(', Some(open)) if bar.is_none() => open.push(self.at),
                (')', Some(open)) if bar.is_none() => drop(open.pop()),
                _ => {}
            }
            self.at += next.len_utf8();
            // A word processor curls quotes and lengthens minus signs.
            let next = match next {
                '“' | '”' if text.is_empty() => '"',
                '−' | '–' if bar.is_none() && !text.starts_with('"') => '-',
                other => other,
            };
            typed.push(next);
            if let Some(escaped) = self.peek().filter(|_| next == '\\') {
                self.at += escaped.len_utf8();
                typed.push(escaped);
                text.push(escaped);
            } else if next != '|' {
                text.push(next);
            }
        }
        if let Some(start) = bar {
            return Err(never_closed(('|', self.span(start, 1)), Remedy::Correction));
        }
        let escaped = (typed != text).then(|| typed.into());
        Ok(Value::Word(Word::new(text.into(), escaped)))
    }
}

fn never_closed((opener, span): (char, Span), remedy: Remedy) -> Unread {
    Unread {
        error: Error::new(format!("this {opener} is never closed")),
        span,
        remedy,
    }
}
