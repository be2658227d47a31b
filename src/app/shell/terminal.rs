//! The line editor, which the REPL and the dialogs share so that nothing typed ahead is lost
//! between them.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::assistant::Assistant;
use crate::base::error::{Error, Result};
use crate::base::paths::make_private_folder;
use crate::cli::Keyboard;
use crate::report::Console;

const REMEMBERED_LINES: usize = 5000;

type LineEditor = Editor<Assistant, FileHistory>;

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
pub struct Terminal(Rc<RefCell<Option<LineEditor>>>);

impl Terminal {
    fn with_editor<T>(&self, work: impl FnOnce(&mut LineEditor) -> Result<T>) -> Result<T> {
        let mut slot = self.0.borrow_mut();
        let editor = match slot.take() {
            Some(editor) => editor,
            None => Editor::with_history(config()?, FileHistory::with_config(&config()?))?,
        };
        work(slot.insert(editor))
    }

    /// One line, or nothing at Ctrl-D.
    pub fn read(&self, prompt: &str, assistant: Assistant) -> Result<Option<String>> {
        self.with_editor(|editor| {
            editor.set_helper(Some(assistant));
            let outcome = read_text(editor, prompt);
            editor.set_helper(None);
            outcome
        })
    }

    /// Puts another history in the editor, and returns the one that it had.
    fn swap_history(&self, history: FileHistory) -> Result<FileHistory> {
        self.with_editor(|editor| Ok(std::mem::replace(editor.history_mut(), history)))
    }

    /// History is a convenience: if its file cannot be read or written, the REPL goes on without.
    pub fn load_history(&self, file: &Path) {
        let _ = self.with_editor(|editor| Ok(editor.load_history(file)?));
    }

    /// Appends at once, so that two windows keep each other's lines.
    pub fn remember(&self, line: &str, file: Option<&Path>) {
        let _ = self.with_editor(|editor| {
            editor.add_history_entry(line)?;
            if let Some(file) = file {
                make_private_folder(file.parent().unwrap_or(file))?;
                editor.append_history(file)?;
            }
            Ok(())
        });
    }
}

/// Asks again after a line that is not text.
fn read_text(editor: &mut LineEditor, prompt: &str) -> Result<Option<String>> {
    loop {
        match editor.readline(prompt) {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Eof) => return Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                let error = Error::new("that was not UTF-8 text").hint("set the terminal to UTF-8");
                Console::new().error(&error);
            }
            Err(error) => return Err(error.into()),
        }
    }
}

impl Keyboard for Terminal {
    fn answer(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        // Commands are no use to recall in a dialog.
        let commands = self.swap_history(FileHistory::default())?;
        let choices = choices.to_vec();
        let answer = self.read(prompt, Assistant::Answer { choices });
        self.swap_history(commands)?;
        answer
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn forget_lines(
        &mut self,
        file: Option<&Path>,
        is_unwanted: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        let mut editor = self.0.borrow_mut();
        if let Some(file) = file
            && file.exists()
        {
            // The file has other windows' lines as well as ours.
            let kept = remove_from_file(file, is_unwanted)?;
            if let Some(editor) = editor.as_mut() {
                *editor.history_mut() = kept;
            }
        } else if let Some(editor) = editor.as_mut() {
            *editor.history_mut() = without(editor.history(), is_unwanted)?;
        }
        Ok(())
    }
}

/// Returns the lines that are left.
fn remove_from_file(file: &Path, is_unwanted: &dyn Fn(&str) -> bool) -> Result<FileHistory> {
    let mut saved = FileHistory::with_config(&config()?);
    saved.load(file)?;
    let mut kept = without(&saved, is_unwanted)?;
    // An empty history saves nothing, which would leave the old file standing.
    if kept.is_empty() {
        std::fs::remove_file(file)?;
    } else {
        kept.save(file)?;
    }
    Ok(kept)
}

fn without(history: &FileHistory, is_unwanted: &dyn Fn(&str) -> bool) -> Result<FileHistory> {
    let mut kept = FileHistory::with_config(&config()?);
    for line in history.iter() {
        if !is_unwanted(line) {
            kept.add(line)?;
        }
    }
    Ok(kept)
}
