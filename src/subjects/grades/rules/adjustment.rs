//! From a raw score to what it counts for: the curve, the late penalty, any retakes, and last a
//! replacement.

use num_traits::Zero;

use super::Policy;
use super::exact::{self, Exact};
use super::late::{self, Lateness};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{KeepAttempt, Retake, Score, StudentRecord};

/// For each assignment. Boxed, since most have none.
pub type Adjustments = Vec<Option<Box<Adjustment>>>;

#[derive(Debug, Clone)]
pub struct Adjustment {
    pub first: CountedAttempt,
    pub retakes: Vec<CountedAttempt>,
    /// The assignment whose percent took its place.
    pub replaced_by: Option<usize>,
    /// The score that counts.
    pub counted: Exact,
}

#[derive(Debug, Clone)]
pub struct CountedAttempt {
    /// The points that curves added.
    pub curve: Exact,
    pub lateness: Option<Lateness>,
    pub penalty: Exact,
    pub counted: Exact,
}

impl Adjustment {
    fn of(first: CountedAttempt) -> Box<Self> {
        Box::new(Self {
            counted: first.counted.clone(),
            first,
            retakes: Vec::new(),
            replaced_by: None,
        })
    }

    /// For a score that no curve or penalty touches. One that is not there is worth nothing.
    fn plain(score: Score) -> Box<Self> {
        Self::of(CountedAttempt {
            curve: Exact::zero(),
            lateness: None,
            penalty: Exact::zero(),
            counted: exact::of(score.number().unwrap_or_default()),
        })
    }
}

pub(super) fn all(policy: &Policy, record: &StudentRecord) -> Adjustments {
    let late_work = late::assess(policy, record);
    let mut adjustments = Vec::with_capacity(record.work.len());
    for (index, work) in record.work.iter().enumerate() {
        let late = late_work.iter().find(|(late, _)| *late == index);
        let lateness = late.map(|&(_, lateness)| lateness);
        if (lateness.is_some() || policy.curves[index].is_some())
            && let Score::Graded(earned) = work.score
        {
            let first = count_attempt(policy, index, earned, lateness);
            adjustments.push(Some(Adjustment::of(first)));
        } else {
            adjustments.push(None);
        }
    }

    for &(index, retake) in &record.retakes {
        let first = record.work[index].score;
        if may_be_retaken(first) {
            let adjustment = adjustments[index].get_or_insert_with(|| Adjustment::plain(first));
            add_retake(policy, index, adjustment, retake);
        }
    }
    make_replacements(policy, record, &mut adjustments);
    adjustments
}

pub fn may_be_retaken(first: Score) -> bool {
    matches!(first, Score::Graded(_) | Score::Missing)
}

/// The curve comes first, so that a penalty always costs what the syllabus says.
fn count_attempt(
    policy: &Policy,
    index: usize,
    earned: Decimal,
    lateness: Option<Lateness>,
) -> CountedAttempt {
    let assignment = &policy.assignments[index];
    let raw = exact::of(earned);
    let curved = match &policy.curves[index] {
        Some(curve) => curve.apply(&raw),
        None => raw.clone(),
    };
    let penalty = match lateness {
        Some(lateness) => {
            let late = policy.late_policy(assignment);
            late::penalty(late, lateness.units, &curved, assignment.points)
        }
        None => Exact::zero(),
    };
    CountedAttempt {
        counted: &curved - &penalty,
        curve: curved - raw,
        lateness,
        penalty,
    }
}

fn add_retake(policy: &Policy, index: usize, adjustment: &mut Adjustment, retake: Retake) {
    let assignment = &policy.assignments[index];
    let lateness = late::of_retake(policy.late_policy(assignment), retake.late_seconds);
    let mut attempt = count_attempt(policy, index, retake.earned, lateness);
    if let Some(cap) = retake.cap {
        attempt.counted = attempt
            .counted
            .min(exact::percent_of(cap, assignment.points));
    }

    let latest = attempt.counted.clone();
    adjustment.retakes.push(attempt);
    let attempts = adjustment.retakes.iter().chain([&adjustment.first]);
    let counted = attempts.map(|attempt| attempt.counted.clone());
    adjustment.counted = match retake.keep {
        KeepAttempt::Higher => counted.fold(latest, Ord::max),
        KeepAttempt::Latest => latest,
        KeepAttempt::Mean => counted.sum::<Exact>() / exact::whole(adjustment.retakes.len() + 1),
    };
}

/// All are worked out before any is made, so that one replacement never feeds another.
fn make_replacements(policy: &Policy, record: &StudentRecord, adjustments: &mut Adjustments) {
    let mut replacements = Vec::new();
    for (index, assignment) in policy.assignments.iter().enumerate() {
        if let Some(replacer) = assignment.replaced_by.and_then(|id| policy.index_of(id))
            && record.work[index].score != Score::Excused
            && policy.assignments[replacer].points > Decimal::ZERO
        {
            let ratio = counted(record, adjustments, replacer)
                / exact::of(policy.assignments[replacer].points);
            let offered = ratio * exact::of(assignment.points);
            if offered > counted(record, adjustments, index).max(Exact::zero()) {
                replacements.push((index, replacer, offered));
            }
        }
    }
    for (index, replacer, offered) in replacements {
        let score = record.work[index].score;
        let adjustment = adjustments[index].get_or_insert_with(|| Adjustment::plain(score));
        adjustment.replaced_by = Some(replacer);
        adjustment.counted = offered;
    }
}

fn counted(record: &StudentRecord, adjustments: &Adjustments, index: usize) -> Exact {
    match &adjustments[index] {
        Some(adjustment) => adjustment.counted.clone(),
        None => exact::of(record.work[index].score.number().unwrap_or_default()),
    }
}
