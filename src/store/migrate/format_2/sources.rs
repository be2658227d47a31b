//! Each source's last word. A word is put down to a system only where format 1 proves it.

use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &[
        "assignment",
        "exported_sheet_history",
        "exported_word_history",
        "grade_import",
        "score",
        "score_conflict",
        "score_word",
    ],
    removes_from: &["student_column"],
    run: |db| Ok(db.execute_batch(include_str!("sources.sql"))?),
};
