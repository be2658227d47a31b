//! Brightspace (D2L): Enter Grades > Export. It alone carries categories and weights.

use super::cells::Numbers;
use super::plan::{Identity, Item, Plan, before, place_of};
use super::sheet::{SheetColumn, System};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Result;
use crate::files::Row;
use crate::subjects::grades::model::{Category, Within};

pub(super) const END_OF_LINE: &str = "End-of-Line Indicator";
pub(super) const POINTS_GRADE: &str = "Points Grade";
const FACTS: [&str; 4] = [" maxpoints:", " weight:", " category:", " categoryweight:"];

/// `Lab 4 Points Grade <Numeric MaxPoints:10 Weight:16.67 Category:Labs CategoryWeight:10>`: the name, and those facts.
fn split(heading: &str) -> (&str, [Option<&str>; 4]) {
    let Some((name, inside)) = heading
        .strip_suffix('>')
        .and_then(|open| open.rsplit_once('<'))
    else {
        return (heading, [None; 4]);
    };
    let lower = inside.to_ascii_lowercase();
    let starts = FACTS.map(|fact| lower.find(fact));
    let value = |which: usize| {
        let start = starts[which]? + FACTS[which].len();
        let end = starts
            .iter()
            .flatten()
            .copied()
            .filter(|&next| next >= start)
            .min()
            .unwrap_or(inside.len());
        Some(inside[start..end].trim())
    };
    (name.trim_end(), [0, 1, 2, 3].map(value))
}

pub(super) fn plan(header: &Row) -> Result<Option<Plan>> {
    let is_item = |heading: &str| {
        heading.ends_with('>') && split(heading).1[0].is_some()
            || before(heading, POINTS_GRADE).is_some()
    };
    let (end, mut identity) = (
        place_of(header, END_OF_LINE),
        Identity::of(header, |_| true),
    );
    if (end.is_none() && !header.cells().any(|it| it.ends_with('>') && is_item(it)))
        || identity.keys().next().is_none()
    {
        return Ok(None);
    }
    identity.echoed = identity
        .school_id
        .into_iter()
        .chain(identity.login)
        .collect();
    let (mut plan, mut numbers, mut shares) = (
        Plan::new(System::Brightspace, header, identity),
        Numbers::with(Mark::Dot),
        Vec::new(),
    );
    for at in plan.unclaimed().into_iter().filter(|&at| Some(at) != end) {
        let (name, [points, share, category, weight]) = split(header.get(at));
        let Some(title) = before(name, POINTS_GRADE) else {
            let marked = ["Scheme Symbol", "Grade Symbol"]
                .iter()
                .find_map(|ending| before(name, ending));
            match plan
                .items
                .iter_mut()
                .find(|item| Some(&*item.column.title) == marked)
            {
                Some(item) => item.status_at = Some(at),
                None if before(name, "Grade Symbol").is_some() => {
                    plan.warnings.push(format!(
                        "passed over {name}, which holds symbols; export it with its points"
                    ));
                }
                None if before(name, "Text Grade").is_some() => plan.passed_over.push(at),
                None => plan.computed.push(at),
            }
            continue;
        };
        // A weight may have more decimals than we keep, and that is not worth a notice.
        let mut number = |text: Option<&str>| text.map(|text| numbers.points(text)).transpose();
        let (points, share, weight) = (number(points)?, number(share)?, number(weight)?);
        // An item in no category has its own share of the course.
        let (category, weight) = category.map_or((share.map(|_| title), share), |category| {
            (Some(category), weight)
        });
        category.iter().for_each(|name| {
            plan.add_category(Category {
                name: (*name).into(),
                weight,
                ..Category::default()
            })
        });
        shares.extend(category.zip(share.zip(points)));
        let column = SheetColumn {
            heading: name.into(),
            points,
            category: category.map(String::from),
            ..SheetColumn::titled(title)
        };
        plan.items.push(Item::new(at, column));
    }
    for category in &mut plan.categories {
        let members: Vec<(Decimal, Decimal)> = shares
            .iter()
            .filter(|(name, _)| *name == category.name)
            .map(|(_, it)| *it)
            .collect();
        match within(&members) {
            Some(within) => category.within = within,
            None => plan.warnings.push(format!(
                "the items of {} have weights of their own there; here they count by points",
                category.name
            )),
        }
    }
    Ok(Some(plan))
}

/// Which of our two ways gives these shares to items of these points, if either does.
fn within(members: &[(Decimal, Decimal)]) -> Option<Within> {
    let agree = |of: fn(f64, f64) -> f64| {
        let values: Vec<f64> = members
            .iter()
            .map(|(share, points)| of(share.to_f64(), points.to_f64()))
            .collect();
        values
            .iter()
            .all(|value| (value - values[0]).abs() <= values[0] * 0.002)
    };
    match (
        agree(|share, points| share / points),
        agree(|share, _| share),
    ) {
        (true, _) => Some(Within::Points),
        (false, is_equal) => is_equal.then_some(Within::Equal),
    }
}
