//! Standard output and standard error.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use super::{Look, Styled, Tone, harmless};
use crate::base::error::{Error, Result};
use crate::base::progress;

const USUAL_SIZE: (usize, usize) = (80, 24);

#[derive(Debug, Clone, Copy)]
pub struct Console {
    is_terminal: bool,
}

fn wants_colour(is_terminal: bool) -> bool {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    is_terminal && !is_set("NO_COLOR") && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

impl Console {
    pub fn new() -> Self {
        Self {
            is_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn is_terminal(self) -> bool {
        self.is_terminal
    }

    pub fn has_colour(self) -> bool {
        wants_colour(self.is_terminal)
    }

    fn known_size(self) -> (Option<usize>, Option<usize>) {
        let from_env = |name: &str| {
            env::var(name)
                .ok()?
                .parse::<u16>()
                .ok()
                .filter(|&size| size > 0)
                .map(usize::from)
        };
        match terminal_size::terminal_size_of(io::stdout()) {
            Some((width, height)) => (Some(width.0.into()), Some(height.0.into())),
            None => (
                from_env("COLUMNS").or(self.is_terminal.then_some(USUAL_SIZE.0)),
                from_env("LINES"),
            ),
        }
    }

    /// Columns and lines; 80 by 24 in a pipe.
    pub fn size(self) -> (usize, usize) {
        let (width, height) = self.known_size();
        (
            width.unwrap_or(USUAL_SIZE.0),
            height.unwrap_or(USUAL_SIZE.1),
        )
    }

    pub fn look(self) -> Look {
        Look {
            width: self.known_size().0,
            colour: self.has_colour(),
        }
    }

    /// Writes what is already safe for a terminal.
    pub fn write_rendered<T>(self, work: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
        let outcome = work(&mut out)?;
        out.flush()?;
        Ok(outcome)
    }

    /// Writes a user's text: exactly to a pipe, and made harmless on a terminal.
    pub fn write_text<T>(self, work: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        if !self.is_terminal {
            return self.write_rendered(work);
        }
        progress::muted(|| {
            self.write_rendered(|out| {
                work(&mut Harmless {
                    out,
                    held: Vec::new(),
                })
            })
        })
    }

    pub fn line(self, text: &Styled) -> Result<()> {
        Ok(writeln!(
            io::stdout().lock(),
            "{}",
            text.render(self.has_colour())
        )?)
    }

    /// A sentence on standard error, wrapped if that is a terminal.
    pub fn aside(self, text: &Styled) {
        match terminal_size::terminal_size_of(io::stderr()) {
            Some((width, _)) => Self::to_standard_error(&text.wrapped(width.0.into())),
            None => Self::to_standard_error(text),
        }
    }

    /// If it cannot be written there is nobody to tell.
    fn to_standard_error(text: &Styled) {
        let line = text.render(wants_colour(io::stderr().is_terminal())) + "\n";
        let _ = io::stderr().write_all(line.as_bytes());
    }

    pub fn error(self, error: &Error) {
        self.aside(&Styled::new(Tone::Bad, "error:").then(Tone::Plain, format!(" {error}")));
        if let Some(excerpt) = error.excerpt() {
            Self::to_standard_error(&excerpt.into());
        }
        for hint in error.hints() {
            self.aside(&Styled::new(Tone::Accent, "hint:").then(Tone::Plain, format!(" {hint}")));
        }
    }
}

struct Harmless<'a> {
    out: &'a mut dyn Write,
    /// The start of a character whose end has not been written yet.
    held: Vec<u8>,
}

impl Write for Harmless<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        let whole = match str::from_utf8(&self.held) {
            Err(fault) if fault.error_len().is_none() => fault.valid_up_to(),
            _ => self.held.len(),
        };
        let text = String::from_utf8_lossy(&self.held[..whole]).replace("\r\n", "\n");
        self.out.write_all(harmless(&text).as_bytes())?;
        self.held.drain(..whole);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
