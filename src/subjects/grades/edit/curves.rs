//! Adding and removing curves.

use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::subjects::grades::book::{load_calendar, load_policy};
use crate::subjects::grades::model::{Assignment, Course, Curve, CurveId, CurveRule};
use crate::subjects::grades::rules::exact;
use crate::subjects::grades::sql;

pub const COURSE_GRADE: &str = "the course grade";

/// Which curves to remove.
pub enum CurveChoice {
    Numbered(CurveId),
    OnCourseGrade,
    OnAssignments(Vec<Assignment>),
}

impl CurveChoice {
    fn includes(&self, curve: &Curve) -> bool {
        match self {
            Self::Numbered(id) => curve.id == *id,
            Self::OnCourseGrade => curve.assignment.is_none(),
            Self::OnAssignments(chosen) => chosen
                .iter()
                .any(|assignment| Some(assignment.id) == curve.assignment),
        }
    }
}

pub fn add_to_course_grade(
    db: &Connection,
    course: &Course,
    rule: CurveRule,
    notices: &mut Notices,
) -> Result<()> {
    if rule.is_fitted() {
        return Err(Error::usage("--mean and --top need an assignment")
            .hint("the course grade takes --add, or another `scale`"));
    }
    let earlier = sql::curves::all(db, course.id)?;
    if earlier.iter().any(|curve| curve.assignment.is_none()) {
        warn_of_stacking(COURSE_GRADE, notices);
    }
    if !load_calendar(db, course)?.is_empty() {
        notices.note("it is added to the percent of each period that is not closed");
    }
    sql::curves::add(db, course.id, None, rule)
}

pub fn add_to_assignments(
    db: &Connection,
    course: &Course,
    assignments: &[Assignment],
    rule: CurveRule,
    notices: &mut Notices,
) -> Result<()> {
    let earlier = sql::curves::all(db, course.id)?;
    for assignment in assignments {
        if rule.is_fitted() {
            check_aim(assignment, rule)?;
        }
        let id = Some(assignment.id);
        if earlier.iter().any(|curve| curve.assignment == id) {
            warn_of_stacking(&assignment.title, notices);
        }
        sql::curves::add(db, course.id, id, rule)?;
    }
    tell_new_means(db, course, assignments, notices)
}

/// Returns how many there were.
pub fn remove(db: &Connection, course: &Course, choice: &CurveChoice) -> Result<usize> {
    let mut curves = sql::curves::all(db, course.id)?;
    curves.retain(|curve| choice.includes(curve));
    if curves.is_empty() {
        let cause = format!("{} has no such curve", course.label);
        return Err(Error::new(cause).hint("see `curve list`"));
    }
    let calendar = load_calendar(db, course)?;
    for assignment in sql::assignments::all(db, course.id)? {
        if curves
            .iter()
            .any(|curve| curve.assignment == Some(assignment.id))
        {
            calendar.check_open(&assignment)?;
        }
    }
    for curve in &curves {
        sql::curves::remove(db, curve.id)?;
    }
    Ok(curves.len())
}

fn warn_of_stacking(curved: &str, notices: &mut Notices) {
    notices.warn(format!(
        "{curved} already had a curve, and this one comes on top of it"
    ));
}

/// More points than are possible were probably meant as a percent.
fn check_aim(assignment: &Assignment, rule: CurveRule) -> Result<()> {
    let Assignment { title, points, .. } = assignment;
    let amount = rule.amount;
    let aim = amount.of(*points);
    if aim <= Decimal::ZERO || (aim > *points && !amount.is_percent()) {
        let cause = format!("{title} is out of {points}, so {amount} is no score to aim at");
        return Err(Error::new(cause).hint("give points, or a percent with its sign, as in 75%"));
    }
    Ok(())
}

fn tell_new_means(
    db: &Connection,
    course: &Course,
    assignments: &[Assignment],
    notices: &mut Notices,
) -> Result<()> {
    let policy = load_policy(db, course)?;
    for (assignment, curve) in policy.assignments.iter().zip(&policy.curves) {
        if let Some(curve) = curve
            && assignments.contains(assignment)
        {
            let scores = sql::scores::enrolled_numbers(db, course.id, assignment.id)?;
            if let Some(mean) = exact::mean(&scores) {
                let raw = exact::rounded(&mean, 2);
                let curved = exact::rounded(&curve.apply(&mean), 2);
                tell_new_mean(&assignment.title, raw, curved, notices);
            }
        }
    }
    Ok(())
}

fn tell_new_mean(title: &str, raw: Decimal, curved: Decimal, notices: &mut Notices) {
    let effect = format!("the mean of {title} goes from {raw} to {curved}");
    if curved < raw {
        notices.warn(format!("this lowers scores: {effect}"));
    } else {
        notices.note(effect);
    }
}
