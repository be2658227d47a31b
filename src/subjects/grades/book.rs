//! A course read into memory, so that the rules can work on it with no database.

use foldhash::HashMap;
use rusqlite::Connection;

use super::model::{
    Assignment, AssignmentId, Course, Curve, Score, ScorePlace, Span, Student, StudentId,
    StudentRecord, Work,
};
use super::rules::{Calendar, Grading, Marks, Policy, curves};
use super::sql;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;

#[derive(Debug, Clone)]
pub struct Book {
    pub course: Course,
    pub policy: Policy,
    pub records: Vec<StudentRecord>,
    /// What its reader is asking about.
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScoreForm {
    Raw,
    /// After curves, late penalties, retakes and replacements.
    Adjusted,
}

impl Book {
    pub fn load(db: &Connection, course: Course, students: Vec<Student>) -> Result<Self> {
        let policy = load_policy(db, &course)?;
        let indexes = indexes_by_id(&policy.assignments);
        let mut extensions = by_student(sql::extensions::all(db, course.id)?, &indexes);
        let retakes = sql::retakes::all(db, course.id)?.into_iter();
        let mut retakes = by_student(retakes.map(|one| (one.place, one.retake)), &indexes);

        let mut records = Vec::with_capacity(students.len());
        for student in students {
            interrupt::check()?;
            let id = student.id;
            let mut record = load_scores(db, student, &indexes)?;
            record.extensions = extensions.remove(&id).unwrap_or_default();
            record.retakes = retakes.remove(&id).unwrap_or_default();
            if !policy.calendar.is_empty() {
                record.closed_grades = sql::term_grades::closed(db, id)?;
                record.term_remarks = sql::term_grades::remarks(db, id)?;
            }
            records.push(record);
        }
        Ok(Self {
            course,
            policy,
            records,
            span: Span::Course,
        })
    }

    /// With the withdrawn too.
    pub fn load_everyone(db: &Connection, course: Course) -> Result<Self> {
        let students = sql::students::all(db, course.id)?;
        Self::load(db, course, students)
    }

    /// Turns to a span, and keeps the students who are in its report.
    pub fn for_report_on(mut self, span: Span) -> Self {
        self.span = span;
        self.records
            .retain(|record| is_reported(&self.policy, record, span));
        self
    }

    pub fn grading<'a>(&'a self, record: &'a StudentRecord) -> Grading<'a> {
        Grading::new(&self.policy, record)
    }

    /// `Biology`, or `Biology, Q1`.
    pub fn title(&self) -> String {
        match self.policy.calendar.name_of(self.span) {
            Some(term) => format!("{}, {term}", self.course.label),
            None => self.course.label.clone(),
        }
    }

    /// The assignments of its span, period by period.
    pub fn shown(&self) -> Vec<usize> {
        let Policy { calendar, .. } = &self.policy;
        let mut shown = self.policy.assignments_in(self.span);
        shown.sort_by_key(|&index| {
            let period = self.policy.period(index);
            period
                .and_then(|id| calendar.position(id))
                .unwrap_or(usize::MAX)
        });
        shown
    }

    /// A student's score on each assignment.
    pub fn scores(&self, record: &StudentRecord, form: ScoreForm) -> Vec<Score> {
        if form == ScoreForm::Raw {
            return record.work.iter().map(|work| work.score).collect();
        }
        let grading = self.grading(record);
        let indexes = 0..record.work.len();
        indexes.map(|index| grading.adjusted(index)).collect()
    }

    /// The scores that count as something else, as they come out.
    pub fn changed_by_adjustment(&self) -> Vec<(ScorePlace, Decimal)> {
        let mut changed = Vec::new();
        for record in &self.records {
            let grading = self.grading(record);
            for (index, assignment) in self.policy.assignments.iter().enumerate() {
                let adjusted = grading.adjusted(index);
                if adjusted != record.work[index].score
                    && let Score::Graded(number) = adjusted
                {
                    changed.push((ScorePlace::new(record.student.id, assignment.id), number));
                }
            }
        }
        changed
    }
}

/// A closed term's report keeps those who have left since.
pub fn is_reported(policy: &Policy, record: &StudentRecord, span: Span) -> bool {
    if !record.student.withdrawn {
        return true;
    }
    let stored = policy
        .term_for(span)
        .and_then(|term| record.closed_grade(term.id));
    stored.is_some_and(|grade| grade.was_reported)
}

type AssignmentIndexes = HashMap<AssignmentId, usize>;

pub fn indexes_by_id(assignments: &[Assignment]) -> AssignmentIndexes {
    let ids = assignments.iter().map(|assignment| assignment.id);
    ids.zip(0..).collect()
}

fn by_student<T>(
    placed: impl IntoIterator<Item = (ScorePlace, T)>,
    indexes: &AssignmentIndexes,
) -> HashMap<StudentId, Vec<(usize, T)>> {
    let mut grouped: HashMap<StudentId, Vec<(usize, T)>> = HashMap::default();
    for (place, value) in placed {
        if let Some(&index) = indexes.get(&place.assignment) {
            grouped
                .entry(place.student)
                .or_default()
                .push((index, value));
        }
    }
    grouped
}

fn load_scores(
    db: &Connection,
    student: Student,
    indexes: &AssignmentIndexes,
) -> Result<StudentRecord> {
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
    Ok(StudentRecord {
        student,
        work,
        comments,
        ..StudentRecord::default()
    })
}

pub fn load_calendar(db: &Connection, course: &Course) -> Result<Calendar> {
    Calendar::new(sql::terms::all(db, course.id)?)
}

pub fn load_policy(db: &Connection, course: &Course) -> Result<Policy> {
    let categories = sql::categories::all(db, course.id)?;
    let assignments = sql::assignments::all(db, course.id)?;
    let mut policy = Policy::new(categories, assignments, load_calendar(db, course)?);
    policy.slip_days = course.slip_days;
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
