//! What the line editor asks of us as a person types: completions, hints and colours.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use clap::Command;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hinter, HistoryHinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::highlight::coloured;
use super::offers::{self, Completion, Offers};
use super::value_names::live_names;
use crate::cli::Session;
use crate::report::{Console, Styled, Tone, harmless};

/// Shared between the REPL's loop and the editor, which looks up names while the loop waits.
pub struct ReplState {
    pub grammar: Command,
    pub session: RefCell<Session>,
}

/// Helps with one line, according to what it is.
pub enum Assistant {
    Command {
        repl: Rc<ReplState>,
        /// The lines so far of a query that spans several.
        earlier: String,
    },
    /// An answer in a dialog.
    Answer { choices: Vec<String> },
}

impl Assistant {
    fn offers(&self, line: &str, cursor: usize) -> Offers {
        let typed = &line[..cursor];
        let (repl, earlier) = match self {
            Self::Answer { choices } => return offers::answer_offers(typed, choices),
            Self::Command { repl, earlier } => (repl, earlier),
        };
        let session = &mut repl.session.borrow_mut();
        let command = format!("{earlier}{typed}");
        match offers::offers(&repl.grammar, &command, &mut |kind| {
            live_names(session, kind)
        }) {
            Completion::Sql => offers::sql_offers(session, &format!("{earlier}{line}"), typed),
            Completion::Offers(mut offers) => {
                offers.start = offers.start.saturating_sub(earlier.len());
                offers
            }
        }
    }
}

impl Helper for Assistant {}
impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let offers = self.offers(line, cursor);
        let pairs = offers
            .choices
            .into_iter()
            .filter(|offer| !offer.typed.contains(char::is_control))
            .map(|offer| Pair {
                display: harmless(&offer.shown).into_owned(),
                replacement: offer.typed,
            })
            .collect();
        Ok((offers.start, pairs))
    }
}

impl Hinter for Assistant {
    type Hint = String;

    fn hint(&self, line: &str, cursor: usize, context: &Context<'_>) -> Option<String> {
        let hint = HistoryHinter::new().hint(line, cursor, context)?;
        // Without colour a hint could not be told from what was typed.
        if !Console::new().has_colour() || hint.contains(char::is_control) {
            return None;
        }
        Some(hint)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        match self {
            Self::Command { repl, earlier } if earlier.is_empty() => {
                coloured(&repl.grammar, line).render(true).into()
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
        matches!(self, Self::Command { .. }) && kind != CmdKind::MoveCursor
    }
}
