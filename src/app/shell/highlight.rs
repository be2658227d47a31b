//! Colouring a line as it is typed.

use std::borrow::Cow;

use clap::Command;
use rustyline::highlight::{CmdKind, Highlighter};

use super::complete::{Assistant, Typing};
use super::line;
use super::position::{Position, Role};
use super::words::{self, Quoting};
use crate::report::{Styled, Tone};

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        match &self.0 {
            Typing::Command { bench, earlier } if earlier.is_empty() => {
                coloured(&bench.grammar, line).render(true).into()
            }
            _ => line.into(),
        }
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        Styled::new(Tone::Strong, prompt).render(true).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Styled::new(Tone::Faint, hint).render(true).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        matches!(self.0, Typing::Command { .. }) && kind != CmdKind::MoveCursor
    }
}

pub fn coloured(grammar: &Command, line: &str) -> Styled {
    if line::is_blank_or_comment(line) {
        return Styled::new(Tone::Faint, line);
    }
    let (mut position, mut styled, mut at) = (Position::start(grammar), Styled::default(), 0);
    for word in words::split(line) {
        let (is_free_text, is_being_typed) =
            (position.is_at_free_text(), word.span.end == line.len());
        let tone = match position.step(&word) {
            Role::Command => Tone::Accent,
            Role::Flag => Tone::Caution,
            _ if is_free_text => Tone::Plain,
            Role::UnknownCommand | Role::UnknownFlag if !is_being_typed => Tone::Bad,
            _ if word.quoting != Quoting::Bare => Tone::Good,
            _ => Tone::Plain,
        };
        styled.push(Tone::Plain, &line[at..word.span.start]);
        at = word.span.end;
        styled.push(tone, &line[word.span]);
    }
    styled.then(Tone::Plain, &line[at..])
}
