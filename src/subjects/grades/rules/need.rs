//! What a student needs on the work that remains.
//!
//! With drops, the grade is not a straight line in that percent, so the percent is searched for
//! with the real rules and never solved for.

use super::exact::{self, Exact};
use super::{Basis, Grading, Policy};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Amount, Assignment, Score, Span, StudentRecord, TermId};

/// In hundredths of a percent.
const FULL_MARKS: i64 = 10_000;
/// The search steps by this before it halves, since dropping the highest can make a grade fall as
/// scores rise.
const STRIDE: i64 = 100;
const MILLIONTHS_IN_A_HUNDREDTH: i64 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Zeros would do.
    Secured,
    /// The least percent, to two places, that does it if scored on every remaining assignment.
    Percent(Decimal),
    OutOfReach,
}

/// A student's work so far, and what is still to come in a term or the course.
pub struct Outlook<'a> {
    policy: &'a Policy,
    record: StudentRecord,
    span: Span,
    remaining: Vec<usize>,
    /// The span's open periods that have no work yet.
    periods_to_come: Vec<TermId>,
}

impl<'a> Outlook<'a> {
    /// What remains is the ungraded work that a student is expected to do, which extra credit is
    /// not.
    pub fn new(policy: &'a Policy, record: &StudentRecord, span: Span) -> Self {
        let mut remaining = policy.open_work(span);
        remaining.retain(|&index| {
            let assignment = &policy.assignments[index];
            let is_expected = !assignment.extra_credit && assignment.points > Decimal::ZERO;
            is_expected && record.work[index].score.is_ungraded()
        });
        Self {
            policy,
            record: record.clone(),
            span,
            remaining,
            periods_to_come: periods_to_come(policy, span),
        }
    }

    /// Makes these the assignments to come, and leaves the other ungraded work out of the grade.
    pub fn narrow_to(&mut self, assignments: Vec<usize>) {
        for &index in &self.remaining {
            self.record.work[index].score = Score::Excused;
        }
        self.remaining = assignments;
        self.periods_to_come.clear();
    }

    pub fn has_work_left(&self) -> bool {
        !self.remaining.is_empty() || !self.periods_to_come.is_empty()
    }

    pub fn periods_to_come(&self) -> &[TermId] {
        &self.periods_to_come
    }

    pub fn remaining(&self) -> impl Iterator<Item = &Assignment> {
        self.remaining
            .iter()
            .map(|&index| &self.policy.assignments[index])
    }

    pub fn points_remaining(&self) -> Decimal {
        let points: Exact = self
            .remaining()
            .map(|assignment| exact::of(assignment.points))
            .sum();
        exact::to_decimal(&points)
    }

    /// A percent of the points remaining, rounded up to two places so that it is always enough.
    pub fn points_for(&self, percent: Decimal) -> Decimal {
        let points = Amount::Percent(percent).of(self.points_remaining());
        let raised = points
            .millionths()
            .saturating_add(MILLIONTHS_IN_A_HUNDREDTH - 1);
        from_hundredths(raised / MILLIONTHS_IN_A_HUNDREDTH)
    }

    /// The final grade with this percent on all that remains.
    pub fn grade_with(&self, percent: Decimal) -> Option<Decimal> {
        let mut record = self.record.clone();
        for &index in &self.remaining {
            let possible = self.policy.assignments[index].points;
            record.work[index].score = Score::Graded(Amount::Percent(percent).of(possible));
        }
        Grading::new(self.policy, &record)
            .supposing(&self.periods_to_come, percent)
            .percent(self.span, Basis::Final)
    }

    pub fn need(&self, target: Decimal) -> Need {
        let mut strides = (0..=FULL_MARKS).step_by(STRIDE as usize);
        let Some(mut enough) = strides.find(|&hundredths| self.reaches(target, hundredths)) else {
            return Need::OutOfReach;
        };
        if enough == 0 {
            return Need::Secured;
        }
        let mut too_little = enough - STRIDE;
        while enough - too_little > 1 {
            let middle = enough.midpoint(too_little);
            if self.reaches(target, middle) {
                enough = middle;
            } else {
                too_little = middle;
            }
        }
        Need::Percent(from_hundredths(enough))
    }

    fn reaches(&self, target: Decimal, hundredths: i64) -> bool {
        self.grade_with(from_hundredths(hundredths)) >= Some(target)
    }
}

fn periods_to_come(policy: &Policy, span: Span) -> Vec<TermId> {
    let Some(term) = policy.term_for(span).filter(|term| !term.is_period()) else {
        return Vec::new();
    };
    let terms = policy.calendar.terms_in(Span::Term(term.id));
    terms
        .filter(|term| term.is_period() && !term.is_closed())
        .map(|period| period.id)
        .filter(|&period| policy.open_work(Span::Term(period)).is_empty())
        .collect()
}

fn from_hundredths(hundredths: i64) -> Decimal {
    Decimal::from_millionths(hundredths * MILLIONTHS_IN_A_HUNDREDTH)
}
