//! Rows that describe the columns, with points, categories, weights or due dates, and lines above the
//! header that describe the one assignment.

use super::values::{self, Values};
use super::{Basis, Layout, Role, RowRole, points};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Result;
use crate::base::names;
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::cells::{self, Numbers};
use crate::subjects::grades::formats::sheet::{SheetColumn, System};
use crate::subjects::grades::formats::vocabulary::{self as words, Words};
use crate::subjects::grades::model::{Category, Due, filled};

/// As a spreadsheet counts days.
const SERIAL_DATE_DIGITS: usize = 5;

/// What a row's own label says that it is.
pub fn role_by_label(row: GridRow<'_>) -> Option<RowRole> {
    if is_a_row_of_dates(row) {
        return Some(RowRole::Due);
    }
    let is_word = |cell: &&str| !cells::is_points(cell) && !cells::is_date(cell);
    let mut leading: Vec<&str> = row.filled().take_while(is_word).collect();
    let has_more = row.filled().count() > leading.len();
    leading.dedup();
    let first = *leading.first()?;
    if words::CATEGORY.has(first) && (leading.len() > 1 || first.starts_with('(')) {
        return Some(RowRole::Category);
    }
    if !has_more {
        return None;
    }
    let label = leading.join(" ");
    if words::is_points_label(&label) || leading.iter().any(|cell| words::POINTS.has(cell)) {
        return Some(RowRole::Points);
    }
    words::WEIGHT.has(&label).then_some(RowRole::Weight)
}

/// `Date` is also a surname, so the cells must fit too. They may lack a year, as `9/12` does.
fn is_a_row_of_dates(row: GridRow<'_>) -> bool {
    let label = row.first_filled();
    if !words::DUE.has(label) && words::plain(label) != "date" {
        return false;
    }
    let is_a_score = |cell: &str| cells::is_number(cell) && cell.len() != SERIAL_DATE_DIGITS;
    let mut rest = row
        .filled()
        .filter(|&cell| cell != label && !cells::is_blank_word(cell));
    let starts_with_a_date = rest
        .clone()
        .next()
        .is_some_and(|it| it.contains(char::is_numeric));
    starts_with_a_date && !rest.any(is_a_score)
}

/// Finds those that have a label and stand above the students.
pub fn find_at_top(grid: &Grid, layout: &mut Layout) {
    let header = layout.header.unwrap_or(0);
    // In a row for each score, even the first student may be called anything.
    let has = |kind: Words| {
        layout
            .columns
            .iter()
            .any(|column| kind.has(&column.heading))
    };
    let end = if has(words::TITLE) && has(words::SCORE) && has(words::POINTS) {
        header
    } else {
        grid.len()
    };
    for (index, row) in grid.rows().enumerate().take(end) {
        let is_title = layout.row_role(index) == RowRole::Title;
        if !layout.is_row_open(index) || layout.row_role(index) == RowRole::Header {
            continue;
        }
        if layout.is_own_sheet && !is_title && !row.first_filled().starts_with('(') {
            break;
        }
        // A label with one value is a line of a form, and stands over no column.
        if is_title && row.filled().count() <= 2 {
            continue;
        }
        // Below the header, Max may be a pupil.
        let label = words::plain(row.first_filled());
        let is_total = label == "total" || label == "maximum" || (is_title && label == "max");
        let role = match role_by_label(row) {
            None if is_total && !layout.is_own_sheet => Some(RowRole::Points),
            role => role,
        };
        match role {
            Some(RowRole::Points) if layout.first_row_of(RowRole::Points).is_some() => {
                layout.set_row(
                    index,
                    RowRole::Skip,
                    Basis::Doubtful,
                    "another row gives points",
                );
            }
            Some(role) => layout.set_row(index, role, Basis::Judged, ""),
            None if index >= header => break,
            None => {}
        }
    }
}

/// Gives each column the points that its row has for it. A system's reader may have done so.
pub fn take_points(grid: &Grid, layout: &mut Layout) -> Result<()> {
    let Some(index) = layout.first_row_of(RowRole::Points) else {
        return Ok(());
    };
    let row = grid.row(index);
    let nearby = grid.rows().skip(index).take(60);
    let mut numbers = Numbers::with(Mark::of(nearby.flat_map(GridRow::cells)));
    for (column, cell) in layout.columns.iter_mut().zip(row.cells()) {
        let is_meant_as_points = column.role == Role::Score && cell.contains(char::is_numeric);
        if cells::is_points(cell) || is_meant_as_points {
            let points = numbers.points(cell).map_err(|error| {
                let flag = format!("`--skip-row {}` passes over the points", row.number);
                error.within(&column.heading).at_line(row.line).hint(flag)
            })?;
            column.work.points = Some(points);
        }
    }
    Ok(())
}

