//! Whether a database is backed up each day, and where. The choice is kept in the database, so that
//! it goes with a stick to another computer.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, params};

use crate::base::clock;
use crate::base::error::Result;
use crate::store::connection::connect;
use crate::store::select::rows;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BackupSetting {
    pub is_on: bool,
    /// None for the data folder.
    pub moved_to: Option<PathBuf>,
}

impl BackupSetting {
    /// None if the user has never chosen.
    pub fn read(db: &Connection) -> Result<Option<Self>> {
        let sql = "SELECT is_on, folder FROM backup_setting_history ORDER BY id DESC LIMIT 1";
        let mut latest = rows(db, sql, [], |row| {
            let folder: Option<String> = row.get("folder")?;
            Ok(Self {
                is_on: row.get("is_on")?,
                moved_to: folder.map(PathBuf::from),
            })
        })?;
        Ok(latest.pop())
    }

    /// The same, from a file that may be missing, damaged or of an older format. It is not changed.
    pub fn salvage(database: &Path) -> Option<Self> {
        Self::read(&connect(database).ok()?).ok()?
    }

    pub fn save(&self, db: &Connection) -> Result<()> {
        let sql = "INSERT INTO backup_setting_history (at, is_on, folder) VALUES (?, ?, ?)";
        let folder = self.moved_to.as_deref().map(Path::to_string_lossy);
        db.execute(sql, params![clock::stamp(), self.is_on, folder])?;
        Ok(())
    }
}
