//! A type for each id. Where there is a default, it marks a value that has not been stored yet.

use crate::base::id::row_id;
use crate::store::ChangeId;

row_id!(CourseId);
row_id!(CurveId);
row_id!(
    /// One export of our own sheet.
    SheetId
);
row_id!(
    #[derive(Default)]
    StudentId
);
row_id!(
    #[derive(Default)]
    AssignmentId
);
row_id!(
    #[derive(Default)]
    CategoryId
);
row_id!(
    #[derive(Default)]
    TermId
);
row_id!(
    /// Students whom the user has linked share one.
    PersonId
);

/// Comes before every change in the log.
pub const NO_CHANGE: ChangeId = ChangeId(0);

/// Where a score goes: one student, on one assignment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScorePlace {
    pub student: StudentId,
    pub assignment: AssignmentId,
}

impl ScorePlace {
    pub fn new(student: StudentId, assignment: AssignmentId) -> Self {
        Self {
            student,
            assignment,
        }
    }
}
