//! Google Classroom: Download all grades as CSV. It takes no grades in.

use super::layout::{Basis, Layout, Role, RowRole};
use super::sheet::System;
use super::systems::Candidate;
use super::{cells, vocabulary as words};
use crate::base::error::Result;
use crate::files::GridRow;

/// The rows of dates and points are known by their place and their empty email, since their labels
/// may be translated and `Date` is also a surname.
pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let Candidate { top, header, .. } = candidate;
    if header + 2 >= top.len() {
        return Ok(None);
    }
    let mut layout = candidate.layout();
    layout.know_usual_headings();
    let start = candidate.headings().take_while(|it| it.is_empty()).count();
    if candidate
        .cells_under(start + 2)
        .any(|cell| cell.contains('@'))
    {
        for (at, role) in (start..).zip([Role::Last, Role::First, Role::Email]) {
            layout.know_place(at, role);
        }
    }
    let [Some(last), Some(first), Some(email)] =
        [Role::Last, Role::First, Role::Email].map(|role| layout.place_of(role))
    else {
        return Ok(None);
    };

    let dates = top.row(header + 1);
    let points = top.row(header + 2);
    let is_labelled = |row: GridRow<'_>| {
        !row.get(last).is_empty() && row.get(first).is_empty() && row.get(email).is_empty()
    };
    let are_points = points.filled().skip(1).all(cells::is_number);
    let are_dates = !dates.filled().any(is_a_score) && !words::CATEGORY.has(dates.get(last));
    if !(is_labelled(dates) && is_labelled(points) && are_points && are_dates) {
        return Ok(None);
    }
    layout.system = System::Classroom;
    layout.set_row(header + 1, RowRole::Due, Basis::Known, "");
    layout.set_row(header + 2, RowRole::Points, Basis::Known, "");
    for at in layout.undecided().into_iter().filter(|&at| at >= start) {
        layout.columns[at].know(Role::Score);
    }
    Ok(Some(layout))
}

/// A number that is not a spreadsheet's serial number for a date.
fn is_a_score(cell: &str) -> bool {
    cells::is_number(cell) && cell.parse::<u16>().map_or(true, |serial| serial < 20_000)
}
