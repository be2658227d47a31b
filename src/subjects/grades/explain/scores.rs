//! Why each score counts as it does.

use num_traits::{Signed, Zero};

use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::names::counted;
use crate::subjects::grades::model::{Assignment, KeepAttempt, LatePolicy, Score, Span};
use crate::subjects::grades::rules::exact::{self, Exact};
use crate::subjects::grades::rules::{CountedAttempt, Dropped, Grading, Standing, traps};

pub struct ExplainedScore {
    /// The assignment's index.
    pub index: usize,
    /// What it counts for.
    pub adjusted: Score,
    pub penalty: Option<Decimal>,
    pub dropped_now: bool,
    pub dropped_at_end: bool,
    /// Whatever made it count as it does.
    pub note: String,
}

impl ExplainedScore {
    pub fn note_with(&self, comment: Option<&str>) -> String {
        match comment {
            None => self.note.clone(),
            Some(comment) if self.note.is_empty() => format!("“{comment}”"),
            Some(comment) => format!("{}; “{comment}”", self.note),
        }
    }
}

pub(super) fn explain(grading: &Grading<'_>, span: Span, shown: &[usize]) -> Vec<ExplainedScore> {
    let policy = grading.policy;
    let is_pooled = policy.term_for(span).is_none();
    let unweighted = traps::outside_weights(policy);

    let mut scores = Vec::new();
    for &index in shown {
        let assignment = &policy.assignments[index];
        let period = policy.period(index).filter(|_| !is_pooled);
        let mut standing = None;
        let mut notes = Vec::new();
        if unweighted.iter().any(|other| other.id == assignment.id) {
            notes.push("not counted: in no weighted category".into());
        }
        if period.is_some() || is_pooled {
            standing = Some(grading.standing(period));
        } else {
            notes.push("not counted: in no period".into());
        }
        notes.extend(standing.and_then(|standing| drop_note(standing, index)));
        notes.extend(setting_notes(assignment));
        notes.extend(first_attempt_notes(grading, index));
        notes.extend(later_notes(grading, index));

        scores.push(ExplainedScore {
            index,
            adjusted: grading.adjusted(index),
            penalty: penalty(grading, index),
            dropped_now: standing.is_some_and(|one| one.current.dropped_as(index).is_some()),
            dropped_at_end: standing.is_some_and(|one| one.at_end.dropped_as(index).is_some()),
            note: notes.join("; "),
        });
    }
    scores
}

fn penalty(grading: &Grading<'_>, index: usize) -> Option<Decimal> {
    let penalty = &grading.adjustment(index)?.first.penalty;
    penalty.is_positive().then(|| exact::to_decimal(penalty))
}

pub(super) fn shown_points(value: &Exact) -> Decimal {
    exact::rounded(value, 4)
}

fn first_attempt_notes(grading: &Grading<'_>, index: usize) -> Vec<String> {
    let work = grading.record.work[index];
    let late = grading
        .policy
        .late_policy(&grading.policy.assignments[index]);
    let attempt = grading
        .adjustment(index)
        .map(|adjustment| &adjustment.first);

    let mut notes = Vec::new();
    if let Some(attempt) = attempt
        && !attempt.curve.is_zero()
    {
        let sign = if attempt.curve.is_positive() { "+" } else { "" };
        notes.push(format!("curve {sign}{}", shown_points(&attempt.curve)));
    }
    if work.is_late() {
        notes.push(format!("{} late", duration_text(work.late_seconds)));
    }
    if let Some(extension) = grading.record.extension(index) {
        notes.push(format!("extended {extension}"));
    }
    if let Some(attempt) = attempt.filter(|attempt| attempt.lateness.is_some()) {
        notes.extend(lateness_notes(late, attempt));
    } else if work.is_late() && work.late_seconds <= late.grace_seconds {
        notes.push("within the grace".into());
    }
    notes
}

/// On retakes, and on a replacement.
fn later_notes(grading: &Grading<'_>, index: usize) -> Vec<String> {
    let adjustment = grading.adjustment(index);
    let attempts = adjustment.map_or(&[][..], |adjustment| &adjustment.retakes);

    let mut notes = Vec::new();
    let mut rule = None;
    for (position, retake) in grading.record.retakes_of(index).enumerate() {
        let mut note = format!("retake {}", retake.work());
        match attempts.get(position).map(|attempt| &attempt.counted) {
            None => note += " (not counted, with no first attempt)",
            Some(counted) if *counted != exact::of(retake.earned) || retake.mark.is_some() => {
                note += &format!(" as {}", shown_points(counted));
            }
            Some(_) => {}
        }
        if let Some(cap) = retake.cap {
            note += &format!(" (cap {cap}%)");
        }
        notes.push(note);
        rule = Some(retake.keep);
    }
    match rule.filter(|_| !attempts.is_empty()) {
        Some(KeepAttempt::Higher) => notes.push("the higher counts".into()),
        Some(KeepAttempt::Latest) => notes.push("the latest counts".into()),
        Some(KeepAttempt::Mean) => notes.push("the mean counts".into()),
        None => {}
    }
    if let Some(replacer) = adjustment.and_then(|adjustment| adjustment.replaced_by) {
        notes.push(format!(
            "replaced by {}",
            grading.policy.assignments[replacer].title
        ));
    }
    notes
}

fn drop_note(standing: &Standing, index: usize) -> Option<String> {
    let now = standing.current.dropped_as(index);
    let at_end = standing.at_end.dropped_as(index);
    let how = match now.or(at_end)? {
        Dropped::Lowest => "dropped",
        Dropped::Highest => "dropped as highest",
    };
    Some(match (now, at_end) {
        (None, _) => format!("{how} from final"),
        (_, None) => format!("{how} from current"),
        _ => how.to_owned(),
    })
}

fn setting_notes(assignment: &Assignment) -> Vec<String> {
    let mut notes = Vec::new();
    if assignment.omitted {
        notes.push("omitted".into());
    }
    if assignment.extra_credit {
        notes.push("extra credit".into());
    }
    if assignment.never_drop {
        notes.push("never dropped".into());
    }
    notes
}

fn lateness_notes(late: LatePolicy, attempt: &CountedAttempt) -> Vec<String> {
    let mut notes = Vec::new();
    let Some(lateness) = attempt.lateness else {
        return notes;
    };
    if lateness.slip_days > 0 {
        notes.push(format!("{} used", counted(lateness.slip_days, "slip day")));
    }
    if lateness.units > 0 && late.has_penalty() {
        let unit = if late.is_daily() { "day" } else { "hour" };
        let charged = counted(lateness.units, unit);
        notes.push(format!(
            "penalty {} for {charged}",
            shown_points(&attempt.penalty)
        ));
    }
    notes
}
