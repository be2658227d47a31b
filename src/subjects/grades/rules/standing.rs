//! Where one student stands: curves and penalties first, and then the two totals.

use num_traits::Zero;

use super::exact::{self, Exact};
use super::late::{self, Lateness};
use super::{Basis, Policy, Total};
use crate::subjects::grades::model::{Extension, Score, Work};

/// What curves and lateness made of a raw score.
#[derive(Debug, Clone)]
pub struct Adjustment {
    /// The points that curves added.
    pub curve: Exact,
    pub lateness: Option<Lateness>,
    pub penalty: Exact,
    /// The score that counts.
    pub counted: Exact,
}

#[derive(Debug, Clone)]
pub struct Standing {
    /// For each assignment. Boxed, since most have none.
    pub adjustments: Vec<Option<Box<Adjustment>>>,
    pub current: Total,
    /// The final grade.
    pub at_end: Total,
    /// How many assignments that bear on the grade have no score yet.
    pub ungraded: usize,
}

impl Standing {
    pub fn total(&self, basis: Basis) -> &Total {
        match basis {
            Basis::Current => &self.current,
            Basis::Final => &self.at_end,
        }
    }

    /// A score after curves and penalties, to the nearest millionth.
    pub fn adjusted(&self, assignment: usize, raw: Score) -> Score {
        match &self.adjustments[assignment] {
            Some(adjustment) => Score::Graded(exact::to_decimal(&adjustment.counted)),
            None => raw,
        }
    }

    pub fn slip_days_used(&self) -> i64 {
        let adjustments = self.adjustments.iter().flatten();
        adjustments
            .filter_map(|adjustment| adjustment.lateness)
            .map(|lateness| lateness.slip_days)
            .sum()
    }
}

impl Policy {
    pub fn standing(&self, work: &[Work], extensions: &[(usize, Extension)]) -> Standing {
        let adjustments = self.adjustments(work, extensions);
        let at_end = Total::of(self, work, &adjustments, Basis::Final);
        let current = if work.iter().any(|work| work.score.is_ungraded()) {
            Total::of(self, work, &adjustments, Basis::Current)
        } else {
            at_end.clone()
        };
        let ungraded = self
            .counting()
            .filter(|&index| work[index].score.is_ungraded())
            .count();
        Standing {
            adjustments,
            current,
            at_end,
            ungraded,
        }
    }

    pub(super) fn adjustments(
        &self,
        work: &[Work],
        extensions: &[(usize, Extension)],
    ) -> Vec<Option<Box<Adjustment>>> {
        let late_work = late::assess(self, work, extensions);
        let mut adjustments = Vec::with_capacity(work.len());
        for (index, work) in work.iter().enumerate() {
            let late = late_work.iter().find(|(late, _)| *late == index);
            let lateness = late.map(|&(_, lateness)| lateness);
            adjustments.push(self.adjustment(index, work.score, lateness));
        }
        adjustments
    }

    /// The curve comes first, so that a penalty always costs what the syllabus says.
    #[inline]
    fn adjustment(
        &self,
        index: usize,
        score: Score,
        lateness: Option<Lateness>,
    ) -> Option<Box<Adjustment>> {
        let curve = self.curves[index].as_ref();
        if lateness.is_none() && curve.is_none() {
            return None;
        }
        let raw = exact::of(score.number()?);
        let curved = match curve {
            Some(curve) => curve.apply(&raw),
            None => raw.clone(),
        };
        let possible = self.assignments[index].points;
        let penalty = match lateness {
            Some(lateness) => late::penalty(self.late, lateness.units, &curved, possible),
            None => Exact::zero(),
        };
        Some(Box::new(Adjustment {
            counted: &curved - &penalty,
            curve: curved - raw,
            lateness,
            penalty,
        }))
    }
}
