//! What an import is asked to do, and what it reports.

use super::summary::Detail;
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Course, Student};

/// What the user has said about a file.
#[derive(Debug, Clone)]
pub struct ImportRequest {
    /// The course to update.
    pub course: Option<String>,
    /// The name of the course to start.
    pub name: Option<String>,
    pub repeat: Repeat,
    /// Each is `TITLE`, or `THEIRS=OURS`.
    pub assignments: Vec<String>,
    /// The term that its columns are in.
    pub term: Option<String>,
    /// For columns whose points the file does not give.
    pub points: Option<Decimal>,
    /// Students who seem to have left are to be withdrawn, even by a file that was imported before.
    pub withdraws_leavers: bool,
    pub detail: Detail,
}

/// What to do about a file, or a name, that has been seen before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    /// The same file changes nothing, and another under its name is refused.
    Careful,
    /// A file that a course has come from goes into it again, with its edits. The dialog does this.
    Follow,
    /// Take it in even if it was taken in before.
    Again,
    /// The course's students and assignments give way to the file's.
    Replace,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ImportCounts {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
}

#[derive(Debug, Clone)]
pub struct ImportOutcome {
    pub course: Course,
    /// Of scores, or of students if the file is only a roster.
    pub counts: ImportCounts,
    pub is_roster: bool,
    /// Those who seem to have left. They are still enrolled.
    pub leavers: Vec<Student>,
}
