//! What the running command has read, and what it must not.
//!
//! It is kept for the whole process so that no reader can forget it: a manifest's parts are opened far from the code
//! that knows where the output is going.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Notices, Result};

struct Ledger {
    database: Option<PathBuf>,
    output: Option<PathBuf>,
    read: Vec<PathBuf>,
    /// Each with its file.
    warnings: Vec<(String, String)>,
    /// So that reading a file again doesn't repeat a warning.
    taken: Vec<(String, String)>,
}

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger {
    database: None,
    output: None,
    read: Vec::new(),
    warnings: Vec::new(),
    taken: Vec::new(),
});

fn ledger() -> MutexGuard<'static, Ledger> {
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts afresh for a command.
pub fn begin(database: Option<&Path>, output: Option<&Path>) {
    let (database, output) = (database.map(Path::to_owned), output.map(Path::to_owned));
    *ledger() = Ledger {
        database,
        output,
        read: Vec::new(),
        warnings: Vec::new(),
        taken: Vec::new(),
    };
}

/// Whether two paths are one file. Neither is opened: closing the database's file would drop its lock.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let identity = |path: &Path| path.metadata().map(|found| (found.dev(), found.ino())).ok();
        identity(one).is_some_and(|found| identity(other) == Some(found))
    }
    #[cfg(not(unix))]
    same_file::is_same_file(one, other).unwrap_or(false)
}

pub(super) fn admit(path: &Path) -> Result<()> {
    let mut ledger = ledger();
    let is = |guarded: &Option<PathBuf>| {
        guarded
            .as_deref()
            .is_some_and(|guarded| is_same_file(guarded, path))
    };
    if is(&ledger.database) {
        return Err(Error::new("this is the database, not a file to read")
            .hint("`restore FILE` brings back a backup"));
    }
    if is(&ledger.output) {
        return Err(Error::new("the output would replace this input").hint("give -o another name"));
    }
    ledger.read.push(path.to_owned());
    Ok(())
}

pub fn files_read() -> Vec<PathBuf> {
    ledger().read.clone()
}

/// For a file that was only looked at and passed over.
pub fn forget(path: &Path) {
    let (mut ledger, name) = (ledger(), path.display().to_string());
    ledger.read.retain(|read| read != path);
    ledger.warnings.retain(|(file, _)| *file != name);
}

pub(super) fn warn(file: &str, text: &str) {
    let (mut ledger, warning) = (ledger(), (file.to_owned(), text.to_owned()));
    if !ledger.warnings.contains(&warning) && !ledger.taken.contains(&warning) {
        ledger.warnings.push(warning);
    }
}

/// Withdraws a warning, and keeps it from being given later.
pub(super) fn excuse(file: &str, text: &str) {
    let (mut ledger, warning) = (ledger(), (file.to_owned(), text.to_owned()));
    ledger.warnings.retain(|given| *given != warning);
    ledger.taken.push(warning);
}

pub fn take_warnings() -> Notices {
    let mut notices = Notices::default();
    let mut ledger = ledger();
    for (file, text) in std::mem::take(&mut ledger.warnings) {
        notices.warn(format!("{file}: {text}"));
        ledger.taken.push((file, text));
    }
    notices
}
