//! A score with signs for what has become of it, so that nothing rests on colour.

use crate::subjects::grades::model::{Score, Span, TermId};
use crate::subjects::grades::rules::{Grading, Policy, exact};

pub(super) const LEGEND: &str = "M missing  EX excused  L late  R retaken  ( ) dropped  * comment";

/// The period whose categories an assignment counts in. None is for all work pooled.
pub(super) fn period_for(policy: &Policy, span: Span, assignment: usize) -> Option<TermId> {
    policy
        .period(assignment)
        .filter(|_| policy.term_for(span).is_some())
}

/// The score to two places at most, with the signs of the [`LEGEND`].
pub(super) fn signed_score(grading: &Grading<'_>, span: Span, index: usize) -> String {
    let record = grading.record;
    let work = record.work[index];
    let mut text = match (work.mark, work.score) {
        (Some(mark), _) => mark.to_string(),
        (None, Score::Graded(number)) => exact::rounded(&exact::of(number), 2).to_string(),
        (None, Score::Missing) => "M".to_owned(),
        (None, Score::Excused) => "EX".to_owned(),
        (None, Score::Ungraded) => String::new(),
    };
    let standing = grading.standing(period_for(grading.policy, span, index));
    if standing.current.dropped_as(index).is_some() {
        text = format!("({text})");
    }

    let mut signs = String::new();
    for (is_so, sign) in [
        (work.is_late(), 'L'),
        (record.retakes_of(index).next().is_some(), 'R'),
        (record.comment(index).is_some(), '*'),
    ] {
        if is_so {
            signs.push(sign);
        }
    }
    // `B L` cannot be taken for a mark, as `BL` could.
    if text.ends_with(char::is_alphabetic) && signs.starts_with(char::is_alphabetic) {
        text.push(' ');
    }
    text + &signs
}
