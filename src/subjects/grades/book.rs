//! A course read into memory, so that the rules can work on it with no database.

use foldhash::HashMap;
use rusqlite::Connection;

use super::model::{
    Assignment, AssignmentId, Course, Curve, Extension, Score, ScorePlace, Student, StudentId, Work,
};
use super::rules::{Marks, Policy, Standing, Total, curves, extension_on};
use super::sql;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;

#[derive(Debug, Clone)]
pub struct Book {
    pub course: Course,
    pub policy: Policy,
    pub records: Vec<StudentRecord>,
}

/// One student's work. An assignment is known by its index in the policy.
#[derive(Debug, Clone)]
pub struct StudentRecord {
    pub student: Student,
    pub work: Vec<Work>,
    pub extensions: Vec<(usize, Extension)>,
    pub comments: Vec<(usize, String)>,
}

impl StudentRecord {
    pub fn comment(&self, assignment: usize) -> Option<&str> {
        let (_, comment) = self.comments.iter().find(|(on, _)| *on == assignment)?;
        Some(comment)
    }

    pub fn extension(&self, assignment: usize) -> Option<Extension> {
        extension_on(&self.extensions, assignment)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScoreForm {
    Raw,
    /// After curves and late penalties.
    Adjusted,
}

impl Book {
    pub fn load(db: &Connection, course: Course, students: Vec<Student>) -> Result<Self> {
        let policy = load_policy(db, &course)?;
        let indexes = indexes_by_id(&policy.assignments);

        let mut extensions: HashMap<StudentId, Vec<(usize, Extension)>> = HashMap::default();
        for (place, extension) in sql::extensions::all(db, course.id)? {
            if let Some(&index) = indexes.get(&place.assignment) {
                extensions
                    .entry(place.student)
                    .or_default()
                    .push((index, extension));
            }
        }

        let mut records = Vec::with_capacity(students.len());
        for student in students {
            interrupt::check()?;
            let mut work = vec![Work::default(); indexes.len()];
            let mut comments = Vec::new();
            sql::scores::visit_work(db, student.id, |assignment, done, comment| {
                let Some(&index) = indexes.get(&assignment) else {
                    return;
                };
                work[index] = done;
                if let Some(comment) = comment {
                    comments.push((index, comment));
                }
            })?;
            records.push(StudentRecord {
                extensions: extensions.remove(&student.id).unwrap_or_default(),
                student,
                work,
                comments,
            });
        }
        Ok(Self {
            course,
            policy,
            records,
        })
    }

    /// With the students who have not withdrawn.
    pub fn load_enrolled(db: &Connection, course: Course) -> Result<Self> {
        let mut students = sql::students::all(db, course.id)?;
        students.retain(|student| !student.withdrawn);
        Self::load(db, course, students)
    }

    pub fn standing(&self, record: &StudentRecord) -> Standing {
        self.policy.standing(&record.work, &record.extensions)
    }

    /// A total's letter, unless the student has an override.
    pub fn letter<'a>(&'a self, record: &'a StudentRecord, total: &Total) -> Option<&'a str> {
        match &record.student.overridden {
            Some(overridden) => Some(&overridden.letter),
            None => Some(self.policy.scale.letter(total.percent?)),
        }
    }

    /// A student's score on each assignment.
    pub fn scores(&self, record: &StudentRecord, form: ScoreForm) -> Vec<Score> {
        let mut scores: Vec<Score> = record.work.iter().map(|work| work.score).collect();
        if form == ScoreForm::Adjusted {
            let standing = self.standing(record);
            for (index, score) in scores.iter_mut().enumerate() {
                *score = standing.adjusted(index, *score);
            }
        }
        scores
    }

    /// The scores that curves and penalties change, as they come out.
    pub fn changed_by_adjustment(&self) -> Vec<(ScorePlace, Decimal)> {
        let mut changed = Vec::new();
        for record in &self.records {
            let standing = self.standing(record);
            for (index, assignment) in self.policy.assignments.iter().enumerate() {
                let raw = record.work[index].score;
                let adjusted = standing.adjusted(index, raw);
                if adjusted != raw
                    && let Score::Graded(number) = adjusted
                {
                    changed.push((ScorePlace::new(record.student.id, assignment.id), number));
                }
            }
        }
        changed
    }
}

pub fn indexes_by_id(assignments: &[Assignment]) -> HashMap<AssignmentId, usize> {
    let ids = assignments.iter().map(|assignment| assignment.id);
    ids.zip(0..).collect()
}

pub fn load_policy(db: &Connection, course: &Course) -> Result<Policy> {
    let categories = sql::categories::all(db, course.id)?;
    let assignments = sql::assignments::all(db, course.id)?;
    let mut policy = Policy::new(categories, assignments);
    policy.late = course.late;
    policy.scale = sql::courses::scale(db, course.id)?;
    for curve in sql::curves::all(db, course.id)? {
        apply_curve(db, course, &mut policy, curve)?;
    }
    Ok(policy)
}

pub fn load_marks(db: &Connection, course: &Course) -> Result<Marks> {
    let scale = sql::courses::scale(db, course.id)?;
    Ok(Marks::new(sql::marks::all(db, course.id)?, &scale))
}

fn apply_curve(db: &Connection, course: &Course, policy: &mut Policy, curve: Curve) -> Result<()> {
    let Some(index) = curve.assignment.and_then(|id| policy.index_of(id)) else {
        policy.raise_by(curve.rule.amount);
        return Ok(());
    };
    let assignment = &policy.assignments[index];
    let scores = if curve.rule.is_fitted() {
        sql::scores::enrolled_numbers(db, course.id, assignment.id)?
    } else {
        Vec::new()
    };
    let earlier = policy.curves[index].take();
    policy.curves[index] = Some(curves::fit(earlier, curve.rule, assignment.points, &scores));
    Ok(())
}
