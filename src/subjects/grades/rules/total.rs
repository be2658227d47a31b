//! From the totals of the categories to the percent of a period, or of a course without any.

use num_traits::{Signed, Zero};

use super::exact::{self, Exact, MILLION};
use super::group_total::{self, CountedScore};
use super::{Adjustment, Dropped, Group, GroupTotal, Policy};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{HUNDRED, Score, TermId, Work};

/// What becomes of ungraded work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// It is left out.
    Current,
    /// It counts as zero.
    Final,
}

#[derive(Debug, Clone)]
pub struct Total {
    /// To two places. None if nothing counts yet.
    pub percent: Option<Decimal>,
    /// For each of the policy's groups.
    pub groups: Vec<GroupTotal>,
    pub dropped: Vec<(usize, Dropped)>,
}

impl Total {
    /// With no period, all work is pooled.
    pub(super) fn of(
        policy: &Policy,
        work: &[Work],
        adjustments: &[Option<Box<Adjustment>>],
        period: Option<TermId>,
        basis: Basis,
    ) -> Self {
        let mut groups = Vec::with_capacity(policy.groups.len());
        let mut dropped = Vec::new();
        for group in &policy.groups {
            let mut scores = Vec::with_capacity(group.members.len());
            for &index in &group.members {
                if !policy.assignments[index].omitted
                    && (period.is_none() || policy.period(index) == period)
                    && let Some(raw) = counted_number(work[index].score, basis)
                {
                    scores.push(CountedScore::new(index, raw, adjustments[index].as_deref()));
                }
            }
            let (total, drops) = group_total::of(policy, group, &scores);
            groups.push(total);
            for (position, end) in drops {
                dropped.push((scores[position].assignment, end));
            }
        }

        let uncurved = if policy.is_weighted() {
            percent_by_weights(&policy.groups, &groups)
        } else {
            percent_by_points(&groups)
        };
        let raise = exact::quotient(policy.raise.millionths(), MILLION);
        let percent = uncurved.map(|percent| exact::rounded(&exact::sum(&percent, &raise), 2));
        Self {
            percent,
            groups,
            dropped,
        }
    }

    pub fn dropped_as(&self, assignment: usize) -> Option<Dropped> {
        let &(_, end) = self
            .dropped
            .iter()
            .find(|(index, _)| *index == assignment)?;
        Some(end)
    }
}

/// None if the score is left out.
#[inline]
fn counted_number(score: Score, basis: Basis) -> Option<Decimal> {
    match (score, basis) {
        (Score::Graded(number), _) => Some(number),
        (Score::Missing, _) | (Score::Ungraded, Basis::Final) => Some(Decimal::ZERO),
        (Score::Excused, _) | (Score::Ungraded, Basis::Current) => None,
    }
}

fn percent_by_points(totals: &[GroupTotal]) -> Option<Exact> {
    let mut earned = exact::quotient(0, MILLION);
    let mut possible = exact::quotient(0, MILLION);
    for total in totals {
        earned = exact::sum(&earned, &total.earned);
        possible = exact::sum(&possible, &total.possible);
    }
    if !possible.numer().is_positive() {
        return None;
    }
    Some(exact::times(
        &earned,
        possible.denom() * 100,
        possible.numer().clone(),
    ))
}

/// Weights that come to less than 100 are scaled up to it; more is extra credit.
fn percent_by_weights(groups: &[Group], totals: &[GroupTotal]) -> Option<Exact> {
    let mut weighted_sum = Exact::zero();
    let mut weight_in_play: i128 = 0;
    for (group, total) in groups.iter().zip(totals) {
        if let Some(weight) = group.weight()
            && let Some(ratio) = &total.ratio
        {
            let share = exact::times(ratio, weight.millionths(), 1);
            weighted_sum = exact::sum(&weighted_sum, &share);
            weight_in_play += i128::from(weight.millionths());
        }
    }
    if weight_in_play <= 0 {
        return None;
    }
    let divisor = weight_in_play.min(HUNDRED.millionths().into());
    Some(exact::times(&weighted_sum, 100, divisor))
}
