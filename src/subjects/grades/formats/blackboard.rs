//! Blackboard: Work offline > Download.

use super::cells::Numbers;
use super::plan::{Identity, Item, Plan, place_of};
use super::sheet::{SheetColumn, System};
use super::vocabulary as words;
use crate::base::decimal::Mark;
use crate::base::error::Result;
use crate::files::Row;

/// `Quiz 1 [Total Pts: 10 Score] |1281892`, read from the right, since a title may hold brackets.
struct Heading<'a> {
    title: &'a str,
    /// `10`, or `up to 300` in a calculated column.
    points: &'a str,
    display: &'a str,
    id: &'a str,
}

fn heading(text: &str) -> Option<Heading<'_>> {
    let open = text.to_ascii_lowercase().rfind("[total pts:")?;
    let (inside, after) = text[open + "[total pts:".len()..].rsplit_once(']')?;
    let end = inside
        .rfind(|c: char| c.is_ascii_digit())
        .map_or(0, |last| last + 1);
    let id = after.trim_start_matches([' ', '|']);
    Some(Heading {
        title: text[..open].trim_end(),
        points: inside[..end].trim(),
        display: inside[end..].trim(),
        id,
    })
}

pub(super) fn shows_percents(text: &str) -> bool {
    heading(text).is_some_and(|it| it.display.eq_ignore_ascii_case("percentage"))
}

/// A provisional score, as in `Needs Grading(99.00)`, is not yet a grade.
pub(super) fn is_waiting(lower: &str) -> bool {
    [
        "needs grading",
        "needs marking",
        "in progress",
        "incomplete",
        "ready to post",
    ]
    .iter()
    .any(|word| lower.starts_with(word))
}

pub(super) fn plan(header: &Row) -> Result<Option<Plan>> {
    if !header.cells().any(|text| heading(text).is_some()) {
        return Ok(None);
    }
    let identity = Identity {
        inactive: place_of(header, "Availability").map(|at| (at, "no")),
        echoed: (0..header.filled_width())
            .filter(|&at| !header.get(at).is_empty() && heading(header.get(at)).is_none())
            .collect(),
        ..Identity::of(header, |_| true)
    };
    if identity.keys().next().is_none() {
        return Ok(None);
    }
    let (mut plan, mut numbers) = (
        Plan::new(System::Blackboard, header, identity),
        Numbers::with(Mark::Dot),
    );
    for at in plan.unclaimed() {
        match heading(header.get(at)) {
            Some(it) if it.points.starts_with(char::is_alphabetic) => plan.computed.push(at),
            Some(it) => {
                let is_lettered = words::LETTERED.is_in(it.display);
                let points = if is_lettered {
                    numbers.points(it.points).ok()
                } else {
                    Some(numbers.points(it.points)?)
                };
                let column = SheetColumn {
                    system_id: it.id.into(),
                    heading: header.get(at).into(),
                    points,
                    ..SheetColumn::titled(it.title)
                };
                plan.items.push(Item {
                    shows_percents: shows_percents(header.get(at)),
                    is_lettered,
                    ..Item::new(at, column)
                });
            }
            None => plan.passed_over.push(at),
        }
    }
    Ok(Some(plan))
}
