//! Late penalties, with grace, extensions and a bank of slip days.

use num_traits::Zero;

use super::Policy;
use super::exact::{self, Exact};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Assignment, DAY, LatePolicy, StudentRecord, Work};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lateness {
    pub slip_days: i64,
    /// The days or hours that are charged for.
    pub units: i64,
}

/// Each assignment that is late past its extension and the grace. Slip days go in order of due
/// date, and only to graded work that counts and that a penalty could touch.
pub(super) fn assess(policy: &Policy, record: &StudentRecord) -> Vec<(usize, Lateness)> {
    let has_any_penalty = policy.has_any_penalty();
    if !has_any_penalty && policy.slip_days == 0 {
        return Vec::new();
    }

    let mut overdue = Vec::new();
    for index in policy.counting() {
        let assignment = &policy.assignments[index];
        let work = record.work[index];
        if !may_be_penalised(work, assignment) {
            continue;
        }
        let late = policy.late_policy(assignment);
        // A course with no penalty at all still counts its slip days.
        if has_any_penalty && !late.has_penalty() {
            continue;
        }
        let extension = record.extension(index);
        let extended_by = extension.map_or(0, |extension| extension.seconds(assignment.due));
        let seconds = work.late_seconds - extended_by.saturating_add(late.grace_seconds);
        if seconds > 0 {
            overdue.push((index, seconds));
        }
    }
    // Work with no due date comes last.
    overdue.sort_by_key(|&(index, _)| {
        let deadline = policy.assignments[index].due.map(|due| due.deadline());
        (deadline.is_none(), deadline, index)
    });

    let mut slip_days_left = i64::from(policy.slip_days);
    let mut assessed = Vec::with_capacity(overdue.len());
    for (index, seconds) in overdue {
        let slip_days = units_begun(seconds, DAY).min(slip_days_left);
        slip_days_left -= slip_days;
        let late = policy.late_policy(&policy.assignments[index]);
        let units = units_begun(seconds - slip_days * DAY, late.unit_seconds);
        assessed.push((index, Lateness { slip_days, units }));
    }
    assessed
}

/// Slip days and extensions are for first attempts.
pub(super) fn of_retake(late: LatePolicy, late_seconds: i64) -> Option<Lateness> {
    let units = units_begun(late_seconds - late.grace_seconds, late.unit_seconds);
    (units > 0).then_some(Lateness {
        slip_days: 0,
        units,
    })
}

#[inline]
fn may_be_penalised(work: Work, assignment: &Assignment) -> bool {
    work.is_late() && work.score.number().is_some() && assignment.points > Decimal::ZERO
}

/// Part of a unit counts as a whole one.
fn units_begun(seconds: i64, unit: i64) -> i64 {
    seconds.max(0).unsigned_abs().div_ceil(unit.unsigned_abs()) as i64
}

pub(super) fn penalty(late: LatePolicy, units: i64, score: &Exact, possible: Decimal) -> Exact {
    let in_full = exact::percent_of(late.percent, possible) * exact::whole(units);
    let above_floor = score - exact::percent_of(late.floor, possible);
    in_full.min(above_floor).max(Exact::zero())
}