/// Takes in the other rows, once the columns of scores are known.
pub fn take_the_rest(grid: &Grid, layout: &mut Layout) -> Result<()> {
    take_points(grid, layout)?;
    let scores = layout.places_of(Role::Score);
    if let Some(index) = layout.first_row_of(RowRole::Category) {
        for &at in &scores {
            let cell = grid.row(index).get(at);
            if !cells::is_blank_word(cell) {
                layout.columns[at].work.category = filled(cell);
            }
        }
    }
    if let Some(index) = layout.first_row_of(RowRole::Due) {
        let row = grid.row(index);
        let order = DayOrder::of(row.cells());
        for &at in &scores {
            let work = &mut layout.columns[at].work;
            layout.warnings.extend(set_due(work, row.get(at), order));
        }
    }
    if let Some(index) = layout.first_row_of(RowRole::Weight) {
        let row = grid.row(index);
        take_weights(row, layout).map_err(|error| {
            let flag = format!("`--skip-row {}` passes over the weights", row.number);
            error.at_line(row.line).hint(flag)
        })?;
        take_weights_for_points(grid, row, layout);
    }
    take_form(grid, layout);
    Ok(())
}

/// A date that cannot be read costs only itself, and gives a warning.
pub fn set_due(work: &mut SheetColumn, text: &str, order: DayOrder) -> Option<String> {
    if cells::is_blank_word(text) {
        return None;
    }
    match dates::moment(text, order) {
        Ok(moment) => {
            work.due = Some(Due(moment));
            None
        }
        Err(error) => Some(format!("{} was given no due date: {error}", work.title)),
    }
}

fn take_weights(row: GridRow<'_>, layout: &mut Layout) -> Result<()> {
    let mut numbers = Numbers::with(Mark::of(row.cells()));
    for at in layout.places_of(Role::Score) {
        if cells::is_blank_word(row.get(at)) {
            continue;
        }
        let work = &mut layout.columns[at].work;
        let name = work
            .category
            .get_or_insert_with(|| names::tidy(&work.title));
        let category = Category {
            name: name.clone(),
            weight: Some(numbers.points(row.get(at))?),
            ..Category::default()
        };
        layout.add_category(category);
    }
    let note = format!(
        "row {} gives weights, which `category list` shows",
        row.number
    );
    layout.notes.push(note);
    Ok(())
}

/// Work is often marked out of its weight, and then the file gives no other points.
fn take_weights_for_points(grid: &Grid, row: GridRow<'_>, layout: &mut Layout) {
    let sample = values::sample(grid, layout);
    let mut weights = Vec::new();
    for at in layout.places_of(Role::Score) {
        let Ok(weight) = Numbers::with(Mark::Dot).points(row.get(at)) else {
            return;
        };
        let is_exceeded = Values::of(&sample, at).greatest() > weight.to_f64();
        if is_exceeded || layout.columns[at].work.points.is_some() {
            return;
        }
        weights.push((at, weight));
    }
    for (at, weight) in weights {
        layout.columns[at].work.points = Some(weight);
    }
    layout.warnings.push(format!(
        "nobody exceeds the weights on row {}, so each was taken for the points possible too; \
         `assignment set TITLE --points P` changes that",
        row.number
    ));
}

/// Lines such as `Points Possible:, 25` above the header, as in PowerSchool's score template.
fn take_form(grid: &Grid, layout: &mut Layout) {
    let scores = layout.places_of(Role::Score);
    for index in 0..layout.header.unwrap_or(0) {
        if layout.row_role(index) != RowRole::Title {
            continue;
        }
        let row = grid.row(index);
        if row.filled().count() == 1
            && let Some(points) = points::in_title_line(row.first_filled(), scores.len())
        {
            give_points(layout, &scores, points);
            layout.set_row(index, RowRole::Points, Basis::Judged, "");
        }
        for (label, value) in labelled_values(row) {
            if words::is_points_label(label)
                && let Ok(points) = Numbers::with(Mark::Unknown).points(value)
            {
                give_points(layout, &scores, points);
                layout.set_row(index, RowRole::Points, Basis::Judged, "");
            } else if let [only] = scores[..] {
                describe_only_column(layout, only, label, value);
            }
        }
    }
}

fn give_points(layout: &mut Layout, scores: &[usize], points: Decimal) {
    for &at in scores {
        layout.columns[at].work.points.get_or_insert(points);
    }
}

fn describe_only_column(layout: &mut Layout, at: usize, label: &str, value: &str) {
    let column = &mut layout.columns[at];
    if words::plain(label) == "scoretype" {
        layout.system = System::PowerSchool;
        column.shows_percents = words::plain(value).starts_with("percent");
    } else if words::DUE.has(label) {
        let warning = set_due(&mut column.work, value, DayOrder::Unknown);
        layout.warnings.extend(warning);
    } else if layout.is_numbered && words::plain(label).starts_with("assignment") {
        column.work.title = names::tidy(value);
        layout.is_numbered = false;
    }
}

/// Each cell with the one after it, and the two sides of a cell that holds a colon.
fn labelled_values(row: GridRow<'_>) -> Vec<(&str, &str)> {
    let mut pairs: Vec<(&str, &str)> = row.filled().zip(row.filled().skip(1)).collect();
    for cell in row.filled() {
        if let Some((label, value)) = cell.split_once(':')
            && !value.is_empty()
        {
            pairs.push((label, value.trim()));
        }
    }
    pairs
}
