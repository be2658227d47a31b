//! Google Classroom: Download all grades as CSV. It takes no grades in.

use super::cells::{self, Numbers};
use super::plain;
use super::plan::{Identity, Item, Plan};
use crate::error::Result;
use crate::grades::sheet::{Column, System};
use crate::intake::{Mark, Row};

/// The rows of dates and points are known by their place and their empty email, since their labels may be translated
/// and `Date` is also a surname.
pub(super) fn plan(header: &Row, below: &[Row]) -> Result<Option<Plan>> {
    let start = header.cells().position(|cell| !cell.is_empty()).unwrap_or(0);
    let (email, first_item) = (start + 2, start + 3);
    let is_label = |row: &Row| !row.get(start).is_empty() && row.get(start + 1).is_empty() && row.get(email).is_empty();
    let [dates, points, students @ ..] = below else { return Ok(None) };
    let are_points = points.cells().skip(first_item).all(|cell| cell.is_empty() || cells::is_number(cell));
    let are_dates = !dates.cells().any(|cell| cells::is_number(cell) && cell.len() < 5);
    let has_emails =
        students.iter().any(|row| row.get(email).contains('@')) || super::vocabulary::EMAIL.has(header.get(email));
    if !(is_label(dates) && is_label(points) && are_points && are_dates && has_emails) {
        return Ok(None);
    }
    let identity = match Identity::of(header, first_item) {
        known if known.keys().count() == 3 => known,
        _ => Identity { last: Some(start), first: Some(start + 1), email: Some(email), ..Identity::default() },
    };
    let mut plan =
        Plan { described_on: vec![dates.line, points.line], ..Plan::new(System::Classroom, header, identity) };
    let mut numbers = Numbers::with(Mark::of(below.iter().flat_map(Row::cells)));
    for at in first_item..header.filled_width() {
        let possible =
            Some(points.get(at)).filter(|cell| !cell.is_empty()).map(|cell| numbers.points(cell)).transpose();
        let column =
            Column { points: possible.map_err(|error| error.at_line(points.line))?, ..Column::titled(header.get(at)) };
        plan.items.push(Item::new(at, column));
    }
    plain::due_dates(&mut plan, dates);
    Ok(Some(plan))
}
