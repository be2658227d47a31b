//! The choice of where daily backups go, and Windows paths as people write them.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &[
        "backup_setting_history",
        "file_history",
        "grade_import",
        "written_file_history",
        "written_score_history",
        "freq_report",
        "joined",
        "shapes",
    ],
    removes_from: &[],
    run,
};

const NEW_TABLE: &str = "
    CREATE TABLE backup_setting_history (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        is_on INTEGER NOT NULL,
        folder TEXT
    ) STRICT";

/// Each table that holds full paths, and their column.
const PATH_COLUMNS: [(&str, &str); 7] = [
    ("file_history", "path"),
    ("grade_import", "path"),
    ("written_file_history", "path"),
    ("written_score_history", "path"),
    ("freq_report", "source"),
    ("joined", "source"),
    ("shapes", "file"),
];

fn run(db: &Connection) -> Result<()> {
    db.execute_batch(NEW_TABLE)?;
    // Format 1 has `\\?\C:\marks.csv`, which would not be known again as `C:\marks.csv`.
    for (table, column) in PATH_COLUMNS {
        db.execute_batch(&format!(
            r"UPDATE OR IGNORE {table} SET {column} = replace({column}, '\\?\', '')
              WHERE {column} LIKE '\\?\_:%'"
        ))?;
    }
    Ok(())
}
