//! The plain types that a course is made of.

mod course;
mod coursework;
mod ids;
mod mark;
mod person;
mod score;
mod student;

pub use course::{Course, Curve, CurveKind, CurveRule, DAY, HOUR, LatePolicy};
pub use coursework::{Assignment, Category, Due, Extension, Within, are_all_numbered, free_title};
pub use ids::{AssignmentId, CategoryId, CourseId, CurveId, NO_CHANGE, ScorePlace, StudentId};
pub use mark::{GivenScore, MarkText, MarkValue, ScoreMark, mark_key};
pub use person::{Handle, Person, filled};
pub use score::{Amount, HUNDRED, Score, Work};
pub use student::{Override, Student};
