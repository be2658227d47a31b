//! Terms, marks, retakes and people. An old course gets none of them, and nobody is linked.

use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &[
        "assignment",
        "category",
        "course",
        "mark",
        "retake",
        "score",
        "score_history",
        "student",
        "student_person",
        "term",
        "term_grade",
        "term_part",
        "term_remark",
    ],
    removes_from: &[],
    run: |db| Ok(db.execute_batch(include_str!("grades.sql"))?),
};
