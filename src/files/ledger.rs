//! What one command has read, what it must not read, and what there is to say about those files.
//!
//! No file can be opened without a ledger, so a reader far from the command, such as that of a
//! manifest's parts, cannot forget the checks.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::paths::is_same_file;

/// A clone writes in the same ledger.
#[derive(Clone)]
pub struct Ledger(Rc<RefCell<Entries>>);

#[derive(Default)]
struct Entries {
    database: Option<PathBuf>,
    output: Option<PathBuf>,
    read: Vec<PathBuf>,
    waiting: Vec<FileWarning>,
    /// Given or excused, so that reading a file again doesn't repeat them.
    settled: Vec<FileWarning>,
}

#[derive(PartialEq)]
struct FileWarning {
    file: String,
    text: String,
}

impl FileWarning {
    fn new(file: &str, text: &str) -> Self {
        Self {
            file: file.to_owned(),
            text: text.to_owned(),
        }
    }
}

impl Ledger {
    /// For a command, which may read neither its database nor the file that its result goes to.
    pub fn guarding(database: &Path, output: Option<&Path>) -> Self {
        Self(Rc::new(RefCell::new(Entries {
            database: Some(database.to_owned()),
            output: output.map(Path::to_owned),
            ..Entries::default()
        })))
    }

    /// For bytes that are no file of the user's.
    pub fn unguarded() -> Self {
        Self(Rc::default())
    }

    /// Notes a file that is about to be read, or refuses it.
    pub(super) fn admit(&self, path: &Path) -> Result<()> {
        let mut entries = self.0.borrow_mut();
        if let Some(database) = &entries.database
            && is_same_file(database, path)
        {
            let cause = "this is the database, not a file to read";
            return Err(
                Error::of(ErrorKind::OwnFile, cause).hint("`restore FILE` brings back a backup")
            );
        }
        if let Some(output) = &entries.output
            && is_same_file(output, path)
        {
            let cause = "the output would replace this input";
            return Err(Error::of(ErrorKind::OwnFile, cause).hint("give -o another name"));
        }
        entries.read.push(path.to_owned());
        Ok(())
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.0.borrow().read.clone()
    }

    /// For a file that was only looked at and passed over.
    pub fn forget(&self, path: &Path) {
        let name = path.display().to_string();
        let mut entries = self.0.borrow_mut();
        entries.read.retain(|read| read != path);
        entries.waiting.retain(|warning| warning.file != name);
    }

    pub(super) fn warn(&self, file: &str, text: &str) {
        let warning = FileWarning::new(file, text);
        let mut entries = self.0.borrow_mut();
        if !entries.waiting.contains(&warning) && !entries.settled.contains(&warning) {
            entries.waiting.push(warning);
        }
    }

    /// Withdraws a warning, and keeps it from being given later.
    pub(super) fn excuse(&self, file: &str, text: &str) {
        let warning = FileWarning::new(file, text);
        let mut entries = self.0.borrow_mut();
        entries.waiting.retain(|waiting| *waiting != warning);
        entries.settled.push(warning);
    }

    pub fn take_warnings(&self) -> Notices {
        let mut notices = Notices::default();
        let mut entries = self.0.borrow_mut();
        for warning in std::mem::take(&mut entries.waiting) {
            notices.warn(format!("{}: {}", warning.file, warning.text));
            entries.settled.push(warning);
        }
        notices
    }
}
