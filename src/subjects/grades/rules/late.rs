//! Late penalties, with grace, extensions and a bank of slip days.

use num_traits::Zero;

use super::Policy;
use super::exact::{self, Exact};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{DAY, Extension, LatePolicy, Work};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lateness {
    pub slip_days: i64,
    /// The days or hours that are charged for.
    pub units: i64,
}

fn parts_of(seconds: i64, unit: i64) -> i64 {
    seconds.max(0).unsigned_abs().div_ceil(unit.unsigned_abs()) as i64
}

/// Each assignment that is late past its extension and the grace. Slip days go in order of due date, and only to
/// graded work that counts and that a penalty could touch.
pub(super) fn assess(
    policy: &Policy,
    work: &[Work],
    extensions: &[(usize, Extension)],
) -> Vec<(usize, Lateness)> {
    let (late, assignments) = (policy.late, &policy.assignments);
    if late.percent == Decimal::ZERO && late.slip_days == 0 {
        return Vec::new();
    }
    let overdue = |at: usize| {
        work[at]
            .score
            .number()
            .filter(|_| work[at].late_seconds > 0 && assignments[at].points > Decimal::ZERO)?;
        let extension = extensions.iter().find(|(extended, _)| *extended == at);
        let allowed = extension
            .map_or(0, |(_, it)| it.seconds(assignments[at].due))
            .saturating_add(late.grace_seconds);
        Some((at, work[at].late_seconds - allowed)).filter(|&(_, seconds)| seconds > 0)
    };
    let mut overdue: Vec<(usize, i64)> = policy.counting().filter_map(overdue).collect();
    overdue.sort_by_key(|&(at, _)| {
        (
            assignments[at].due.is_none(),
            assignments[at].due.map(|due| due.deadline()),
            at,
        )
    });
    let mut bank = i64::from(late.slip_days);
    let charge = |(at, seconds)| {
        let slip_days = parts_of(seconds, DAY).min(bank);
        bank -= slip_days;
        (
            at,
            Lateness {
                slip_days,
                units: parts_of(seconds - slip_days * DAY, late.unit_seconds),
            },
        )
    };
    overdue.into_iter().map(charge).collect()
}

pub(super) fn penalty(late: LatePolicy, units: i64, score: &Exact, possible: Decimal) -> Exact {
    let share = |percent: Decimal| exact::of(percent) * exact::of(possible) / exact::whole(100);
    (share(late.percent) * exact::whole(units))
        .min(score - share(late.floor))
        .max(Exact::zero())
}
