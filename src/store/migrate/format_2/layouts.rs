//! A course remembers the layout of its files. Format 1 remembered none.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &["course_layout"],
    removes_from: &[],
    run: add_course_layout,
};

fn add_course_layout(db: &Connection) -> Result<()> {
    db.execute_batch(
        "CREATE TABLE course_layout (
            course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
            system TEXT NOT NULL,
            part TEXT NOT NULL CHECK (part IN ('column', 'row')),
            label TEXT NOT NULL,
            role TEXT NOT NULL,
            PRIMARY KEY (course_id, system, part, label)
        ) STRICT, WITHOUT ROWID",
    )?;
    Ok(())
}
