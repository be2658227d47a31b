//! How categories come to a period's percent, and periods to a term's.

use super::scores::shown_points;
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{
    Category, HUNDRED, Span, Term, TermId, TermKind, TermPart, Within,
};
use crate::subjects::grades::rules::{Basis, Grading, GroupTotal, Policy, Standing, Total, exact};

const INDENT: &str = "  ";

pub(super) fn lines(grading: &Grading<'_>, span: Span) -> Vec<String> {
    let policy = grading.policy;
    let mut lines = match policy.term_for(span) {
        Some(term) => term_workings(grading, term),
        None => period_workings(grading, None),
    };
    if policy.slip_days > 0 {
        let used = grading.slip_days_used();
        lines.push(format!("Slip days: {used} of {} used", policy.slip_days));
    }
    let raise = policy.raise;
    if raise != Decimal::ZERO && policy.term_for(span).is_some() {
        lines.push(format!("Curve: {raise} added to each period's percent"));
    } else if raise != Decimal::ZERO {
        lines.push(format!("Curve: {raise} added to the course percent"));
    }
    lines
}

fn term_workings(grading: &Grading<'_>, term: &Term) -> Vec<String> {
    let mut lines = match &term.kind {
        TermKind::Period(_) => period_workings(grading, Some(term.id)),
        TermKind::Combined(parts) => combined_workings(grading, term, parts),
    };
    if let Some(stored) = grading.record.closed_grade(term.id) {
        let today =
            [Basis::Current, Basis::Final].map(|basis| grading.percent_if_open(term, basis));
        if !today.contains(&stored.percent) {
            lines.push("That is by today's policy and scores; the stored grade stands".into());
        }
    }
    lines
}

/// Each part, with its own workings under it, and then the sum that a parent can check.
fn combined_workings(grading: &Grading<'_>, term: &Term, parts: &[TermPart]) -> Vec<String> {
    let mut lines = Vec::new();
    for part in parts {
        let Some(inner) = grading.policy.calendar.get(part.term) else {
            continue;
        };
        let label = format!("{} (weight {})", inner.name, part.weight);
        let span = Span::Term(inner.id);
        let percents = [Basis::Current, Basis::Final].map(|basis| grading.percent(span, basis));
        let [current, at_end] = percents.map(percent_text);
        let state = if inner.is_closed() { ", closed" } else { "" };
        lines.push(format!(
            "{label}: {}{state}",
            current_and_final(current, at_end)
        ));
        if percents != [None, None] {
            lines.extend(
                term_workings(grading, inner)
                    .iter()
                    .map(|line| format!("{INDENT}{line}")),
            );
        }
    }

    let [current, at_end] =
        [Basis::Current, Basis::Final].map(|basis| mean_text(grading, term, parts, basis));
    if current == at_end {
        lines.push(format!("{}: {current}", term.name));
    } else {
        lines.push(format!("{}, current: {current}", term.name));
        lines.push(format!("{}, final: {at_end}", term.name));
    }
    lines
}

/// Only the sums, for each term of a span that has more than one graded part.
pub fn means(grading: &Grading<'_>, span: Span) -> Vec<String> {
    let mut lines = Vec::new();
    for term in grading.policy.calendar.terms_in(span) {
        if grading.graded_parts(term.parts(), Basis::Current).len() > 1 {
            let mean = mean_text(grading, term, term.parts(), Basis::Current);
            lines.push(format!("{}: {mean}", term.name));
        }
    }
    lines
}

fn percent_text(percent: Option<Decimal>) -> String {
    percent.map_or("no grade".into(), |percent| format!("{percent:.2}%"))
}

/// `(40 × 88.50 + 20 × 71.00) / 60 = 82.67%`.
fn mean_text(grading: &Grading<'_>, term: &Term, parts: &[TermPart], basis: Basis) -> String {
    let Some(mean) = grading.percent_if_open(term, basis) else {
        return "no grade".into();
    };
    let graded = grading.graded_parts(parts, basis);
    let products: Vec<String> = graded
        .iter()
        .map(|(weight, percent)| format!("{weight} × {percent:.2}"))
        .collect();
    let weights: Vec<Decimal> = graded.iter().map(|&(weight, _)| weight).collect();
    let total_weight = exact::to_decimal(&exact::total(&weights));
    format!("({}) / {total_weight} = {mean:.2}%", products.join(" + "))
}

/// With no period, all work is pooled.
fn period_workings(grading: &Grading<'_>, period: Option<TermId>) -> Vec<String> {
    let policy = grading.policy;
    let mut standing = grading.standing(period).clone();
    // Ungraded work was settled one way or the other when the period was closed.
    if let Some(stored) = period.and_then(|id| grading.record.closed_grade(id)) {
        if stored.percent == standing.at_end.percent {
            standing.current = standing.at_end.clone();
        } else {
            standing.at_end = standing.current.clone();
        }
    }
    let Standing { current, at_end } = &standing;
    let mut lines = category_workings(policy, &standing);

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
