//! What a command has to work with: the database, the person at the keyboard, and somewhere to put its result.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::held::Held;
use super::output::{Options, Output};
use super::window::Window;
use crate::base::error::{Error, Notice, Notices, Result};
use crate::files::Ledger;
use crate::report::{Console, Format, Styled, Tone};
use crate::store::{self, Change, FileRole, Store, Tx};

/// Where answers come from: a terminal or a pipe.
pub trait Keyboard {
    /// One line, or nothing at the end of input. `choices` are offered by Tab.
    fn answer(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>>;

    /// Whether a person is typing.
    fn is_attended(&self) -> bool;

    /// Removes the remembered command lines that `doomed` picks, here and in the history file.
    fn forget_lines(&mut self, history: Option<&Path>, doomed: &dyn Fn(&str) -> bool)
    -> Result<()>;
}

/// The answer to a question when nobody is there to give one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unattended {
    GoAhead,
    Refuse,
}

pub struct Session {
    pub held: Held,
    pub(super) console: Console,
    pub(super) output: Output,
    pub(super) usual_format: Format,
    pub(super) database: PathBuf,
    pub(super) store: Option<Store>,
    keyboard: Box<dyn Keyboard>,
    history: Option<PathBuf>,
    window: Option<Window>,
    typed: String,
    ledger: Ledger,
}

impl Session {
    /// The database is opened when it is first needed.
    pub fn new(
        database: PathBuf,
        history: Option<PathBuf>,
        format: Option<Format>,
        keyboard: Box<dyn Keyboard>,
    ) -> Self {
        Self {
            held: Held::default(),
            ledger: Ledger::guarding(&database, None),
            console: Console::new(),
            output: Output::default(),
            usual_format: format.unwrap_or_default(),
            database,
            store: None,
            keyboard,
            history,
            window: None,
            typed: String::new(),
        }
    }

    /// Marks this session as one that stays open, so that undo elsewhere asks before reversing its steps.
    pub fn stay_open(&mut self) {
        if self.window.is_none() {
            self.window = Window::open();
        }
    }

    /// The running command's ledger, without which no file is opened.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The database's file.
    pub fn database(&self) -> &Path {
        &self.database
    }

    /// Goes on with a database that has taken the old one's place.
    pub fn replace_store(&mut self, store: Store) {
        self.store = Some(store);
        self.held = Held::default();
    }

    pub fn history_file(&self) -> Option<&Path> {
        self.history.as_deref()
    }

    pub fn begin_command(&mut self, options: Options, typed: &str) -> Result<()> {
        typed.clone_into(&mut self.typed);
        self.ledger = Ledger::guarding(&self.database, options.output.as_deref());
        self.open_output(options)
    }

    pub fn end_command<T>(&mut self, outcome: Result<T>) -> Result<T> {
        self.notify(Notices::default());
        let output = std::mem::take(&mut self.output);
        let outcome = outcome?;
        self.close_output(output)?;
        Ok(outcome)
    }

    pub fn store(&mut self) -> Result<&mut Store> {
        let store = match self.store.take() {
            Some(store) => store,
            None => Store::open(&self.database)?,
        };
        Ok(self.store.insert(store))
    }

