//! What a command has to work with: the database, the person at the keyboard, and somewhere to put
//! its result.

use std::path::Path;

use rusqlite::Connection;

use super::held::Held;
use super::output::{Output, OutputOptions};
use super::places::Places;
use super::window::Window;
use crate::base::error::Result;
use crate::files::Ledger;
use crate::report::{Console, Format};
use crate::store::{self, Change, FileRole, Store, Tx};

/// Where answers come from: a terminal or a pipe.
pub trait Keyboard {
    /// One line, or nothing at the end of input. `choices` are offered by Tab.
    fn answer(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>>;

    /// Whether a person is typing.
    fn is_attended(&self) -> bool;

    /// Removes the remembered command lines that are unwanted, here and in the history file.
    fn forget_lines(
        &mut self,
        history: Option<&Path>,
        is_unwanted: &dyn Fn(&str) -> bool,
    ) -> Result<()>;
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
    pub(super) places: Places,
    pub(super) store: Option<Store>,
    pub(super) keyboard: Box<dyn Keyboard>,
    window: Option<Window>,
    /// The running command, as the log will quote it.
    typed: String,
    ledger: Ledger,
}

impl Session {
    /// The database is opened when it is first needed.
    pub fn new(places: Places, format: Option<Format>, keyboard: Box<dyn Keyboard>) -> Self {
        Self {
            held: Held::default(),
            ledger: Ledger::guarding(&places.database, None),
            console: Console::new(),
            output: Output::default(),
            usual_format: format.unwrap_or_default(),
            places,
            store: None,
            keyboard,
            window: None,
            typed: String::new(),
        }
    }

    /// Marks this session as one that stays open, so that undo elsewhere asks before reversing its
    /// steps.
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
        &self.places.database
    }

    /// Goes on with a database that has taken the old one's place.
    pub fn replace_store(&mut self, store: Store) {
        self.store = Some(store);
        self.held = Held::default();
    }

    pub fn history_file(&self) -> Option<&Path> {
        self.places.history.as_deref()
    }

    pub fn begin_command(&mut self, options: OutputOptions, typed: &str) -> Result<()> {
        typed.clone_into(&mut self.typed);
        self.ledger = Ledger::guarding(&self.places.database, options.output.as_deref());
        self.open_output(options)
    }

    /// Puts the `-o` file in place if the command succeeded, and otherwise drops it.
    pub fn end_command<T>(&mut self, outcome: Result<T>) -> Result<T> {
        self.give_file_warnings();
        let output = std::mem::take(&mut self.output);
        let outcome = outcome.map_err(|error| self.with_way_back(error))?;
        self.close_output(output)?;
        Ok(outcome)
    }

    pub fn store(&mut self) -> Result<&mut Store> {
        let store = match self.store.take() {
            Some(store) => store,
            None => self.open_store()?,
        };
        Ok(self.store.insert(store))
    }

    /// Queries one state of the database. Show the result afterwards, not within.
    pub fn read<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.store()?.read(work)
    }

    /// Makes one change, with one undo step. The description follows "Undid": `add student Moe to
    /// Biology`.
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
        if !change.dry_run {
            self.back_up_if_due()?;
        }
        let ledger = self.ledger.clone();
        let outcome = self.store()?.transact(description, &change, |tx| {
            let outcome = work(tx)?;
            for path in ledger.files_read() {
                store::note_file(tx, &path, FileRole::Imported)?;
            }
            Ok(outcome)
        })?;
        if !change.dry_run {
            self.output.follows_a_change = true;
        }
        Ok(outcome)
    }

    /// Runs commands with their answers coming from elsewhere, and with another usual format.
    pub fn with_keyboard<T>(
        &mut self,
        keyboard: Box<dyn Keyboard>,
        format: Format,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let own_keyboard = std::mem::replace(&mut self.keyboard, keyboard);
        let own_format = std::mem::replace(&mut self.usual_format, format);
        let outcome = work(self);
        self.keyboard = own_keyboard;
        self.usual_format = own_format;
        outcome
    }

    pub fn forget_lines(&mut self, is_unwanted: &dyn Fn(&str) -> bool) -> Result<()> {
        self.keyboard
            .forget_lines(self.places.history.as_deref(), is_unwanted)
    }

    pub fn console(&self) -> Console {
        self.console
    }
}
