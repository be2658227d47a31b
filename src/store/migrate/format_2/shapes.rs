//! A shape may be a recording, and one from standard input names that in words.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::migrate::rebuild::{ComputedColumn, TableRebuild};
use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &["shapes"],
    removes_from: &[],
    run,
};

const SHAPES: &str = "CREATE TABLE shapes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL CHECK (kind IN ('procedure', 'drawing', 'l-system', 'recording')),
    source TEXT NOT NULL,
    file TEXT,
    saved_at TEXT NOT NULL
) STRICT";

fn run(db: &Connection) -> Result<()> {
    let file = ComputedColumn {
        name: "file",
        value: "iif(old.file = '-', 'standard input', old.file)",
    };
    let rebuild = TableRebuild {
        table: "shapes",
        definition: SHAPES,
        computed_columns: &[file],
        ..TableRebuild::default()
    };
    rebuild.run(db)
}
