//! A course read into memory, so that the rules can work on it with no database.

use foldhash::HashMap;
use rusqlite::Connection;

use super::model::{Course, CurveKind, Extension, Student, Work};
use super::rules::{Policy, Standing, curves};
use super::sql;
use super::sql::scores::Place;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;

#[derive(Debug, Clone)]
pub struct Book {
    pub course: Course,
    pub policy: Policy,
    pub records: Vec<Record>,
}

/// One student's work. Assignments are counted as in the policy.
#[derive(Debug, Clone, Default)]
pub struct Record {
    pub student: Student,
    pub work: Vec<Work>,
    pub extensions: Vec<(usize, Extension)>,
    pub comments: Vec<(usize, String)>,
}

impl Record {
    pub fn comment(&self, assignment: usize) -> Option<&str> {
        self.comments
            .iter()
            .find(|(at, _)| *at == assignment)
            .map(|(_, comment)| &**comment)
    }
}

pub fn policy(db: &Connection, course: &Course) -> Result<Policy> {
    let mut policy = Policy::new(
        sql::courses::categories(db, course.id)?,
        sql::assignments::all(db, course.id)?,
    );
    (policy.late, policy.scale) = (course.late, sql::courses::scale(db, course.id)?);
    for curve in sql::courses::curves(db, course.id)? {
        let Some(at) = policy
            .assignments
            .iter()
            .position(|it| Some(it.id) == curve.assignment)
        else {
            policy.raise_by(curve.amount);
            continue;
        };
        let assignment = &policy.assignments[at];
        let scores = match curve.kind {
            CurveKind::Add => Vec::new(),
            CurveKind::Mean | CurveKind::Top => sql::scores::numbers(db, course.id, assignment.id)?,
        };
        policy.curves[at] = Some(curves::fit(
            policy.curves[at].take(),
            curve,
            assignment.points,
            &scores,
        ));
    }
    Ok(policy)
}

impl Book {
    /// The scores that curves and penalties change, as they come out.
    pub fn adjusted_scores(&self) -> Vec<(Place, Decimal)> {
        let mut adjusted = Vec::new();
        for record in &self.records {
            let standing = self.standing(record);
            for (at, (work, assignment)) in
                record.work.iter().zip(&self.policy.assignments).enumerate()
            {
                let place = Place {
                    student: record.student.id,
                    assignment: assignment.id,
                };
                let changed =
                    Some(standing.adjusted(at, work.score)).filter(|score| *score != work.score);
                adjusted.extend(
                    changed
                        .and_then(|score| score.number())
                        .map(|number| (place, number)),
                );
            }
        }
        adjusted
    }

    /// The students who have not withdrawn.
    pub fn enrolled(db: &Connection, course: Course) -> Result<Self> {
        let mut students = sql::students::all(db, course.id)?;
        students.retain(|student| !student.withdrawn);
        Self::of(db, course, students)
    }

    pub fn of(db: &Connection, course: Course, students: Vec<Student>) -> Result<Self> {
        let policy = policy(db, &course)?;
        let position: HashMap<_, _> = policy
            .assignments
            .iter()
            .enumerate()
            .map(|(at, it)| (it.id, at))
            .collect();
        let mut extensions: HashMap<_, Vec<_>> = HashMap::default();
        for (
            Place {
                student,
                assignment,
            },
            extension,
        ) in sql::scores::extensions(db, course.id)?
        {
            extensions
                .entry(student)
                .or_default()
                .extend(position.get(&assignment).map(|&at| (at, extension)));
        }
        let record = |student: Student| {
            interrupt::check()?;
            let (mut work, mut comments) = (vec![Work::default(); position.len()], Vec::new());
            sql::scores::each_of_student(db, student.id, |assignment, done, comment| {
                if let Some(&at) = position.get(&assignment) {
                    work[at] = done;
                    comments.extend(comment.map(|comment| (at, comment)));
                }
            })?;
            Ok(Record {
                extensions: extensions.remove(&student.id).unwrap_or_default(),
                student,
                work,
                comments,
            })
        };
        let records = students.into_iter().map(record).collect::<Result<_>>()?;
        Ok(Self {
            course,
            policy,
            records,
        })
    }

    pub fn standing(&self, record: &Record) -> Standing {
        self.policy.standing(&record.work, &record.extensions)
    }
}
