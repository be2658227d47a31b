//! Loosely spelt commands as Logo. Whatever is not one of them passes through as it is, so Logo may
//! be mixed in.

use std::collections::VecDeque;
use std::mem::take;

use super::block::{Assumption, BadLine, Block, LogoLine, Translation, TypedLine};
use super::moves::{is_a_move, starts_with_command};
use super::numbers::in_logos_spelling;
use super::pieces::{before, front, pieces};
use super::python;
use super::words::{
    Takes, TurtleCommand, is_command, is_end, is_filler, is_number, leading_command,
};
use crate::base::decimal::Mark;
use crate::base::error::{Error, Result};
use crate::subjects::shapes::rules::logo;

const DEEPEST_INDENT: usize = 20;
const LONGEST_EXCERPT: usize = 72;

pub fn translate(block: &Block, decimal_mark: Mark) -> Result<Translation, BadLine> {
    let mut translator = Translator {
        decimal_mark,
        ..Translator::default()
    };
    for (index, line) in block.lines.iter().enumerate() {
        let next = block.lines.get(index + 1);
        if let Err(error) = translator.add_line(line, next) {
            return Err(BadLine {
                line: line.number,
                error,
            });
        }
    }
    if let Some(unended) = translator.open_loops.last() {
        let error = Error::new("this repeat has no end").hint("put what it repeats in [ ]");
        return Err(BadLine {
            line: unended.line,
            error,
        });
    }
    Ok(translator.done)
}

#[derive(Default)]
struct Translator {
    decimal_mark: Mark,
    done: Translation,
    open_loops: Vec<OpenLoop>,
    /// The pieces of the present line that are still to be read.
    unread: VecDeque<String>,
    /// The Logo for those that have been.
    words: Vec<String>,
}

/// A `repeat` that was typed with no brackets.
struct OpenLoop {
    line: usize,
    closer: Closer,
}

/// What closes a loop, if no `end` does first.
#[derive(Clone, Copy)]
enum Closer {
    LineEnd,
    /// A line indented no further than this.
    Outdent(usize),
    OnlyEnd,
}

impl OpenLoop {
    fn closes_before(&self, next: Option<&TypedLine>) -> bool {
        match (self.closer, next) {
            (Closer::OnlyEnd, _) => false,
            (Closer::LineEnd, _) | (Closer::Outdent(_), None) => true,
            (Closer::Outdent(indent), Some(next)) => {
                // An `end` in line with the `repeat` will close the loop itself.
                let is_its_end = next.indent == indent && is_end(&next.text);
                next.indent <= indent && !is_its_end
            }
        }
    }
}

impl Translator {
    fn add_line(&mut self, line: &TypedLine, next: Option<&TypedLine>) -> Result<()> {
        let depth = self.open_loops.len();
        self.unread = pieces(&self.simplified(&line.text)).into();
        while !self.unread.is_empty() {
            if let Some(command) = self.take_command() {
                self.add_command(command, line)?;
                if command.takes == Takes::Count {
                    self.open_loop(line, next);
                }
            } else if let Some(piece) = self.unread.pop_front() {
                self.add_other(piece)?;
            }
        }
        while self
            .open_loops
            .last()
            .is_some_and(|open| open.closes_before(next))
        {
            self.close_loop();
        }
        self.finish_line(line.number, depth);
        Ok(())
    }

    /// A line with no remark, and with any loop spelt as `repeat` and `end`.
    fn simplified(&self, text: &str) -> String {
        let text = without_remark(text).trim();
        let mut text = multiplication_as_repeat(text).unwrap_or_else(|| text.into());
        // A list round all of a shape's commands is only punctuation.
        if self.done.lines.is_empty()
            && let Some(after_bracket) = text.strip_prefix('[')
            && let Some(listed) = after_bracket.strip_suffix(']')
        {
            text = listed.replace(['\'', '"'], "");
        }
        if is_end(&text) {
            return "end".into();
        }
        python::loop_as_repeat(&text).unwrap_or(text)
    }

    fn finish_line(&mut self, number: usize, depth: usize) {
        let text = take(&mut self.words)
            .join(" ")
            .replace("[ ", "[")
            .replace(" ]", "]");
        if text.is_empty() {
            return;
        }
        if text.chars().all(|c| c == ']')
            && let Some(last) = self.done.lines.last_mut()
        {
            last.text += &text;
            return;
        }
        let text = "  ".repeat(depth.min(DEEPEST_INDENT)) + &text;
        self.done.lines.push(LogoLine { number, text });
    }

    fn take_command(&mut self) -> Option<TurtleCommand> {
        let next_two: Vec<String> = self.unread.iter().take(2).cloned().collect();
        let (command, length) = leading_command(&next_two)?;
        self.unread.drain(..length);
        Some(command)
    }

    /// Reads past the `by` of `forward by 10`.
    fn take_amount(&mut self) -> Option<String> {
        self.skip_if(|piece| ["by", "=", ":"].contains(&piece));
        if self.next_is(|piece| piece == "]" || is_command(piece)) {
            return None;
        }
        self.unread.pop_front()
    }

    fn next_is(&self, test: fn(&str) -> bool) -> bool {
        self.unread.front().is_some_and(|piece| test(piece))
    }

    fn skip_if(&mut self, test: fn(&str) -> bool) {
        if self.next_is(test) {
            self.unread.pop_front();
        }
    }

