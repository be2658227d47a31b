//! Policies that are allowed but seldom do what their author expects.

use num_traits::Signed;

use super::{Group, Policy, Standing, drops};
use crate::base::decimal::Decimal;
use crate::base::names::counted;
use crate::subjects::grades::model::{Assignment, HUNDRED, Within};
use crate::subjects::grades::wording::some_of;

/// The assignments that a weighted course leaves out of every grade without having been told to.
pub fn outside_weights(policy: &Policy) -> Vec<&Assignment> {
    let groups = policy
        .groups
        .iter()
        .filter(|group| policy.is_weighted() && group.weight().is_none());
    groups
        .flat_map(|group| &group.members)
        .map(|&at| &policy.assignments[at])
        .filter(|it| !it.omitted)
        .collect()
}

pub fn outside_warning(policy: &Policy) -> Option<String> {
    let titles: Vec<&str> = outside_weights(policy)
        .iter()
        .map(|it| &*it.title)
        .collect();
    let verb = if titles.len() == 1 {
        "is in no weighted category and counts"
    } else {
        "are in no weighted category and count"
    };
    (!titles.is_empty()).then(|| {
        format!(
            "{} {verb} for nothing; use `assignment set TITLE --category NAME`, or --omit",
            some_of(&titles)
        )
    })
}

pub fn total_weight(policy: &Policy) -> Decimal {
    let weights = policy.groups.iter().filter_map(|group| group.weight());
    Decimal::from_millionths(weights.fold(0, |sum: i64, weight| {
        sum.saturating_add(weight.millionths())
    }))
}

pub fn weights_warning(policy: &Policy) -> Option<String> {
    match total_weight(policy) {
        total if total == HUNDRED || !policy.is_weighted() => None,
        Decimal::ZERO => Some("the weights total 0, so nobody has a grade".into()),
        total if total < HUNDRED => Some(format!(
            "the weights total {total}, not 100, so they are scaled up in proportion"
        )),
        total => Some(format!(
            "the weights total {total} and are not scaled down, so full marks come to {total}%"
        )),
    }
}

pub fn category_warnings(policy: &Policy, group: &Group) -> Vec<String> {
    let mut warnings = Vec::new();
    let Some(category) = &group.category else {
        return warnings;
    };
    let name = &category.name;
    let members = || {
        group
            .members
            .iter()
            .map(|&at| &policy.assignments[at])
            .filter(|it| !it.omitted)
    };
    let droppable = members()
        .filter(|it| !it.never_drop && !it.extra_credit)
        .count();
    let (low, high) = drops::counts(droppable, category.drop_lowest, category.drop_highest);
    let asked = category.drop_lowest as usize + category.drop_highest as usize;
    if category.drop_lowest > 0 && category.drop_highest > 0 {
        warnings.push(format!(
            "{name} drops both lowest and highest, so raising a score can lower a grade"
        ));
    }
    if droppable > 0 && low + high < asked {
        let (has, drops) = (counted(droppable, "assignment"), low + high);
        warnings
            .push(format!("{name} has {has} that may be dropped and one must stay, so it drops {drops}, not {asked}"));
    }
    if low > 0 && members().any(|it| it.never_drop) {
        warnings.push(format!(
            "{name} has never-drop work, so a drop, which is always made, can lower a grade"
        ));
    }
    let has_no_points = |it: &Assignment| it.points == Decimal::ZERO;
    if asked > 0 && members().any(|it| has_no_points(it) && !it.extra_credit && !it.never_drop) {
        warnings.push(format!(
            "{name} has work out of 0 points, which can use up a drop; --extra-credit prevents that"
        ));
    }
    if category.within == Within::Equal && !policy.is_weighted() {
        warnings.push(format!(
            "{name} counts its work equally, but with no weights the course goes by points"
        ));
    } else if category.within == Within::Equal && members().any(has_no_points) {
        warnings.push(format!(
            "{name} averages percents, so its work out of 0 points adds nothing"
        ));
    }
    warnings
}

/// Everything about the policy that a reader of its grades should know.
pub fn all(policy: &Policy) -> Vec<String> {
    let assumed = policy
        .counting()
        .map(|at| &policy.assignments[at])
        .filter(|it| it.points_assumed);
    let assumed: Vec<&str> = assumed.map(|it| &*it.title).collect();
    let assumed = (!assumed.is_empty()).then(|| {
        format!(
            "the points possible of {} are assumed; settle them with `assignment set TITLE --points P`",
            some_of(&assumed)
        )
    });
    [outside_warning(policy), weights_warning(policy), assumed]
        .into_iter()
        .flatten()
        .chain(
            policy
                .groups
                .iter()
                .flat_map(|group| category_warnings(policy, group)),
        )
        .collect()
}

/// The weighted categories in which a student has credit but no points possible to set it against.
pub fn lost_credit<'a>(
    policy: &'a Policy,
    standing: &'a Standing,
) -> impl Iterator<Item = &'a str> {
    let parts = standing.current.parts.iter().zip(&standing.at_end.parts);
    policy
        .groups
        .iter()
        .zip(parts)
        .filter_map(|(group, (current, at_end))| {
            let is_lost = [current, at_end]
                .iter()
                .any(|part| part.ratio.is_none() && part.earned.numer().is_positive());
            group
                .category
                .as_ref()
                .filter(|it| is_lost && it.weight.is_some())
                .map(|it| &*it.name)
        })
}
