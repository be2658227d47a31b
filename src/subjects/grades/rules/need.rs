//! What a student needs on the work that remains.
//!
//! Drops make the grade a bent line in that percent, so it is searched for with the real rules and never solved for.

use super::{Basis, Policy};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Amount, Extension, Score, Work};

/// In hundredths of a percent.
const FULL_MARKS: i64 = 10_000;
/// The search steps by this before it halves, since dropping the highest can make a grade fall as scores rise.
const STRIDE: i64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Zeros would do.
    Secured,
    /// The least percent, to two places, that does it if scored on every remaining assignment.
    Percent(Decimal),
    OutOfReach,
}

pub struct Outlook<'a> {
    pub policy: &'a Policy,
    pub work: &'a [Work],
    pub extensions: &'a [(usize, Extension)],
    pub remaining: Vec<usize>,
}

/// The ungraded work that a student is expected to do, which extra credit is not.
pub fn remaining(policy: &Policy, work: &[Work]) -> Vec<usize> {
    let is_expected = |at: usize| {
        !policy.assignments[at].extra_credit && policy.assignments[at].points > Decimal::ZERO
    };
    let mut remaining: Vec<usize> = policy
        .counting()
        .filter(|&at| work[at].score == Score::Ungraded && is_expected(at))
        .collect();
    remaining.sort_unstable();
    remaining
}

fn percent(hundredths: i64) -> Decimal {
    Decimal::from_millionths(hundredths * 10_000)
}

impl Outlook<'_> {
    /// The final grade with this percent on all that remains.
    pub fn grade_with(&self, share: Decimal) -> Option<Decimal> {
        let mut work = self.work.to_vec();
        for &at in &self.remaining {
            work[at].score =
                Score::Graded(Amount::Percent(share).of(self.policy.assignments[at].points));
        }
        let adjustments = self.policy.adjustments(&work, self.extensions);
        super::total::of(self.policy, &work, &adjustments, Basis::Final).percent
    }

    pub fn need(&self, target: Decimal) -> Need {
        let reaches = |hundredths: i64| self.grade_with(percent(hundredths)) >= Some(target);
        match (0..=FULL_MARKS / STRIDE)
            .map(|step| step * STRIDE)
            .find(|&hundredths| reaches(hundredths))
        {
            None => Need::OutOfReach,
            Some(0) => Need::Secured,
            Some(mut enough) => {
                let mut short = enough - STRIDE;
                while enough - short > 1 {
                    let middle = enough.midpoint(short);
                    *(if reaches(middle) {
                        &mut enough
                    } else {
                        &mut short
                    }) = middle;
                }
                Need::Percent(percent(enough))
            }
        }
    }
}
