//! All that a course holds on one student.

use super::{Extension, GivenScore, MarkText, Remark, Score, Student, TermId, Work};
use crate::base::decimal::Decimal;

/// An assignment is known here by its index in the course's list of them.
#[derive(Debug, Clone, Default)]
pub struct StudentRecord {
    pub student: Student,
    pub work: Vec<Work>,
    pub extensions: Vec<(usize, Extension)>,
    pub comments: Vec<(usize, String)>,
    /// In the order in which they were taken.
    pub retakes: Vec<(usize, Retake)>,
    pub closed_grades: Vec<(TermId, ClosedGrade)>,
    pub term_remarks: Vec<(TermId, Remark)>,
}

impl StudentRecord {
    pub fn comment(&self, assignment: usize) -> Option<&str> {
        value_for(&self.comments, assignment).map(String::as_str)
    }

    pub fn extension(&self, assignment: usize) -> Option<Extension> {
        value_for(&self.extensions, assignment).copied()
    }

    pub fn retakes_of(&self, assignment: usize) -> impl Iterator<Item = Retake> {
        let retakes = self.retakes.iter();
        retakes.filter_map(move |&(of, retake)| (of == assignment).then_some(retake))
    }

    pub fn closed_grade(&self, term: TermId) -> Option<&ClosedGrade> {
        value_for(&self.closed_grades, term)
    }

    pub fn term_remark(&self, term: TermId) -> Option<&Remark> {
        value_for(&self.term_remarks, term)
    }

    /// Marked missing, and not made up by a retake.
    pub fn is_missing(&self, assignment: usize) -> bool {
        self.work[assignment].score == Score::Missing
            && self.retakes_of(assignment).next().is_none()
    }
}

fn value_for<K: PartialEq, V>(pairs: &[(K, V)], key: K) -> Option<&V> {
    let (_, value) = pairs.iter().find(|(other, _)| *other == key)?;
    Some(value)
}

/// An attempt after the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Retake {
    pub earned: Decimal,
    pub mark: Option<MarkText>,
    pub late_seconds: i64,
    /// The last retake's rule is the one that holds.
    pub keep: KeepAttempt,
    /// The most that this attempt counts for, as a percent.
    pub cap: Option<Decimal>,
}

impl Retake {
    pub fn work(self) -> Work {
        let given = GivenScore {
            score: Score::Graded(self.earned),
            mark: self.mark,
        };
        given.late_by(self.late_seconds)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum KeepAttempt {
    #[default]
    Higher,
    Latest,
    Mean,
}

impl KeepAttempt {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// What a term stored when it was closed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClosedGrade {
    pub percent: Option<Decimal>,
    pub letter: Option<String>,
    /// The student was enrolled then, and so stays in the term's report after leaving.
    pub was_reported: bool,
}
