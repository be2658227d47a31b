//! What one command has read, what it must not read, and what there is to say about those files.
//!
//! No file can be opened without a ledger, so a reader far from the command, such as that of a
//! manifest's parts, cannot forget the checks.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs::Encoding;

use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::paths::is_same_file;

/// A clone writes in the same ledger.
#[derive(Clone)]
pub struct Ledger(Rc<RefCell<LedgerEntries>>);

#[derive(Default)]
struct LedgerEntries {
    database: Option<PathBuf>,
    output: Option<PathBuf>,
    read: Vec<PathBuf>,
    waiting: Vec<FileWarning>,
    /// Given or excused, so that reading a file again doesn't repeat them.
    settled: Vec<FileConcern>,
}

/// What a warning is about. A file draws at most one warning for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Concern {
    GuessedEncoding(&'static Encoding),
    UnreadSheets,
    UnseenPercents,
    UnworkedFormulas,
}

#[derive(PartialEq, Eq)]
struct FileConcern {
    file: String,
    concern: Concern,
}

struct FileWarning {
    about: FileConcern,
    text: String,
}

impl Ledger {
    /// For a command, which may read neither its database nor the file that its result goes to.
    pub fn guarding(database: &Path, output: Option<&Path>) -> Self {
        let entries = LedgerEntries {
            database: Some(database.to_owned()),
            output: output.map(Path::to_owned),
            ..LedgerEntries::default()
        };
        Self(Rc::new(RefCell::new(entries)))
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
            let hint = "`restore FILE` brings back a backup";
            return Err(Error::of(ErrorKind::OwnFile, cause).hint(hint));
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
        entries.waiting.retain(|warning| warning.about.file != name);
    }

    pub(super) fn warn(&self, file: &str, concern: Concern, text: String) {
        let file = file.to_owned();
        let about = FileConcern { file, concern };
        let mut entries = self.0.borrow_mut();
        let is_waiting = entries.waiting.iter().any(|other| other.about == about);
        if !is_waiting && !entries.settled.contains(&about) {
            entries.waiting.push(FileWarning { about, text });
        }
    }

    /// Withdraws a warning, and keeps it from being given later.
    pub(super) fn excuse(&self, file: &str, concern: Concern) {
        let file = file.to_owned();
        let about = FileConcern { file, concern };
        let mut entries = self.0.borrow_mut();
        entries.waiting.retain(|warning| warning.about != about);
        entries.settled.push(about);
    }

    /// The warnings that have not been given yet.
    pub fn take_warnings(&self) -> Notices {
        let mut notices = Notices::default();
        let mut entries = self.0.borrow_mut();
        for warning in std::mem::take(&mut entries.waiting) {
            notices.warn(format!("{}: {}", warning.about.file, warning.text));
            entries.settled.push(warning.about);
        }
        notices
    }
}
