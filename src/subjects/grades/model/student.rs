//! A person's enrolment in a course.

use chrono::NaiveDate;

use super::{Person, StudentId};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Student {
    pub id: StudentId,
    pub person: Person,
    /// The section that a file last gave. If the person's differs, it was set by hand.
    pub imported_section: Option<String>,
    /// A late joiner is excused from work due before this day.
    pub joined_on: Option<NaiveDate>,
    pub withdrawn: bool,
    /// On the course as a whole.
    pub remark: Remark,
}

impl Student {
    /// One who is not stored yet.
    pub fn named(name: &str) -> Self {
        Self {
            person: Person::named(name),
            ..Self::default()
        }
    }
}

/// The teacher's words on a student's term or course.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Remark {
    pub overridden: Option<Override>,
    pub comment: Option<String>,
}

/// A letter that stands whatever the scores.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Override {
    pub letter: String,
    pub reason: String,
}
