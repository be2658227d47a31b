//! One student's grade, line by line, in the words that both the screen and the printed report use.

use num_traits::{Signed, Zero};

use super::book::{Book, Record};
use super::model::{DAY, HUNDRED, Score, Within};
use super::rules::exact::{self, Exact};
use super::rules::{Basis, Dropped, Policy, Standing, Total, traps};
use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::names::counted;

pub struct Explanation {
    /// For each assignment.
    pub lines: Vec<Line>,
    /// How the categories come to the total.
    pub workings: Vec<String>,
    pub verdict: Vec<String>,
}

pub struct Line {
    /// After curves and penalties.
    pub adjusted: Score,
    pub penalty: Option<Decimal>,
    pub dropped_now: bool,
    pub dropped_at_end: bool,
    pub why: String,
}

impl Line {
    pub fn with_comment(&self, comment: Option<&str>) -> String {
        let why = Some(self.why.clone()).filter(|why| !why.is_empty());
        why.into_iter()
            .chain(comment.map(|comment| format!("“{comment}”")))
            .collect::<Vec<_>>()
            .join("; ")
    }
}

/// A percent's letter, unless the student has an override.
pub fn letter<'a>(policy: &'a Policy, record: &'a Record, total: &Total) -> Option<&'a str> {
    let overridden = record.student.overridden.as_ref().map(|it| &*it.letter);
    overridden.or_else(|| Some(policy.scale.letter(total.percent?)))
}

pub fn explain(book: &Book, record: &Record) -> Explanation {
    let (policy, standing) = (&book.policy, book.standing(record));
    let outside = traps::outside_weights(policy);
    let line = |at: usize| {
        let mut why = reasons(policy, record, &standing, at);
        if outside.iter().any(|it| it.id == policy.assignments[at].id) {
            why.insert(0, "not counted: in no weighted category".into());
        }
        let penalty = standing.adjustments[at]
            .as_ref()
            .map(|it| &it.penalty)
            .filter(|it| it.is_positive());
        Line {
            adjusted: standing.adjusted(at, record.work[at].score),
            penalty: penalty.map(|it| exact::rounded(it, 6)),
            dropped_now: standing.current.dropped_as(at).is_some(),
            dropped_at_end: standing.at_end.dropped_as(at).is_some(),
            why: why.join("; "),
        }
    };
    let lines = (0..record.work.len()).map(line).collect();
    Explanation {
        lines,
        workings: workings(policy, &standing),
        verdict: verdict(policy, record, &standing),
    }
}

fn points(value: &Exact) -> Decimal {
    exact::rounded(value, 4)
}

fn reasons(policy: &Policy, record: &Record, standing: &Standing, at: usize) -> Vec<String> {
    let (assignment, work, adjustment) = (
        &policy.assignments[at],
        record.work[at],
        standing.adjustments[at].as_deref(),
    );
    let end = |end: Dropped| {
        if end == Dropped::Highest {
            "dropped as highest"
        } else {
            "dropped"
        }
    };
    let mut why: Vec<String> = match (
        standing.current.dropped_as(at),
        standing.at_end.dropped_as(at),
    ) {
        (None, None) => Vec::new(),
        (Some(now), Some(_)) => vec![end(now).into()],
        (Some(now), None) => vec![format!("{} from current", end(now))],
        (None, Some(later)) => vec![format!("{} from final", end(later))],
    };
    let flags = [
        (assignment.omitted, "omitted"),
        (assignment.extra_credit, "extra credit"),
        (assignment.never_drop, "never dropped"),
    ];
    why.extend(
        flags
            .into_iter()
            .filter(|(is_set, _)| *is_set)
            .map(|(_, word)| word.to_owned()),
    );
    if let Some(curve) = adjustment
        .map(|it| &it.curve)
        .filter(|curve| !curve.is_zero())
    {
        why.push(format!(
            "curve {}{}",
            if curve.is_positive() { "+" } else { "" },
            points(curve)
        ));
    }
    if work.late_seconds > 0 {
        why.push(format!("{} late", duration_text(work.late_seconds)));
    }
    why.extend(
        record
            .extensions
            .iter()
            .filter(|(extended, _)| *extended == at)
            .map(|(_, it)| format!("extended {it}")),
    );
    match adjustment.and_then(|it| Some((it.lateness?, &it.penalty))) {
        Some((lateness, penalty)) => {
            if lateness.slip_days > 0 {
                why.push(format!("{} used", counted(lateness.slip_days, "slip day")));
            }
            if lateness.units > 0 && policy.late.percent > Decimal::ZERO {
                let units = counted(
                    lateness.units,
                    if policy.late.unit_seconds == DAY {
                        "day"
                    } else {
                        "hour"
                    },
                );
                why.push(format!("penalty {} for {units}", points(penalty)));
            }
        }
        None if (1..=policy.late.grace_seconds).contains(&work.late_seconds) => {
            why.push("within the grace".into())
        }
        None => {}
    }
    why
}

