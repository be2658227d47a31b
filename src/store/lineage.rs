//! Whether two databases are one and the same at different times, which their logs tell. Only then
//! does an id in one mean the same student in the other.

use chrono::NaiveDate;
use rusqlite::{Connection, Row};

use super::log::{ChangeId, LogAction};
use super::select::rows;
use crate::base::error::Result;

const SELECT_MARKS: &str = "SELECT id, at, action, description, command FROM change_log";

/// Enough of a log entry to know it again.
#[derive(Debug, Clone)]
pub(super) struct LogMark {
    id: ChangeId,
    at: String,
    action: String,
    /// None if a purge may have reworded it.
    wording: Option<String>,
}

impl LogMark {
    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let description: String = row.get("description")?;
        let command: String = row.get("command")?;
        Ok(Self {
            id: row.get("id")?,
            at: row.get("at")?,
            action: row.get("action")?,
            wording: (!command.is_empty()).then_some(description),
        })
    }

    pub fn latest(db: &Connection) -> Result<Option<Self>> {
        let sql = format!("{SELECT_MARKS} ORDER BY id DESC LIMIT 1");
        Ok(rows(db, &sql, [], Self::from_row)?.pop())
    }

    /// This one's place in another log, and all that follows it there. The oldest first.
    pub fn onwards_in(mark: Option<&Self>, db: &Connection) -> Result<Vec<Self>> {
        let first = mark.map_or(ChangeId(0), |mark| mark.id);
        let sql = format!("{SELECT_MARKS} WHERE id >= ? ORDER BY id");
        rows(db, &sql, [first], Self::from_row)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_worded_alike = match (&self.wording, &other.wording) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => true,
        };
        self.id == other.id && self.at == other.at && self.action == other.action && is_worded_alike
    }

    pub fn is_a_restore(&self) -> bool {
        self.action == LogAction::Restore.as_ref()
    }

    pub fn was_made_on(&self, day: NaiveDate) -> bool {
        self.at.starts_with(&day.to_string())
    }
}

/// How a backup's past stands to the database's.
#[derive(Debug, Clone, Copy)]
pub struct SharedPast {
    /// The last change before their logs part. It is 0 if they share none.
    pub last_change: ChangeId,
    /// The backup has no change that the database lacks.
    pub is_whole_backup: bool,
}

pub fn shared_past(present: &Connection, backup: &Connection) -> Result<SharedPast> {
    let ours = LogMark::onwards_in(None, present)?;
    let theirs = LogMark::onwards_in(None, backup)?;
    let pairs = ours.iter().zip(&theirs);
    let shared = pairs.take_while(|(our, their)| our.is_same_as(their));
    let count = shared.count();
    Ok(SharedPast {
        last_change: theirs[..count].last().map_or(ChangeId(0), |mark| mark.id),
        is_whole_backup: count == theirs.len(),
    })
}

/// Takes the latest entry out of the log, as if it had never been made.
pub(super) fn forget_change(db: &Connection, id: ChangeId) -> Result<()> {
    db.execute("DELETE FROM change_log WHERE id = ?", [id])?;
    let sql = "UPDATE sqlite_sequence SET seq = ? - 1 WHERE name = 'change_log'";
    db.execute(sql, [id])?;
    Ok(())
}
