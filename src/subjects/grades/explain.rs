//! One student's grade, line by line, in the words that the screen and the printed report share.

use num_traits::{Signed, Zero};

use super::book::{Book, StudentRecord};
use super::model::{Assignment, Category, HUNDRED, LatePolicy, Score, Within};
use super::rules::exact::{self, Exact};
use super::rules::late::Lateness;
use super::rules::{Dropped, GroupTotal, Policy, Standing, Total, traps};
use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::names::counted;

pub struct Explanation {
    /// For each assignment.
    pub scores: Vec<ExplainedScore>,
    /// How the categories come to the total.
    pub workings: Vec<String>,
    pub verdict: Vec<String>,
}

pub struct ExplainedScore {
    /// After curves and penalties.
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

pub fn explain(book: &Book, record: &StudentRecord) -> Explanation {
    let policy = &book.policy;
    let standing = book.standing(record);
    let unweighted = traps::outside_weights(policy);

    let mut scores = Vec::new();
    for (index, assignment) in policy.assignments.iter().enumerate() {
        let mut notes = notes_on_score(policy, record, &standing, index);
        if unweighted.iter().any(|other| other.id == assignment.id) {
            notes.insert(0, "not counted: in no weighted category".into());
        }
        scores.push(ExplainedScore {
            adjusted: standing.adjusted(index, record.work[index].score),
            penalty: penalty(&standing, index),
            dropped_now: standing.current.dropped_as(index).is_some(),
            dropped_at_end: standing.at_end.dropped_as(index).is_some(),
            note: notes.join("; "),
        });
    }
    Explanation {
        scores,
        workings: workings(policy, &standing),
        verdict: verdict(policy, record, &standing),
    }
}

fn penalty(standing: &Standing, index: usize) -> Option<Decimal> {
    let penalty = &standing.adjustments[index].as_ref()?.penalty;
    penalty.is_positive().then(|| exact::to_decimal(penalty))
}

fn shown_points(value: &Exact) -> Decimal {
    exact::rounded(value, 4)
}

fn notes_on_score(
    policy: &Policy,
    record: &StudentRecord,
    standing: &Standing,
    index: usize,
) -> Vec<String> {
    let work = record.work[index];
    let adjustment = standing.adjustments[index].as_deref();

    let mut notes = Vec::new();
    if let Some(note) = drop_note(standing, index) {
        notes.push(note);
    }
    notes.extend(setting_notes(&policy.assignments[index]));
    if let Some(adjustment) = adjustment
        && !adjustment.curve.is_zero()
    {
        let sign = if adjustment.curve.is_positive() {
            "+"
        } else {
            ""
        };
        notes.push(format!("curve {sign}{}", shown_points(&adjustment.curve)));
    }
    if work.is_late() {
        notes.push(format!("{} late", duration_text(work.late_seconds)));
    }
    if let Some(extension) = record.extension(index) {
        notes.push(format!("extended {extension}"));
    }
    if let Some(adjustment) = adjustment
        && let Some(lateness) = adjustment.lateness
    {
        notes.extend(lateness_notes(policy.late, lateness, &adjustment.penalty));
    } else if work.is_late() && work.late_seconds <= policy.late.grace_seconds {
        notes.push("within the grace".into());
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

fn lateness_notes(late: LatePolicy, lateness: Lateness, penalty: &Exact) -> Vec<String> {
    let mut notes = Vec::new();
    if lateness.slip_days > 0 {
        notes.push(format!("{} used", counted(lateness.slip_days, "slip day")));
    }
    if lateness.units > 0 && late.percent > Decimal::ZERO {
        let unit = if late.is_daily() { "day" } else { "hour" };
        let charged = counted(lateness.units, unit);
        notes.push(format!("penalty {} for {charged}", shown_points(penalty)));
    }
    notes
}

fn workings(policy: &Policy, standing: &Standing) -> Vec<String> {
    let Standing {
        current, at_end, ..
    } = standing;
    let mut lines = category_workings(policy, standing);

    if policy.is_weighted() {
        let weight_now = weight_in_play(policy, current);
        let weight_at_end = weight_in_play(policy, at_end);
        if weight_now != HUNDRED || weight_at_end != HUNDRED {
            let weights = current_and_final(weight_now.to_string(), weight_at_end.to_string());
            lines.push(format!(
                "Weight in play: {weights} (less than 100 is scaled up)"
            ));
        }
    } else {
        let points = current_and_final(points_in_all(current), points_in_all(at_end));
        lines.push(format!("Points: {points}"));
    }

    let slip_days = policy.late.slip_days;
    if slip_days > 0 {
        let used = standing.slip_days_used();
        lines.push(format!("Slip days: {used} of {slip_days} used"));
    }
    let raise = policy.raise;
    if raise != Decimal::ZERO {
        lines.push(format!("Curve: {raise} added to the course percent"));
    }
    lines
}

/// A line for each category that counts.
fn category_workings(policy: &Policy, standing: &Standing) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, group) in policy.groups.iter().enumerate() {
        let Some(category) = &group.category else {
            continue;
        };
        let label = match category.weight {
            Some(weight) => format!("{} (weight {weight})", category.name),
            None if policy.is_weighted() => continue,
            None => category.name.clone(),
        };
        let current = category_result(category, &standing.current.groups[index]);
        let at_end = category_result(category, &standing.at_end.groups[index]);
        lines.push(format!("{label}: {}", current_and_final(current, at_end)));
    }
    lines
}

fn category_result(category: &Category, total: &GroupTotal) -> String {
    let Some(ratio) = &total.ratio else {
        return "nothing to count".into();
    };
    let percent = exact::percent(ratio);
    if category.within == Within::Equal {
        return format!("mean {percent:.2}%");
    }
    let earned = shown_points(&total.earned);
    let possible = shown_points(&total.possible);
    format!("{earned}/{possible} = {percent:.2}%")
}

/// The sum of the weights of the categories that have something to count.
fn weight_in_play(policy: &Policy, total: &Total) -> Decimal {
    let mut millionths: i64 = 0;
    for (group, group_total) in policy.groups.iter().zip(&total.groups) {
        if group_total.ratio.is_some()
            && let Some(weight) = group.weight()
        {
            millionths = millionths.saturating_add(weight.millionths());
        }
    }
    Decimal::from_millionths(millionths)
}

fn points_in_all(total: &Total) -> String {
    let earned = total.groups.iter().map(|group| &group.earned).sum();
    let possible = total.groups.iter().map(|group| &group.possible).sum();
    format!("{}/{}", shown_points(&earned), shown_points(&possible))
}

fn current_and_final(current: String, at_end: String) -> String {
    if current == at_end {
        return current;
    }
    format!("current {current}, final {at_end}")
}

fn verdict(policy: &Policy, record: &StudentRecord, standing: &Standing) -> Vec<String> {
    let current = format!("Current grade: {}", grade_text(policy, &standing.current));
    let mut at_end = format!("Final grade: {}", grade_text(policy, &standing.at_end));
    if standing.ungraded > 0 {
        let ungraded = counted(standing.ungraded, "ungraded assignment");
        at_end += &format!(", with {ungraded} as zero");
    }

    let mut lines = vec![current, at_end];
    if let Some(overridden) = &record.student.overridden {
        lines.push(format!(
            "Overridden to {}: {}",
            overridden.letter, overridden.reason
        ));
    }
    lines
}

fn grade_text(policy: &Policy, total: &Total) -> String {
    match total.percent {
        Some(percent) => format!("{percent:.2}% ({})", policy.scale.letter(percent)),
        None => "none yet".into(),
    }
}
