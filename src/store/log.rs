//! The permanent records: what was done, and which files hold some of our data.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Row, params};

use super::select::{column, rows};
use crate::base::clock;
use crate::base::error::Result;
use crate::base::id::row_id;

row_id!(
    /// A change's number in the log.
    ChangeId
);

#[derive(Debug, Clone, Copy, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum LogAction {
    Do,
    Undo,
    Redo,
    Restore,
}

pub struct LogEntry {
    pub id: ChangeId,
    pub at: String,
    /// `do`, `undo`, `redo` or `restore`.
    pub action: String,
    pub description: String,
    pub command: String,
}

impl LogEntry {
    /// If so, the description is that of the step that was taken.
    pub fn is_undo_or_redo(&self) -> bool {
        self.action == LogAction::Undo.as_ref() || self.action == LogAction::Redo.as_ref()
    }
}

/// Adds a log entry, and marks it as the change under way for the schema's triggers to find.
pub(super) fn open_change(
    db: &Connection,
    action: LogAction,
    description: &str,
    command: &str,
) -> Result<ChangeId> {
    let sql = "INSERT INTO change_log (at, action, description, command) VALUES (?, ?, ?, ?)";
    let values = params![clock::stamp(), action.as_ref(), description, command];
    let id = ChangeId(db.prepare_cached(sql)?.insert(values)?);

    let sql = "INSERT INTO open_change_log (change_id) VALUES (?)";
    db.prepare_cached(sql)?.execute([id])?;
    Ok(id)
}

pub(super) fn reword(
    db: &Connection,
    id: ChangeId,
    description: &str,
    command: &str,
) -> Result<()> {
    let sql = "UPDATE change_log SET description = ?, command = ? WHERE id = ?";
    let values = params![description, command, id];
    db.prepare_cached(sql)?.execute(values)?;
    Ok(())
}

pub(super) fn close_change(db: &Connection) -> Result<()> {
    let sql = "DELETE FROM open_change_log";
    db.prepare_cached(sql)?.execute([])?;
    Ok(())
}

const SELECT_ENTRIES: &str = "SELECT id, at, action, description, command FROM change_log";

fn read_entry(row: &Row<'_>) -> rusqlite::Result<LogEntry> {
    Ok(LogEntry {
        id: row.get(0)?,
        at: row.get(1)?,
        action: row.get(2)?,
        description: row.get(3)?,
        command: row.get(4)?,
    })
}

/// The whole log, newest first.
pub fn changes(db: &Connection) -> Result<Vec<LogEntry>> {
    let sql = format!("{SELECT_ENTRIES} ORDER BY id DESC");
    rows(db, &sql, [], read_entry)
}

/// The same, reading no further than `visit` asks.
pub fn visit_changes(
    db: &Connection,
    mut visit: impl FnMut(LogEntry) -> ControlFlow<()>,
) -> Result<()> {
    let mut query = db.prepare(&format!("{SELECT_ENTRIES} ORDER BY id DESC"))?;
    for entry in query.query_map([], read_entry)? {
        if visit(entry?).is_break() {
            break;
        }
    }
    Ok(())
}

/// Any change to the database, an undo too, makes it another.
pub fn latest_change(db: &Connection) -> Result<ChangeId> {
    let sql = "SELECT coalesce(max(id), 0) FROM change_log";
    Ok(db.prepare_cached(sql)?.query_row([], |row| row.get(0))?)
}

pub fn change(db: &Connection, id: ChangeId) -> Result<Option<LogEntry>> {
    let sql = format!("{SELECT_ENTRIES} WHERE id = ?");
    Ok(rows(db, &sql, [id], read_entry)?.pop())
}

/// The first undo of a change, or the first redo of an undo.
pub fn reversal_of(db: &Connection, id: ChangeId) -> Result<Option<ChangeId>> {
    let sql = "SELECT later.id FROM change_log reversed JOIN change_log later
               WHERE reversed.id = ? AND later.id > reversed.id
                 AND later.action = iif(reversed.action = 'undo', 'redo', 'undo')
                 AND later.description = reversed.description
               ORDER BY later.id LIMIT 1";
    Ok(column(db, sql, [id])?.pop())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum FileRole {
    Imported,
    Exported,
    Backup,
}

/// A row of `file_history`.
pub(super) struct FileNote {
    path: String,
    role: String,
    at: String,
}

pub fn note_file(db: &Connection, path: &Path, role: FileRole) -> Result<()> {
    let note = FileNote {
        path: stored_path(path),
        role: role.as_ref().to_owned(),
        at: clock::stamp(),
    };
    save_file_note(db, &note)
}

pub(super) fn save_file_note(db: &Connection, note: &FileNote) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO file_history (path, role, at) VALUES (?, ?, ?)";
    let values = [&note.path, &note.role, &note.at];
    db.prepare_cached(sql)?.execute(values)?;
    Ok(())
}

pub(super) fn file_notes(db: &Connection) -> Result<Vec<FileNote>> {
    rows(db, "SELECT path, role, at FROM file_history", [], |row| {
        Ok(FileNote {
            path: row.get("path")?,
            role: row.get("role")?,
            at: row.get("at")?,
        })
    })
}

pub fn was_imported(db: &Connection, path: &Path) -> Result<bool> {
    let sql = "SELECT 1 FROM file_history WHERE path = ? AND role = ?";
    let values = params![stored_path(path), FileRole::Imported.as_ref()];
    Ok(db.prepare(sql)?.exists(values)?)
}

/// The files of one role with their times, newest first. Some may be gone by now.
pub fn files(db: &Connection, role: FileRole) -> Result<Vec<(PathBuf, String)>> {
    let sql = "SELECT path, at FROM file_history WHERE role = ? ORDER BY at DESC";
    rows(db, sql, [role.as_ref()], |row| {
        let path: String = row.get("path")?;
        Ok((PathBuf::from(path), row.get("at")?))
    })
}

/// The full path, so that a file is known again from any folder. The file need not exist yet.
fn stored_path(path: &Path) -> String {
    let full = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
    let full = full.as_deref().unwrap_or(path);
    full.to_string_lossy().into_owned()
}