    /// Queries one state of the database. Show the result afterwards, not within.
    pub fn read<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store()?.read(work)
    }

    /// Makes one change, with one undo step. The description follows "Undid": `add student Moe to Biology`.
    pub fn transact<T>(
        &mut self,
        description: &str,
        work: impl FnOnce(&mut Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        self.transact_as(description, self.change(), work)
    }

    /// The change that this command would make, for adjusting and passing to [`Self::transact_as`].
    pub fn change(&self) -> Change {
        let window = self.window.as_ref().and_then(Window::id).map(String::from);
        Change {
            command: self.typed.clone(),
            window,
            ..Change::default()
        }
    }

    /// Every file that the command has read is noted as imported.
    pub fn transact_as<T>(
        &mut self,
        description: &str,
        change: Change,
        work: impl FnOnce(&mut Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        let ledger = self.ledger.clone();
        let outcome = self.store()?.transact(description, &change, |tx| {
            let outcome = work(tx)?;
            ledger
                .files_read()
                .iter()
                .try_for_each(|path| store::note_file(tx, path, FileRole::Imported))?;
            Ok(outcome)
        })?;
        self.output.follows_a_change |= !change.dry_run;
        Ok(outcome)
    }

    /// A dialog's prompt. The answer is trimmed; there is none at the end of input. Ctrl-C is an error.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.ask_offering(prompt, &[])
    }

    /// The same, with choices for Tab to complete.
    pub fn ask_offering(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        self.notify(Notices::default());
        self.stay_open();
        Ok(self
            .keyboard
            .answer(&crate::report::harmless(prompt), choices)?
            .map(|answer| answer.trim().to_owned()))
    }

    pub fn is_attended(&self) -> bool {
        self.keyboard.is_attended()
    }

    /// Asks before something hard to take back, unless `--force` was given. "No" is an error.
    /// The situation is a clause, such as `out.csv already exists`, and the question a short one: `Replace it?`
    pub fn confirm(
        &mut self,
        situation: &str,
        question: &str,
        unattended: Unattended,
    ) -> Result<()> {
        if self.output.options.force || (!self.is_attended() && unattended == Unattended::GoAhead) {
            return Ok(());
        }
        if !self.is_attended() {
            return Err(Error::new(situation).hint("add --force to go ahead"));
        }
        self.warn(situation);
        match self
            .ask(&format!("{question} [y/N] "))?
            .unwrap_or_default()
            .to_lowercase()
            .as_str()
        {
            "y" | "yes" => Ok(()),
            _ => Err(Error::cancelled()),
        }
    }

    pub fn forget_lines(&mut self, doomed: &dyn Fn(&str) -> bool) -> Result<()> {
        self.keyboard.forget_lines(self.history.as_deref(), doomed)
    }

    /// A line on standard output: a dialog's answer, or a line of a picture.
    pub fn say(&mut self, text: impl Into<Styled>) -> Result<()> {
        self.console.line(&text.into())
    }

    /// A confirmation on standard error: a sentence that names what changed.
    pub fn tell(&mut self, text: impl Into<Styled>) {
        self.console.aside(&text.into());
    }

    pub fn warn(&mut self, text: impl std::fmt::Display) {
        self.tell(Styled::new(Tone::Caution, "warning:").then(Tone::Plain, format!(" {text}")));
    }

    /// Passes on what a subject had to say, after any warnings about the files that were read.
    pub fn notify(&mut self, notices: Notices) {
        for notice in self.ledger.take_warnings().into_iter().chain(notices) {
            match notice {
                Notice::Warning(text) => self.warn(text),
                Notice::Note(text) => self
                    .tell(Styled::new(Tone::Accent, "note:").then(Tone::Plain, format!(" {text}"))),
            }
        }
    }

    /// For a dialog that reports a bad answer and asks again. Ctrl-C and a closed pipe are passed on.
    pub fn say_why(&mut self, error: Error) -> Result<()> {
        if matches!(
            error.kind(),
            crate::base::error::ErrorKind::Cancelled | crate::base::error::ErrorKind::ClosedPipe
        ) {
            return Err(error);
        }
        let sentence = |text: &str| {
            let mut letters = text.chars();
            let stop = if text.ends_with(['.', '?', '!']) {
                ""
            } else {
                "."
            };
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
                + stop
        };
        let reasons = std::iter::once(error.to_string()).chain(error.hints().iter().cloned());
        let reasons = Styled::new(
            Tone::Caution,
            reasons
                .map(|text| sentence(&text))
                .collect::<Vec<_>>()
                .join(" "),
        );
        self.say(reasons.wrapped(self.console.look().width.unwrap_or(usize::MAX)))?;
        error.excerpt().map_or(Ok(()), |excerpt| self.say(excerpt))
    }

    pub fn console(&self) -> Console {
        self.console
    }
}