fn workings(policy: &Policy, standing: &Standing) -> Vec<String> {
    let mut lines = Vec::new();
    let both = |current: String, at_end: String| {
        if current == at_end {
            current
        } else {
            format!("current {current}, final {at_end}")
        }
    };
    let is_weighted = policy.is_weighted();
    for (at, group) in policy.groups.iter().enumerate() {
        let Some(category) = group
            .category
            .as_ref()
            .filter(|it| !is_weighted || it.weight.is_some())
        else {
            continue;
        };
        let [current, at_end] = [Basis::Current, Basis::Final].map(|basis| {
            let part = &standing.total(basis).parts[at];
            match part.ratio.as_ref().map(exact::percent) {
                None => "nothing to count".into(),
                Some(percent) if category.within == Within::Equal => format!("mean {percent:.2}%"),
                Some(percent) => format!(
                    "{}/{} = {percent:.2}%",
                    points(&part.earned),
                    points(&part.possible)
                ),
            }
        });
        let weight = category
            .weight
            .map(|weight| format!(" (weight {weight})"))
            .unwrap_or_default();
        lines.push(format!(
            "{}{weight}: {}",
            category.name,
            both(current, at_end)
        ));
    }
    let [current, at_end] = [Basis::Current, Basis::Final].map(|basis| {
        let parts = &standing.total(basis).parts;
        if is_weighted {
            let live = policy
                .groups
                .iter()
                .zip(parts)
                .filter(|(_, part)| part.ratio.is_some());
            let weights = live
                .filter_map(|(group, _)| group.weight())
                .map(Decimal::millionths);
            return Decimal::from_millionths(weights.fold(0, i64::saturating_add)).to_string();
        }
        let (earned, possible) = (
            parts.iter().map(|it| &it.earned).sum(),
            parts.iter().map(|it| &it.possible).sum(),
        );
        format!("{}/{}", points(&earned), points(&possible))
    });
    if !is_weighted {
        lines.push(format!("Points: {}", both(current, at_end)));
    } else if [&current, &at_end]
        .iter()
        .any(|weights| **weights != HUNDRED.to_string())
    {
        lines.push(format!(
            "Weight in play: {} (less than 100 is scaled up)",
            both(current, at_end)
        ));
    }
    if policy.late.slip_days > 0 {
        let used: i64 = standing
            .adjustments
            .iter()
            .flatten()
            .filter_map(|it| it.lateness)
            .map(|it| it.slip_days)
            .sum();
        lines.push(format!(
            "Slip days: {used} of {} used",
            policy.late.slip_days
        ));
    }
    if policy.raise != Decimal::ZERO {
        lines.push(format!(
            "Curve: {} added to the course percent",
            policy.raise
        ));
    }
    lines
}

fn verdict(policy: &Policy, record: &Record, standing: &Standing) -> Vec<String> {
    let grade = |total: &Total| match total.percent {
        Some(percent) => format!("{percent:.2}% ({})", policy.scale.letter(percent)),
        None => "none yet".into(),
    };
    let mut lines = vec![format!("Current grade: {}", grade(&standing.current))];
    lines.push(match standing.ungraded {
        0 => format!("Final grade: {}", grade(&standing.at_end)),
        count => {
            format!(
                "Final grade: {}, with {} as zero",
                grade(&standing.at_end),
                counted(count, "ungraded assignment")
            )
        }
    });
    lines.extend(
        record
            .student
            .overridden
            .iter()
            .map(|it| format!("Overridden to {}: {}", it.letter, it.reason)),
    );
    lines
}
