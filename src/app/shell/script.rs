//! A script: commands, and its dialogs' answers, from a file or from standard input that is not a
//! terminal.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use super::terminal::Terminal;
use crate::base::error::{Error, Result};
use crate::base::{interrupt, limits};
use crate::cli::Keyboard;
use crate::files::{Ledger, Reading, Source, decode_bytes};
use crate::report::harmless;

/// Clones share their place in it.
#[derive(Clone, Default)]
pub struct Script(Rc<RefCell<Place>>);

#[derive(Default)]
struct Place {
    lines_read: usize,
    /// What is left of a file. None for standard input.
    lines_left: Option<VecDeque<String>>,
}

impl Script {
    pub fn standard_input() -> Self {
        Self::default()
    }

    /// It is read whole, so that a command in it may change the file.
    pub fn of_file(path: &Path, ledger: &Ledger) -> Result<Self> {
        let source = Source::open(path, &Reading::default(), ledger)?;
        let mut lines = source.lines()?;
        let mut lines_left = VecDeque::new();
        while let Some(line) = lines.next_line()? {
            lines_left.push_back(line.text.to_owned());
        }
        Ok(Self(Rc::new(RefCell::new(Place {
            lines_read: 0,
            lines_left: Some(lines_left),
        }))))
    }

    /// The number of the last line that was read.
    pub fn line_number(&self) -> usize {
        self.0.borrow().lines_read
    }

    pub fn next_line(&self) -> Result<Option<String>> {
        interrupt::check()?;
        let mut place = self.0.borrow_mut();
        place.lines_read += 1;
        let number = place.lines_read;
        match &mut place.lines_left {
            Some(lines) => Ok(lines.pop_front()),
            None => line_of_standard_input()
                .map_err(|error| error.in_file("standard input").at_line(number)),
        }
    }
}

/// Never reads ahead of the line, since whoever is writing may be waiting for our answer.
fn line_of_standard_input() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let one_past_the_limit = limits::LINE.most as u64 + 1;
    let mut input = io::stdin().lock().take(one_past_the_limit);
    input.read_until(b'\n', &mut bytes)?;
    if bytes.is_empty() {
        return Ok(None);
    }
    as_text(&bytes).map(Some)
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

impl Keyboard for Script {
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
