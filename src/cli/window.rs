//! Telling whether the REPL or dialog that made a change is still open: it holds a lock on a
//! temporary file.

use std::fs::{File, TryLockError};

use tempfile::NamedTempFile;

const PREFIX: &str = "homeroom-window-";

pub struct Window(NamedTempFile);

impl Window {
    /// Without a temporary folder there is no window, and undo just doesn't ask.
    pub fn open() -> Option<Self> {
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(12)
            .tempfile()
            .ok()?;
        file.as_file().try_lock().ok()?;
        Some(Self(file))
    }

    pub fn id(&self) -> Option<&str> {
        self.0.path().file_name()?.to_str()?.strip_prefix(PREFIX)
    }

    pub fn is_open(id: &str) -> bool {
        // The id comes from the database, and must not lead out of the temporary folder.
        if !id.chars().all(char::is_alphanumeric) {
            return false;
        }
        let path = std::env::temp_dir().join(format!("{PREFIX}{id}"));
        let Ok(file) = File::open(path) else {
            return false;
        };
        matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
    }
}
