//! Brightspace (D2L): Enter Grades > Export. It alone carries categories and weights.

use super::cells::Numbers;
use super::layout::{Layout, PassedOver, Role};
use super::sheet::System;
use super::systems::Candidate;
use super::vocabulary::before;
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Result;
use crate::subjects::grades::model::{Category, Within};

pub(super) const END_OF_LINE: &str = "End-of-Line Indicator";
pub(super) const POINTS_GRADE: &str = "Points Grade";
const FACTS: [&str; 4] = [" maxpoints:", " weight:", " category:", " categoryweight:"];

/// `Lab 4 Points Grade <Numeric MaxPoints:10 Weight:16.67 Category:Labs CategoryWeight:10>`.
#[derive(Default)]
struct Heading<'a> {
    name: &'a str,
    points: Option<&'a str>,
    /// Of its category, or of the course if it has none.
    share: Option<&'a str>,
    category: Option<&'a str>,
    category_weight: Option<&'a str>,
}

impl<'a> Heading<'a> {
    fn split(text: &'a str) -> Self {
        let Some((name, inside)) = text
            .strip_suffix('>')
            .and_then(|open| open.rsplit_once('<'))
        else {
            return Self {
                name: text,
                ..Self::default()
            };
        };
        let [points, share, category, category_weight] = FACTS.map(|fact| value_of(fact, inside));
        Self {
            name: name.trim_end(),
            points,
            share,
            category,
            category_weight,
        }
    }
}

/// A value may hold spaces, so it runs to the next fact.
fn value_of<'a>(fact: &str, inside: &'a str) -> Option<&'a str> {
    let lower = inside.to_ascii_lowercase();
    let start = lower.find(fact)? + fact.len();
    let ends = FACTS.iter().filter_map(|other| lower[start..].find(other));
    let end = ends.min().map_or(inside.len(), |length| start + length);
    Some(inside[start..end].trim())
}

/// An item's part in its category.
struct ItemShare {
    category: String,
    share: f64,
    points: f64,
}

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let has_items = candidate
        .headings()
        .any(|it| Heading::split(it).points.is_some());
    if !has_items && !candidate.has(END_OF_LINE) {
        return Ok(None);
    }
    let mut layout = candidate.layout();
    layout.system = System::Brightspace;
    layout.know_usual_headings();
    layout.know_headed(END_OF_LINE, Role::Skip(PassedOver::Nothing));
    for column in &mut layout.columns {
        column.is_echoed = matches!(column.role, Role::Id | Role::Login);
    }

    let mut shares = Vec::new();
    for at in layout.undecided() {
        let text = layout.columns[at].heading.clone();
        let heading = Heading::split(&text);
        layout.columns[at].work.title = heading.name.into();
        match before(heading.name, POINTS_GRADE) {
            Some(title) => shares.extend(know_item(&mut layout, at, title, &heading)?),
            None => know_other_column(&mut layout, at, heading.name),
        }
    }
    settle_shares(&mut layout, &shares);
    Ok(Some(layout))
}

fn know_item(
    layout: &mut Layout,
    at: usize,
    title: &str,
    heading: &Heading<'_>,
) -> Result<Option<ItemShare>> {
    let share = number(heading.share)?;
    let points = number(heading.points)?;
    let (category, weight) = match heading.category {
        Some(category) => (Some(category), number(heading.category_weight)?),
        None => (share.map(|_| title), share),
    };
    let column = &mut layout.columns[at];
    column.know(Role::Score);
    column.work.title = title.into();
    column.work.heading = heading.name.into();
    column.work.points = points;
    column.work.category = category.map(String::from);

    let Some(category) = category else {
        return Ok(None);
    };
    layout.add_category(Category {
        name: category.into(),
        weight,
        ..Category::default()
    });
    Ok(share.zip(points).map(|(share, points)| ItemShare {
        category: category.into(),
        share: share.to_f64(),
        points: points.to_f64(),
    }))
}

/// A weight may have more decimals than we keep, and that is not worth a notice.
fn number(text: Option<&str>) -> Result<Option<Decimal>> {
    text.map(|text| Numbers::with(Mark::Dot).points(text))
        .transpose()
}

fn know_other_column(layout: &mut Layout, at: usize, name: &str) {
    let symbols_of = before(name, "Scheme Symbol").or(before(name, "Grade Symbol"));
    let mut items = layout.places_of(Role::Score).into_iter();
    let item = items.find(|&item| Some(&*layout.columns[item].work.title) == symbols_of);
    let column = &mut layout.columns[at];
    if item.is_some() {
        column.belongs_to = item;
        column.know(Role::Status);
    } else if before(name, "Grade Symbol").is_some() {
        column.doubt(
            Role::Skip(PassedOver::Letters),
            "it holds symbols, and was exported without its points",
        );
    } else if before(name, "Text Grade").is_some() {
        column.know(Role::Skip(PassedOver::Words));
    } else if name.starts_with("Adjusted Final Grade") && !name.ends_with("Denominator") {
        column.know(Role::Skip(PassedOver::Override));
    } else {
        column.know(Role::Skip(PassedOver::Computed));
    }
}

/// Gives each category whichever of our two ways makes its items' shares, if either does.
fn settle_shares(layout: &mut Layout, shares: &[ItemShare]) {
    for category in &mut layout.categories {
        let items = || shares.iter().filter(|item| item.category == category.name);
        if are_alike(items().map(|item| item.share / item.points)) {
            category.within = Within::Points;
        } else if are_alike(items().map(|item| item.share)) {
            category.within = Within::Equal;
        } else {
            layout.warnings.push(format!(
                "the items of {} have weights of their own there; here they count by points",
                category.name
            ));
        }
    }
}

fn are_alike(mut values: impl Iterator<Item = f64>) -> bool {
    let first = values.next().unwrap_or_default();
    values.all(|value| (value - first).abs() <= first * 0.002)
}
