//! Moodle: Export > Plain text.

use super::plan::{Identity, Item, Plan, before, place_of};
use super::sheet::{SheetColumn, System};
use super::vocabulary as words;
use crate::base::decimal::Decimal;
use crate::files::{Row, Separator};
use crate::subjects::grades::model::{Amount, HUNDRED};
use crate::subjects::grades::rules::exact;

const LAST_DOWNLOADED: &str = "Last downloaded from this course";
const KINDS: [&str; 4] = ["(Real)", "(Percentage)", "(Letter)", "(Feedback)"];

/// Moodle alone offers the colon.
pub(super) fn colon_separator(head: &str) -> Option<Separator> {
    let header = head.lines().next()?;
    let is_one = ["(Real)\":", "(Percentage)\":", ":\"Last downloaded"]
        .iter()
        .any(|sign| header.contains(sign));
    Separator::new(':').filter(|_| is_one)
}

/// A heading without its display type.
pub(super) fn title(heading: &str) -> &str {
    KINDS
        .iter()
        .find_map(|kind| before(heading, kind))
        .unwrap_or(heading)
}

pub(super) fn plan(header: &Row) -> Option<Plan> {
    let is_typed = |heading: &str| title(heading) != heading;
    let downloaded = place_of(header, LAST_DOWNLOADED);
    let first_typed = header.cells().position(is_typed);
    let is_one = downloaded.is_some()
        || header.cells().any(|it| {
            before(it, KINDS[0]).is_some() || before(it, KINDS[1]).is_some() && it.contains(':')
        });
    let mut identity = Identity::of(header, |at| !is_typed(header.get(at)));
    identity.keys().next().filter(|_| is_one)?;
    identity.inactive = place_of(header, "Suspended").map(|at| (at, "yes"));
    let last_identity = identity.places().max().unwrap_or(0);
    let is_echoed = |&at: &usize| {
        at <= last_identity
            && Some(at) != downloaded
            && !header.get(at).is_empty()
            && !is_typed(header.get(at))
    };
    identity.echoed = (0..header.filled_width()).filter(is_echoed).collect();
    let mut plan = Plan::new(System::Moodle, header, identity);
    for at in plan
        .unclaimed()
        .into_iter()
        .filter(|&at| Some(at) != downloaded)
    {
        let (heading, name) = (header.get(at), title(header.get(at)));
        let kind = KINDS
            .iter()
            .position(|kind| before(heading, kind).is_some());
        let is_total = !name.contains(": ")
            && (before(name, " total").is_some()
                || words::SUMMING.is_in(name) && name.split(' ').count() <= 4);
        // One item's display types stand side by side.
        let same = plan.items.last_mut().filter(|item| {
            item.column.title == name && item.places().all(|other| header.get(other) != heading)
        });
        match (kind, same) {
            _ if is_total => plan.computed.push(at),
            (None, _) if first_typed.is_some() => plan.passed_over.push(at),
            (Some(0), Some(item)) => {
                (item.percent_at, item.at, item.column.heading) =
                    (Some(item.at), at, heading.into())
            }
            (Some(1), Some(item)) => item.percent_at = Some(at),
            (Some(3), Some(item)) => item.comment_at = Some(at),
            (Some(2 | 3), _) => plan.passed_over.push(at),
            _ => plan.items.push(Item::new(
                at,
                SheetColumn {
                    heading: heading.into(),
                    ..SheetColumn::titled(name)
                },
            )),
        }
    }
    Some(plan)
}

/// A score and its percent, if they show what it is out of. Moodle caps a percent at 100.
pub(super) fn telling_pair(score: Decimal, percent: Decimal) -> Option<(Decimal, Decimal)> {
    (score > Decimal::ZERO && percent > Decimal::ZERO && percent < HUNDRED)
        .then_some((score, percent))
}

/// The roundest number of points that gives the percent, which was itself rounded.
pub(super) fn estimate_points(score: Decimal, percent: Decimal) -> Decimal {
    let points = exact::of(score) / exact::of(percent) * exact::whole(100);
    let is_close = |guess: &Decimal| {
        Amount::Percent(percent)
            .of(*guess)
            .millionths()
            .abs_diff(score.millionths())
            <= 5_000 + guess.millionths().unsigned_abs() / 10_000
    };
    [0, 1]
        .map(|places| exact::rounded(&points, places))
        .into_iter()
        .find(is_close)
        .unwrap_or_else(|| exact::rounded(&points, 2))
}
