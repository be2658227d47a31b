//! The permanent records: what was done, and which files hold some of our data.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, params};

use super::rows;
use crate::base::clock;
use crate::base::error::Result;

#[derive(Debug, Clone, Copy)]
pub(super) enum Action {
    Do,
    Undo,
    Redo,
    Restore,
}

pub struct LogEntry {
    pub id: i64,
    pub at: String,
    pub action: String,
    pub description: String,
    pub command: String,
}

pub(super) fn open_change(
    db: &Connection,
    action: Action,
    description: &str,
    command: &str,
) -> Result<i64> {
    db.prepare_cached(
        "INSERT INTO change_log (at, action, description, command) VALUES (?, lower(?), ?, ?)",
    )?
    .execute(params![
        clock::stamp(),
        format!("{action:?}"),
        description,
        command
    ])?;
    let id = db.last_insert_rowid();
    db.prepare_cached("INSERT INTO open_change_log VALUES (?)")?
        .execute([id])?;
    Ok(id)
}

pub(super) fn reword(db: &Connection, id: i64, description: &str, command: &str) -> Result<()> {
    db.prepare_cached("UPDATE change_log SET description = ?, command = ? WHERE id = ?")?
        .execute(params![description, command, id])?;
    Ok(())
}

pub(super) fn close_change(db: &Connection) -> Result<()> {
    db.prepare_cached("DELETE FROM open_change_log")?
        .execute([])?;
    Ok(())
}

/// The whole log, newest first.
pub fn changes(db: &Connection) -> Result<Vec<LogEntry>> {
    rows(
        db,
        "SELECT id, at, action, description, command FROM change_log ORDER BY id DESC",
        [],
        |row| {
            Ok(LogEntry {
                id: row.get(0)?,
                at: row.get(1)?,
                action: row.get(2)?,
                description: row.get(3)?,
                command: row.get(4)?,
            })
        },
    )
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    Imported,
    Exported,
    Backup,
}

fn full_name(path: &Path) -> String {
    let full = path.canonicalize().or_else(|_| std::path::absolute(path));
    full.as_deref()
        .unwrap_or(path)
        .to_string_lossy()
        .into_owned()
}

pub fn note_file(db: &Connection, path: &Path, role: FileRole) -> Result<()> {
    db.prepare_cached("INSERT OR REPLACE INTO file_history VALUES (?, lower(?), ?)")?
        .execute([full_name(path), format!("{role:?}"), clock::stamp()])?;
    Ok(())
}

pub fn was_imported(db: &Connection, path: &Path) -> Result<bool> {
    Ok(db
        .prepare("SELECT 1 FROM file_history WHERE path = ? AND role = 'imported'")?
        .exists([full_name(path)])?)
}

/// The files of one role with their times, newest first. Some may be gone by now.
pub fn files(db: &Connection, role: FileRole) -> Result<Vec<(PathBuf, String)>> {
    let sql = "SELECT path, at FROM file_history WHERE role = lower(?) ORDER BY at DESC";
    rows(db, sql, [format!("{role:?}")], |row| {
        Ok((row.get::<_, String>(0)?.into(), row.get(1)?))
    })
}
