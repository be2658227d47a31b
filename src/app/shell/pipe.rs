//! Standard input when it is not a terminal: a script's commands, and its dialogs' answers.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use super::line;
use super::terminal::Terminal;
use crate::app::execute::NextStep;
use crate::app::grammar::grammar;
use crate::app::subjects;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::{interrupt, limits};
use crate::cli::{Keyboard, Session};
use crate::files::decode_bytes;
use crate::report::harmless;

#[derive(Clone, Default)]
pub struct Pipe {
    lines_read: Rc<Cell<usize>>,
}

impl Pipe {
    /// Never reads ahead of the line, since whoever is writing may be waiting for our answer.
    fn next_line(&self) -> Result<Option<String>> {
        interrupt::check()?;
        let mut bytes = Vec::new();
        let one_past_the_limit = limits::LINE.most as u64 + 1;
        let mut input = io::stdin().lock().take(one_past_the_limit);
        input.read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let number = self.lines_read.get() + 1;
        self.lines_read.set(number);
        match as_text(&bytes) {
            Ok(text) => Ok(Some(text)),
            Err(error) => Err(error.in_file("standard input").at_line(number)),
        }
    }
}

fn as_text(line: &[u8]) -> Result<String> {
    limits::LINE.check(line.len())?;
    if line.contains(&0) {
        return Err(Error::new("it is UTF-16, or is not text").hint("save the script as UTF-8"));
    }
    let text = decode_bytes(line);
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.trim_end_matches(['\n', '\r']).nfc().collect())
}

impl Keyboard for Pipe {
    /// Echoes the answer, so that the output reads as the dialog would on a screen.
    fn answer(&mut self, prompt: &str, _: &[String]) -> Result<Option<String>> {
        let mut out = io::stdout().lock();
        write!(out, "{prompt}")?;
        out.flush()?;
        let answer = self.next_line()?;
        writeln!(out, "{}", harmless(answer.as_deref().unwrap_or_default()))?;
        Ok(answer)
    }

    fn is_attended(&self) -> bool {
        false
    }

    fn forget_lines(
        &mut self,
        history: Option<&Path>,
        is_unwanted: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        Terminal::default().forget_lines(history, is_unwanted)
    }
}

/// The first error ends the script; what the lines before it did stands.
pub fn run_script(session: &mut Session, pipe: &Pipe) -> Result<()> {
    let grammar = grammar();
    // Like a REPL, a script keeps to the course that was in use when it began.
    subjects::in_use(session);
    while let Some(text) = pipe.next_line()? {
        let number = pipe.lines_read.get();
        if line::is_blank_or_comment(&text) {
            continue;
        }
        match line::run(session, &grammar, &text) {
            Ok(NextStep::Exit) => break,
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::ClosedPipe => return Err(error),
            Err(error) => return Err(error.within(format!("line {number}")).refusing()),
        }
    }
    Ok(())
}
