//! Talking with the person at the keyboard: questions, confirmations and warnings.

use std::fmt::Display;

use super::session::{Session, Unattended};
use crate::base::error::{Error, ErrorKind, Notice, Notices, Result};
use crate::report::{Styled, Tone, harmless};

impl Session {
    /// A dialog's prompt. The answer is trimmed; there is none at the end of input. Ctrl-C is an
    /// error.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.ask_offering(prompt, &[])
    }

    /// The same, with choices for Tab to complete.
    pub fn ask_offering(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        self.give_file_warnings();
        self.stay_open();
        let answer = self.keyboard.answer(&harmless(prompt), choices)?;
        Ok(answer.map(|answer| answer.trim().to_owned()))
    }

    /// Whether a person is typing, and not a script.
    pub fn is_attended(&self) -> bool {
        self.keyboard.is_attended()
    }

    /// Asks before something hard to take back, unless `--force` was given. "No" is an error.
    ///
    /// The situation is a clause, such as `out.csv already exists`, and the question a short one:
    /// `Replace it?`
    pub fn confirm(
        &mut self,
        situation: &str,
        question: &str,
        unattended: Unattended,
    ) -> Result<()> {
        if self.output.options.force {
            return Ok(());
        }
        if !self.is_attended() {
            return match unattended {
                Unattended::GoAhead => Ok(()),
                Unattended::Refuse => Err(Error::new(situation).hint("add --force to go ahead")),
            };
        }
        self.warn(situation);
        if !self.agrees(question)? {
            return Err(Error::cancelled());
        }
        Ok(())
    }

    /// Asks a question to which anything but yes means no.
    pub fn agrees(&mut self, question: &str) -> Result<bool> {
        let answer = self.ask(&format!("{question} [y/N] "))?.unwrap_or_default();
        Ok(matches!(answer.to_lowercase().as_str(), "y" | "yes"))
    }

    /// A line on standard output: a dialog's answer, or a line of a picture.
    pub fn say(&mut self, text: impl Into<Styled>) -> Result<()> {
        self.console.line(&text.into())
    }

    /// For a dialog that reports a bad answer and asks again. A failure that no other answer would
    /// mend is passed on.
    pub fn say_why(&mut self, error: Error) -> Result<()> {
        if let ErrorKind::Cancelled
        | ErrorKind::ClosedPipe
        | ErrorKind::Damaged
        | ErrorKind::Replaced = error.kind()
        {
            return Err(error);
        }
        let mut sentences = vec![as_sentence(&error.to_string())];
        for hint in error.hints() {
            sentences.push(as_sentence(hint));
        }
        let width = self.console.look().width.unwrap_or(usize::MAX);
        self.say(Styled::new(Tone::Caution, sentences.join(" ")).wrapped(width))?;
        if let Some(excerpt) = error.excerpt() {
            self.say(excerpt)?;
        }
        Ok(())
    }

    /// A confirmation on standard error: a sentence that names what changed.
    pub fn tell(&mut self, text: impl Into<Styled>) {
        self.console.aside(&text.into());
    }

    pub fn warn(&mut self, text: impl Display) {
        self.tell_labelled(Tone::Caution, "warning:", text);
    }

    pub fn note(&mut self, text: impl Display) {
        self.tell_labelled(Tone::Accent, "note:", text);
    }

    /// Passes on what a subject had to say, after any warnings about the files that were read.
    pub fn notify(&mut self, notices: Notices) {
        self.give_file_warnings();
        self.give(notices);
    }

    pub fn give_file_warnings(&mut self) {
        self.give(self.ledger().take_warnings());
    }

    fn give(&mut self, notices: Notices) {
        for notice in notices {
            match notice {
                Notice::Warning(text) => self.warn(text),
                Notice::Note(text) => self.note(text),
            }
        }
    }

    fn tell_labelled(&mut self, tone: Tone, label: &str, text: impl Display) {
        self.tell(Styled::new(tone, label).followed_by(Tone::Plain, format!(" {text}")));
    }
}

/// With a capital letter and a full stop.
fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let mut sentence = String::new();
    if let Some(first) = letters.next() {
        sentence.extend(first.to_uppercase());
    }
    sentence.extend(letters);
    if !sentence.ends_with(['.', '?', '!']) {
        sentence.push('.');
    }
    sentence
}
