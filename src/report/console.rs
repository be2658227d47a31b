//! Standard output and standard error: their size, whether they take colour, and writing to them.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::AutoStream;
use terminal_size::terminal_size_of;

use super::control::HarmlessWriter;
use super::format::Format;
use super::model::Report;
use super::style::{Look, Styled, Tone};
use crate::base::error::{Error, Result};
use crate::base::progress;

const USUAL_COLUMNS: usize = 80;
const USUAL_LINES: usize = 24;
const BUFFER_BYTES: usize = 64 * 1024;
const CLEAR_SCREEN_AND_SCROLLBACK: &[u8] = b"\x1b[H\x1b[2J\x1b[3J";

#[derive(Debug, Clone, Copy)]
pub struct Console {
    is_terminal: bool,
}

impl Console {
    pub fn new() -> Self {
        Self {
            is_terminal: io::stdout().is_terminal(),
        }
    }

    /// Whether standard output is a terminal.
    pub fn is_terminal(self) -> bool {
        self.is_terminal
    }

    pub fn has_colour(self) -> bool {
        self.is_terminal && environment_allows_colour()
    }

    /// Columns and lines. Where they are not known, as in a pipe, they are 80 and 24.
    pub fn size(self) -> (usize, usize) {
        if let Some((columns, lines)) = terminal_size_of(io::stdout()) {
            return (columns.0.into(), lines.0.into());
        }
        let columns = size_from_environment("COLUMNS").unwrap_or(USUAL_COLUMNS);
        let lines = size_from_environment("LINES").unwrap_or(USUAL_LINES);
        (columns, lines)
    }

    pub fn look(self) -> Look {
        Look {
            width: self.wrapping_width(),
            colour: self.has_colour(),
        }
    }

    /// A pipe has no width, unless `COLUMNS` gives it one.
    fn wrapping_width(self) -> Option<usize> {
        if self.is_terminal {
            let (columns, _) = self.size();
            Some(columns)
        } else {
            size_from_environment("COLUMNS")
        }
    }

    /// Writes what is already safe for a terminal, escape codes and all.
    pub fn write_rendered<T>(self, work: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        self.with_stdout(|stdout| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, stdout);
            let outcome = work(&mut out)?;
            out.flush()?;
            Ok(outcome)
        })
    }

    /// Writes a user's text: exactly to a pipe, and made harmless on a terminal.
    pub fn write_text<T>(self, work: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        if !self.is_terminal {
            return self.write_rendered(work);
        }
        progress::muted(|| self.write_rendered(|out| work(&mut HarmlessWriter::new(out))))
    }

    /// Wipes a terminal, and what has scrolled off it, which may be a class's grades.
    pub fn clear(self) -> Result<()> {
        if !self.is_terminal {
            return Ok(());
        }
        self.write_rendered(|out| Ok(out.write_all(CLEAR_SCREEN_AND_SCROLLBACK)?))
    }

    /// Writes a line to standard output.
    pub fn line(self, text: &Styled) -> Result<()> {
        let line = text.render(self.has_colour());
        self.with_stdout(|stdout| Ok(writeln!(stdout, "{line}")?))
    }

    /// A terminal is written to through anstream, which makes a Windows console obey escape codes.
    fn with_stdout<T>(self, work: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut stdout = io::stdout().lock();
        if self.is_terminal {
            work(&mut AutoStream::always(stdout))
        } else {
            work(&mut stdout)
        }
    }

    /// Writes a sentence to standard error, wrapped if that is a terminal.
    pub fn aside(self, text: &Styled) {
        match terminal_size_of(io::stderr()) {
            Some((columns, _)) => write_to_stderr(&text.wrapped(columns.0.into())),
            None => write_to_stderr(text),
        }
    }

    pub fn error(self, error: &Error) {
        self.aside(&Styled::new(Tone::Bad, "error:").followed_by(Tone::Plain, format!(" {error}")));
        // An excerpt is not wrapped, as its mark must stay under the place that it points to.
        if let Some(excerpt) = error.excerpt() {
            write_to_stderr(&excerpt.into());
        }
        for hint in error.hints() {
            self.hint(hint);
        }
    }

    pub fn hint(self, hint: &str) {
        let label = Styled::new(Tone::Accent, "hint:");
        let line = label.followed_by(Tone::Plain, format!(" {hint}"));
        // A command is left to the terminal to wrap, so that it can be copied in one piece.
        if hint.starts_with('`') {
            write_to_stderr(&line);
        } else {
            self.aside(&line);
        }
    }

    pub fn table_aside(self, report: &Report) -> Result<()> {
        let look = Look {
            width: terminal_size_of(io::stderr()).map(|(columns, _)| columns.0.into()),
            colour: false,
        };
        let mut table = Vec::new();
        report.write(Format::Table, look, &mut table)?;
        // If this fails there is nowhere left to say so.
        let _ = io::stderr().write_all(&table);
        Ok(())
    }
}

fn write_to_stderr(text: &Styled) {
    let has_colour = io::stderr().is_terminal() && environment_allows_colour();
    let line = text.render(has_colour) + "\n";
    // If this fails there is nowhere left to say so.
    let _ = AutoStream::always(io::stderr()).write_all(line.as_bytes());
}

fn environment_allows_colour() -> bool {
    let is_turned_off = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb_terminal = env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_turned_off && !is_dumb_terminal
}

fn size_from_environment(variable: &str) -> Option<usize> {
    let size: u16 = env::var(variable).ok()?.parse().ok()?;
    (size > 0).then_some(size.into())
}
