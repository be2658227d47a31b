//! The line editor, which the REPL and the dialogs share so that nothing typed ahead is lost between them.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::complete::{Assistant, Typing};
use super::places;
use crate::base::error::{Error, Result};
use crate::cli::Keyboard;
use crate::report::Console;

const REMEMBERED_LINES: usize = 5000;

impl From<ReadlineError> for Error {
    fn from(error: ReadlineError) -> Self {
        match error {
            ReadlineError::Interrupted => Self::cancelled(),
            ReadlineError::Io(error) => error.into(),
            other => Self::new(other.to_string()),
        }
    }
}

fn config() -> Result<Config> {
    let colour = if Console::new().has_colour() {
        ColorMode::Enabled
    } else {
        ColorMode::Disabled
    };
    Ok(Config::builder()
        .max_history_size(REMEMBERED_LINES)?
        .completion_type(CompletionType::List)
        .color_mode(colour)
        .build())
}

/// The editor is made when it is first needed, as most single commands ask nothing.
#[derive(Clone, Default)]
pub struct Terminal(Rc<RefCell<Option<Editor<Assistant, FileHistory>>>>);

impl Terminal {
    fn with_editor<T>(
        &self,
        work: impl FnOnce(&mut Editor<Assistant, FileHistory>) -> Result<T>,
    ) -> Result<T> {
        let mut slot = self.0.borrow_mut();
        let editor = match slot.take() {
            Some(editor) => editor,
            None => Editor::with_history(config()?, FileHistory::with_config(&config()?))?,
        };
        work(slot.insert(editor))
    }

    /// One line, or nothing at Ctrl-D.
    pub fn read(&self, prompt: &str, typing: Typing) -> Result<Option<String>> {
        self.with_editor(|editor| {
            // A dialog's answers are neither commands nor worth recalling.
            let commands =
                matches!(typing, Typing::Answer(_)).then(|| std::mem::take(editor.history_mut()));
            editor.set_helper(Some(Assistant(typing)));
            let outcome = loop {
                match editor.readline(prompt) {
                    Err(ReadlineError::Eof) => break Ok(None),
                    Err(ReadlineError::Io(error))
                        if error.kind() == std::io::ErrorKind::InvalidData =>
                    {
                        Console::new().error(
                            &Error::new("that was not UTF-8 text")
                                .hint("set the terminal to UTF-8"),
                        );
                    }
                    other => break other.map(Some).map_err(Error::from),
                }
            };
            editor.set_helper(None);
            if let Some(commands) = commands {
                *editor.history_mut() = commands;
            }
            outcome
        })
    }

    /// History is a convenience: if its file cannot be read or written, the REPL goes on without.
    pub fn load_history(&self, file: &Path) {
        let _ = self.with_editor(|editor| Ok(editor.load_history(file)?));
    }

    /// Appends at once, so that two windows keep each other's lines.
    pub fn remember(&self, line: &str, file: Option<&Path>) {
        let _ = self.with_editor(|editor| {
            editor.add_history_entry(line)?;
            file.map_or(Ok(()), |file| {
                places::make_folder_for(file).and_then(|()| Ok(editor.append_history(file)?))
            })
        });
    }
}

fn without(history: &FileHistory, doomed: &dyn Fn(&str) -> bool) -> Result<FileHistory> {
    let mut kept = FileHistory::with_config(&config()?);
    for line in history.iter().filter(|line| !doomed(line)) {
        kept.add(line)?;
    }
    Ok(kept)
}

impl Keyboard for Terminal {
    fn answer(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        self.read(prompt, Typing::Answer(choices.to_vec()))
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn forget_lines(&mut self, file: Option<&Path>, doomed: &dyn Fn(&str) -> bool) -> Result<()> {
        let mut editor = self.0.borrow_mut();
        let Some(file) = file.filter(|file| file.exists()) else {
            if let Some(editor) = editor.as_mut() {
                *editor.history_mut() = without(editor.history(), doomed)?;
            }
            return Ok(());
        };
        let mut saved = FileHistory::with_config(&config()?);
        saved.load(file)?;
        let mut kept = without(&saved, doomed)?;
        // An empty history saves nothing, which would leave the old file standing.
        if kept.is_empty() {
            std::fs::remove_file(file)?
        } else {
            kept.save(file)?
        }
        if let Some(editor) = editor.as_mut() {
            *editor.history_mut() = kept;
        }
        Ok(())
    }
}
