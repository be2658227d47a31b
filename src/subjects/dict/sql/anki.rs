//! Reading the database within an Anki package. It is a passing copy.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::base::error::{Error, Result};
use crate::store;

pub struct AnkiNote {
    pub note_type: i64,
    /// In HTML, with U+001F between them.
    pub fields: String,
}

/// By their types, and then in the order in which they were made.
pub fn notes_in(path: &Path) -> Result<Vec<AnkiNote>> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    // The exclusive lock lets a file in WAL mode be read with no shared-memory file beside it.
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF")?;
    // A view of that name could run for ever.
    let is_a_table = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = 'notes'";
    if !db.prepare(is_a_table)?.exists([])? {
        return Err(Error::new("it has no notes"));
    }
    let sql = "SELECT mid, flds FROM notes ORDER BY mid, id";
    store::rows(&db, sql, [], |row| {
        Ok(AnkiNote {
            note_type: row.get("mid")?,
            fields: row.get("flds")?,
        })
    })
}
