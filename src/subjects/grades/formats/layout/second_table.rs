//! A sheet with several tables, such as one for each term or class. Only one is read at a time, as
//! only one of a workbook's sheets is.

use super::values::{Values, is_name};
use super::{Basis, Layout, PassedOver, Role, RowRole, header};
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::{cells, vocabulary as words};

/// Each costs a pass over the rows above it.
const MOST_HEADERS_TRIED: usize = 20;

pub fn pass_over_below(grid: &Grid, layout: &mut Layout) {
    let Some(header) = layout.header else {
        return;
    };
    let Some(next_header) = find_next_header(grid, layout, header) else {
        return;
    };
    let mut start = next_header;
    if is_its_title(grid, header, next_header - 1) {
        start -= 1;
    }
    for index in start..grid.len() {
        if layout.is_row_open(index) {
            layout.set_row(index, RowRole::Skip, Basis::Known, "part of another table");
        }
    }
    let number = grid.row(next_header).number;
    layout.warnings.push(format!(
        "another table starts on row {number}, and was not read; `--header-row {number}` reads it instead"
    ));
}

/// Another list of names has its own scores, which must not go to the students of the first. Says
/// whether there was one.
pub fn pass_over_beside(grid: &Grid, sample: &[GridRow<'_>], layout: &mut Layout) -> bool {
    let mut names = layout
        .places_where(|it| matches!(it.role, Role::Name | Role::First | Role::Last))
        .into_iter();
    let (Some(header), Some(own)) = (layout.header, names.next()) else {
        return false;
    };
    let headings = grid.row(header);
    let lists = lists_of_names(headings, sample, own);
    if lists.len() < 2 {
        return false;
    }

    // Each table has as many columns before its names as the first has.
    let lead = lists[0] - headings.cells().position(|it| !it.is_empty()).unwrap_or(0);
    let next = lists.iter().find(|&&at| at > own);
    let own_table = own - lead..next.map_or(usize::MAX, |next| next - lead);
    for (at, column) in layout.columns.iter_mut().enumerate() {
        if !own_table.contains(&at) && column.basis.is_open() {
            column.decide(
                Role::Skip(PassedOver::Facts),
                Basis::Known,
                "part of another table",
            );
        }
    }
    if let Some(&next) = next {
        let flag = layout.giving(next, Role::Name);
        layout.warnings.push(format!(
            "another table stands beside this one, and was not read; `{flag}` reads it instead"
        ));
    }
    true
}

/// The columns that are headed like this one, and have other people's names. It is among them.
fn lists_of_names(headings: GridRow<'_>, sample: &[GridRow<'_>], own: usize) -> Vec<usize> {
    let is_another = |at: usize| {
        let values = Values::of(sample, at);
        let differs = sample
            .iter()
            .any(|row| !row.get(at).is_empty() && row.get(at) != row.get(own));
        // A heading may be merged over first and last names.
        at.abs_diff(own) > 1 && differs && values.mostly(is_name)
    };
    let mut places: Vec<usize> = (0..headings.width()).collect();
    places.retain(|&at| !headings.get(own).is_empty() && headings.get(at) == headings.get(own));
    places.retain(|&at| at == own || is_another(at));
    places.dedup_by(|next, last| *next == *last + 1 && *next != own);
    places
}

/// The same headings over other students only begin a new page or section.
fn find_next_header(grid: &Grid, layout: &Layout, header: usize) -> Option<usize> {
    let headings = grid.row(header);
    let keys: Vec<usize> = (0..headings.width())
        .filter(|&at| words::is_identity(headings.get(at)))
        .collect();
    let names = keys
        .first()
        .copied()
        .or(headings.cells().position(|it| !it.is_empty()))?;
    let is_headed_alike = |&index: &usize| grid.row(index).get(names) == headings.get(names);
    // A merged heading runs on down the rows just below it.
    let first_student = layout.student_rows(grid).find(|it| !is_headed_alike(it))?;

    let repeats = (first_student..grid.len() - 1).filter(is_headed_alike);
    for index in repeats.take(MOST_HEADERS_TRIED) {
        let row = grid.row(index);
        if !layout.is_row_open(index) {
            continue;
        }
        if !row.cells().eq(headings.cells()) {
            if is_all_titles(row) {
                return Some(index);
            }
            continue;
        }
        let next = grid.row(index + 1);
        let mut above = (first_student..index).map(|it| grid.row(it));
        let is_scored_again = !keys.is_empty() && above.any(|it| is_same_student(it, next, &keys));
        if is_scored_again && !headings.filled().any(|it| words::TITLE.has(it)) {
            return Some(index);
        }
    }
    None
}

fn is_all_titles(row: GridRow<'_>) -> bool {
    let titles = row.filled().filter(|cell| header::is_title(cell));
    titles.count() > 1 && !row.filled().any(cells::is_figure)
}

/// With other scores.
fn is_same_student(one: GridRow<'_>, other: GridRow<'_>, keys: &[usize]) -> bool {
    !one.cells().eq(other.cells()) && keys.iter().all(|&at| one.get(at) == other.get(at))
}

/// A row of one cell may instead be the first table's last student, with no scores yet.
fn is_its_title(grid: &Grid, header: usize, index: usize) -> bool {
    let row = grid.row(index);
    let follows_a_gap = row.number > grid.row(index - 1).number + 1;
    let first_has_one = header > 0 && grid.row(header - 1).filled().count() == 1;
    row.filled().count() == 1
        && !cells::is_figure(row.first_filled())
        && (follows_a_gap || first_has_one)
}
