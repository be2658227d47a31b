//! The plain types that a course is made of.

mod course;
mod coursework;
mod ids;
mod mark;
mod person;
mod record;
mod remembered;
mod score;
mod student;
mod term;
mod words;

pub use course::{Course, Curve, CurveKind, CurveRule, DAY, HOUR, LatePolicy, SchoolYear};
pub use coursework::{Assignment, Category, Due, Extension, Within, are_all_numbered, free_title};
pub use ids::{
    AssignmentId, CategoryId, CourseId, CurveId, NO_CHANGE, PersonId, ScorePlace, SheetId,
    StudentId, TermId,
};
pub use mark::{GivenScore, MarkText, MarkValue, ScoreMark, mark_key};
pub use person::{Handle, Person, filled};
pub use record::{ClosedGrade, KeepAttempt, Retake, StudentRecord};
pub use remembered::Remembered;
pub use score::{Amount, HUNDRED, Score, Work, rescaled};
pub use student::{Override, Remark, Student};
pub use term::{Days, Span, Term, TermKind, TermPart};
pub use words::{Word, WordSource, Words};