    fn add_command(&mut self, command: TurtleCommand, line: &TypedLine) -> Result<()> {
        self.words.push(command.word.into());
        if command.takes == Takes::Nothing {
            return Ok(());
        }
        let input = match self.take_amount() {
            Some(amount) => logo_input(command, amount, self.decimal_mark)?,
            None if command.takes == Takes::Angle => {
                self.done.assumption.get_or_insert(Assumption {
                    line: line.number,
                    note: "a turn with no angle was read as 90 degrees",
                });
                "90".into()
            }
            None => {
                let excerpt: String = line.text.chars().take(LONGEST_EXCERPT).collect();
                let error = Error::new(format!("{} needs a number after it", command.word));
                return Err(error.with_excerpt(excerpt));
            }
        };
        self.words.push(input);
        Ok(())
    }

    /// After a `repeat` and its count, supplies the opening bracket unless one was typed.
    fn open_loop(&mut self, line: &TypedLine, next: Option<&TypedLine>) {
        self.skip_if(|piece| is_filler(piece) || piece == ":");
        self.turn_parentheses_into_brackets();
        if self.has_a_bracket_ahead(next) {
            return;
        }
        let closer = if !self.unread.is_empty() {
            Closer::LineEnd
        } else if next.is_some_and(|next| next.indent > line.indent) {
            Closer::Outdent(line.indent)
        } else {
            Closer::OnlyEnd
        };
        self.open_loops.push(OpenLoop {
            line: line.number,
            closer,
        });
        self.words.push("[".into());
    }

    /// For `repeat 4 (fd 10, rt 90)`.
    fn turn_parentheses_into_brackets(&mut self) {
        let Some(body) = self
            .unread
            .front()
            .and_then(|piece| parenthesised_commands(piece))
        else {
            return;
        };
        let bracketed = pieces(&format!("[{body}]"));
        self.unread.pop_front();
        for piece in bracketed.into_iter().rev() {
            self.unread.push_front(piece);
        }
    }

    fn has_a_bracket_ahead(&self, next: Option<&TypedLine>) -> bool {
        if self.unread.is_empty() {
            return next.is_some_and(|next| next.text.starts_with(['[', '{']));
        }
        // The count may go on as an expression, as in `repeat 8 / 2 [`.
        !self.next_is(is_command) && self.unread.iter().any(|piece| piece == "[")
    }

    /// With no loop open, an `end` ends the shape, which needs no telling.
    fn close_loop(&mut self) {
        if self.open_loops.pop().is_some() {
            self.words.push("]".into());
        }
    }

    fn add_other(&mut self, piece: String) -> Result<()> {
        let joins_commands = piece.eq_ignore_ascii_case("and") && self.next_is(is_command);
        if joins_commands || is_filler(&piece) {
            return Ok(());
        }
        if is_end(&piece) {
            self.close_loop();
        } else if let Some(call) = python::call(&piece)
            && !call.is_logo()
        {
            self.done.is_python = true;
            self.words.push(call.to_logo()?);
        } else if piece.contains(['~', '\\']) || piece.eq_ignore_ascii_case("to") {
            // These would change how Logo reads the lines round them.
            return Err(Error::new(format!("I don't know how to {piece}")));
        } else {
            self.words.push(piece);
        }
        Ok(())
    }
}

fn logo_input(command: TurtleCommand, amount: String, decimal_mark: Mark) -> Result<String> {
    if command.takes == Takes::Point {
        return Ok(amount.replace(['(', ')'], "").replace(',', " "));
    }
    if command.word == "setpc" && is_an_unquoted_colour(&amount) {
        return Ok(format!("\"{amount}"));
    }
    in_logos_spelling(amount, decimal_mark)
}

fn is_an_unquoted_colour(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '#') && !logo::is_primitive(word)
}

fn parenthesised_commands(piece: &str) -> Option<&str> {
    let inside = piece.strip_prefix('(')?.strip_suffix(')')?;
    if !starts_with_command(inside) {
        return None;
    }
    Some(inside)
}

/// A semicolon parts commands, unless what follows it is only a remark.
fn without_remark(text: &str) -> &str {
    for (offset, _) in text.match_indices(';') {
        let after_semicolon = &front(&text[offset..])[1..];
        if is_a_remark(after_semicolon) {
            return &text[..offset];
        }
    }
    text
}

fn is_a_remark(text: &str) -> bool {
    let pieces = pieces(before(text, ";"));
    // One word may call a shape, and a word with a number may be a mistyped move.
    if pieces.len() < 2 || is_number(&pieces[1]) {
        return false;
    }
    if is_a_move(text) || text.contains(['[', ']', '"', ':', '(']) {
        return false;
    }
    let is_one_command = leading_command(&pieces).is_some_and(|(_, length)| length == pieces.len());
    !is_one_command
}

/// `4 x (fd 50, rt 90)` or `(fd 50, rt 90) x 4` as a `repeat`.
fn multiplication_as_repeat(text: &str) -> Option<String> {
    let (left, rest) = text.split_once(['(', '['])?;
    let (body, right) = rest.rsplit_once([')', ']'])?;
    let multiplier = match (left.trim(), right.trim()) {
        ("", multiplier) | (multiplier, "") => multiplier,
        _ => return None,
    };
    // A number alone does not say that it multiplies.
    if multiplier.parse::<u32>().is_ok() {
        return None;
    }
    let digits = multiplier
        .trim_end_matches("times")
        .trim_matches(['x', 'X', '×', '*', ' ']);
    let count: u32 = digits.parse().ok()?;
    if body.contains([')', ']']) || !starts_with_command(body) {
        return None;
    }
    Some(format!("repeat {count} [{body}]"))
}
