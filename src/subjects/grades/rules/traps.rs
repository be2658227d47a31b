//! Policies that are allowed but seldom do what their author expects.

use num_traits::Signed;

use super::{Grading, Group, GroupTotal, Policy, drops};
use crate::base::decimal::Decimal;
use crate::base::names::counted;
use crate::subjects::grades::model::{Assignment, Category, HUNDRED, Span, Within};
use crate::subjects::grades::wording::some_titles;

/// Everything about the policy that a reader of its grades should know.
pub fn all(policy: &Policy) -> Vec<String> {
    let of_course = [
        outside_warning(policy),
        unplaced_warning(policy),
        weights_warning(policy),
        assumed_points_warning(policy),
    ];
    let mut warnings: Vec<String> = of_course.into_iter().flatten().collect();
    for group in &policy.groups {
        warnings.extend(category_warnings(policy, group));
    }
    warnings
}

fn members_not_omitted<'a>(policy: &'a Policy, group: &Group) -> Vec<&'a Assignment> {
    let members = group
        .members
        .iter()
        .map(|&index| &policy.assignments[index]);
    members.filter(|assignment| !assignment.omitted).collect()
}

/// The assignments that a weighted course leaves out of every grade without having been told to.
pub fn outside_weights(policy: &Policy) -> Vec<&Assignment> {
    if !policy.is_weighted() {
        return Vec::new();
    }
    let unweighted = policy
        .groups
        .iter()
        .filter(|group| group.weight().is_none());
    unweighted
        .flat_map(|group| members_not_omitted(policy, group))
        .filter(|assignment| !policy.calendar.is_closed(assignment))
        .collect()
}

pub fn outside_warning(policy: &Policy) -> Option<String> {
    let outside = outside_weights(policy);
    let predicate = match outside.len() {
        0 => return None,
        1 => "is in no weighted category and counts",
        _ => "are in no weighted category and count",
    };
    Some(format!(
        "{} {predicate} for nothing; use `assignment set TITLE --category NAME`, or --omit",
        some_titles(outside)
    ))
}

pub fn unplaced_warning(policy: &Policy) -> Option<String> {
    let unplaced = policy.unplaced();
    let predicate = match unplaced.len() {
        0 => return None,
        1 => "is in no period, and so",
        _ => "are in no period, and so",
    };
    Some(format!(
        "{} {predicate} in no term's grade; use `assignment set TITLE --term NAME`, or --due",
        some_titles(unplaced)
    ))
}

/// For a reader of the whole course's grades, who may take them to be made from its terms.
pub fn pooled_warning(policy: &Policy) -> Option<String> {
    let calendar = &policy.calendar;
    if calendar.is_empty() || calendar.all_embracing().is_some() {
        return None;
    }
    Some(
        "no one term has all the periods, so the course's grade pools their work; \
         `term add Year` with each part and its weight changes that"
            .into(),
    )
}

pub fn weights_warning(policy: &Policy) -> Option<String> {
    let total = policy.total_weight();
    if total == HUNDRED || !policy.is_weighted() {
        return None;
    }
    Some(if total == Decimal::ZERO {
        "the weights total 0, so nobody has a grade".into()
    } else if total < HUNDRED {
        format!("the weights total {total}, not 100, so they are scaled up in proportion")
    } else {
        format!("the weights total {total} and are not scaled down, so full marks come to {total}%")
    })
}

fn assumed_points_warning(policy: &Policy) -> Option<String> {
    let counting = policy.counting().map(|index| &policy.assignments[index]);
    let assumed: Vec<&Assignment> = counting
        .filter(|assignment| assignment.points_assumed && !policy.calendar.is_closed(assignment))
        .collect();
    if assumed.is_empty() {
        return None;
    }
    Some(format!(
        "the points possible of {} are assumed; settle them with `assignment set TITLE --points P`",
        some_titles(assumed)
    ))
}

pub fn category_warnings(policy: &Policy, group: &Group) -> Vec<String> {
    let Some(category) = &group.category else {
        return Vec::new();
    };
    let name = &category.name;
    let members = members_not_omitted(policy, group);
    let mut warnings = drop_warnings(category, &members);

    if category.within == Within::Equal {
        if !policy.is_weighted() {
            warnings.push(format!(
                "{name} counts its work equally, but with no weights the course goes by points"
            ));
        } else if members.iter().any(|member| member.points == Decimal::ZERO) {
            warnings.push(format!(
                "{name} averages percents, so its work out of 0 points adds nothing"
            ));
        }
    }
    warnings
}

fn drop_warnings(category: &Category, members: &[&Assignment]) -> Vec<String> {
    let name = &category.name;
    let droppable: Vec<_> = members
        .iter()
        .filter(|member| member.may_be_dropped())
        .collect();
    let counts = drops::counts(droppable.len(), category.drop_lowest, category.drop_highest);
    let made = counts.lowest + counts.highest;
    let asked = category.drop_lowest as usize + category.drop_highest as usize;

    let mut warnings = Vec::new();
    if category.drop_lowest > 0 && category.drop_highest > 0 {
        warnings.push(format!(
            "{name} drops both lowest and highest, so raising a score can lower a grade"
        ));
    }
    if !droppable.is_empty() && made < asked {
        warnings.push(format!(
            "{name} has {} that may be dropped and one must stay, so it drops {made}, not {asked}",
            counted(droppable.len(), "assignment")
        ));
    }
    if counts.lowest > 0 && members.iter().any(|member| member.never_drop) {
        warnings.push(format!(
            "{name} has never-drop work, so a drop, which is always made, can lower a grade"
        ));
    }
    if asked > 0
        && droppable
            .iter()
            .any(|member| member.points == Decimal::ZERO)
    {
        warnings.push(format!(
            "{name} has work out of 0 points, which can use up a drop; --extra-credit prevents that"
        ));
    }
    warnings
}

/// The weighted categories in which a student has credit but no points possible to set it against.
pub fn lost_credit<'a>(grading: &Grading<'a>, span: Span) -> Vec<&'a str> {
    let standings = grading.standings_in(span);
    let mut names = Vec::new();
    for (index, group) in grading.policy.groups.iter().enumerate() {
        let is_lost = standings.iter().any(|standing| {
            has_only_credit(&standing.current.groups[index])
                || has_only_credit(&standing.at_end.groups[index])
        });
        if is_lost
            && let Some(category) = &group.category
            && category.weight.is_some()
        {
            names.push(category.name.as_str());
        }
    }
    names
}

fn has_only_credit(total: &GroupTotal) -> bool {
    total.ratio.is_none() && total.earned.numer().is_positive()
}

pub fn lost_credit_warning(students: &str, categories: &str) -> String {
    format!(
        "extra credit in {categories} is lost for {students}, \
         as nothing else there has points to count"
    )
}
