//! Colouring a line as it is typed.

use clap::Command;

use super::line::is_blank_or_comment;
use super::position::{GrammarPosition, WordRole};
use super::words::{self, Quoting};
use crate::report::{Styled, Tone};

pub fn coloured(grammar: &Command, line: &str) -> Styled {
    if is_blank_or_comment(line) {
        return Styled::new(Tone::Faint, line);
    }
    let mut position = GrammarPosition::start(grammar);
    let mut styled = Styled::default();
    let mut done_up_to = 0;
    for word in words::split(line) {
        let is_free_text = position.is_at_free_text();
        let is_finished = word.span.end < line.len();
        let tone = match position.step(&word) {
            WordRole::Command => Tone::Accent,
            WordRole::Flag => Tone::Caution,
            _ if is_free_text => Tone::Plain,
            WordRole::UnknownCommand | WordRole::UnknownFlag if is_finished => Tone::Bad,
            _ if word.quoting != Quoting::Bare => Tone::Good,
            _ => Tone::Plain,
        };
        styled.push(Tone::Plain, &line[done_up_to..word.span.start]);
        done_up_to = word.span.end;
        styled.push(tone, &line[word.span]);
    }
    styled.followed_by(Tone::Plain, &line[done_up_to..])
}
