//! Google Classroom: Download all grades as CSV. It takes no grades in.

use super::cells::{self, Numbers};
use super::plan::{Identity, Item, Plan};
use super::sheet::{SheetColumn, System};
use super::{plain, vocabulary as words};
use crate::base::decimal::Mark;
use crate::base::error::Result;
use crate::files::Row;

/// The rows of dates and points are known by their place and their empty email, since their labels may be translated
/// and `Date` is also a surname.
pub(super) fn plan(header: &Row, below: &[Row]) -> Result<Option<Plan>> {
    let [dates, points, students @ ..] = below else {
        return Ok(None);
    };
    let start = header
        .cells()
        .position(|cell| !cell.is_empty())
        .unwrap_or(0);
    let identity = match Identity::of(header, |_| true) {
        Identity {
            first: Some(first),
            last: Some(last),
            email: Some(email),
            ..
        } => [last, first, email],
        _ if students.iter().any(|row| row.get(start + 2).contains('@')) => {
            [start, start + 1, start + 2]
        }
        _ => return Ok(None),
    };
    let items = || (start..header.filled_width()).filter(|at| !identity.contains(at));
    let [last, first, email] = identity;
    let is_label = |row: &Row| {
        !row.get(last).is_empty() && row.get(first).is_empty() && row.get(email).is_empty()
    };
    let are_points = items()
        .map(|at| points.get(at))
        .all(|cell| cell.is_empty() || cells::is_number(cell));
    let are_dates = !dates.cells().any(|cell| {
        cells::is_number(cell) && cell.parse::<u16>().map_or(true, |serial| serial < 20_000)
    });
    if !(is_label(dates) && is_label(points) && are_points && are_dates)
        || words::CATEGORY.has(dates.get(last))
    {
        return Ok(None);
    }
    let identity = Identity {
        last: Some(last),
        first: Some(first),
        email: Some(email),
        ..Identity::default()
    };
    let mut plan = Plan {
        described_on: vec![dates.line, points.line],
        ..Plan::new(System::Classroom, header, identity)
    };
    let mut numbers = Numbers::with(Mark::of(below.iter().flat_map(Row::cells)));
    for at in items() {
        let possible = Some(points.get(at))
            .filter(|cell| !cell.is_empty())
            .map(|cell| numbers.points(cell))
            .transpose();
        let column = SheetColumn {
            points: possible.map_err(|error| error.at_line(points.line))?,
            ..SheetColumn::titled(header.get(at))
        };
        plan.items.push(Item::new(at, column));
    }
    plain::due_dates(&mut plan, dates);
    Ok(Some(plan))
}
