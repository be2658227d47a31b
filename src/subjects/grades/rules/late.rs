//! Late penalties, with grace, extensions and a bank of slip days.

use num_traits::Zero;

use super::Policy;
use super::exact::{self, Exact};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Assignment, DAY, Extension, LatePolicy, Work};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lateness {
    pub slip_days: i64,
    /// The days or hours that are charged for.
    pub units: i64,
}

pub fn extension_on(extensions: &[(usize, Extension)], assignment: usize) -> Option<Extension> {
    let &(_, extension) = extensions.iter().find(|(index, _)| *index == assignment)?;
    Some(extension)
}

/// Each assignment that is late past its extension and the grace. Slip days go in order of due
/// date, and only to graded work that counts and that a penalty could touch.
pub(super) fn assess(
    policy: &Policy,
    work: &[Work],
    extensions: &[(usize, Extension)],
) -> Vec<(usize, Lateness)> {
    let late = policy.late;
    if late.percent == Decimal::ZERO && late.slip_days == 0 {
        return Vec::new();
    }

    let mut overdue = Vec::new();
    for index in policy.counting() {
        let assignment = &policy.assignments[index];
        if !may_be_penalised(work[index], assignment) {
            continue;
        }
        let extension = extension_on(extensions, index);
        let extended_by = extension.map_or(0, |extension| extension.seconds(assignment.due));
        let seconds = work[index].late_seconds - extended_by.saturating_add(late.grace_seconds);
        if seconds > 0 {
            overdue.push((index, seconds));
        }
    }
    // Work with no due date comes last.
    overdue.sort_by_key(|&(index, _)| {
        let deadline = policy.assignments[index].due.map(|due| due.deadline());
        (deadline.is_none(), deadline, index)
    });

    let mut slip_days_left = i64::from(late.slip_days);
    let mut assessed = Vec::with_capacity(overdue.len());
    for (index, seconds) in overdue {
        let slip_days = units_begun(seconds, DAY).min(slip_days_left);
        slip_days_left -= slip_days;
        let units = units_begun(seconds - slip_days * DAY, late.unit_seconds);
        assessed.push((index, Lateness { slip_days, units }));
    }
    assessed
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
