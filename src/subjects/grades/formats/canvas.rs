//! Canvas: Grades > Export.

use super::cells;
use super::layout::{Basis, LaidColumn, Layout, PassedOver, Role, RowRole};
use super::sheet::System;
use super::systems::Candidate;
use super::vocabulary as words;
use crate::base::error::Result;
use crate::files::{Grid, GridRow};

const FACTS: Role = Role::Skip(PassedOver::Facts);

/// Its import needs each of these.
const IDENTITY_HEADINGS: [(&str, Role); 9] = [
    ("Student", Role::Name),
    ("LastName", Role::Last),
    ("FirstName", Role::First),
    ("ID", Role::CanvasId),
    ("SIS User ID", Role::Id),
    ("SIS Login ID", Role::Login),
    ("Integration ID", FACTS),
    ("Root Account", FACTS),
    ("Section", Role::Section),
];

/// `HW 1 (40101)`.
fn title_and_id(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    (!id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((title.trim_end(), id))
}

/// Where, in a heading, the words start that make Canvas take it for a total: `Final Score`, `Current Points`.
pub(super) fn total_words(heading: &str) -> Option<usize> {
    let lower = heading.to_ascii_lowercase();
    let mut ends = Vec::new();
    for first in ["current", "final", "override"] {
        for second in ["score", "points", "grade"] {
            if let Some(start) = lower.find(&format!("{first} {second}")) {
                ends.push(start + first.len());
            }
        }
    }
    ends.into_iter().min()
}

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    if !is_canvas(candidate) {
        return Ok(None);
    }
    let mut layout = candidate.layout();
    layout.system = System::Canvas;
    for (heading, role) in IDENTITY_HEADINGS {
        layout.know_headed(heading, role);
    }
    know_translated_headings(&mut layout);
    for column in &mut layout.columns {
        column.is_echoed = column.role != Role::Undecided;
    }

    let points = take_described_rows(candidate, &mut layout);
    for at in layout.undecided() {
        know_column(&mut layout.columns[at], points.map(|row| row.get(at)));
    }
    // The notes that Canvas exports stand before its assignments, so a teacher has added these.
    let first_item = layout.place_of(Role::Score).unwrap_or(0);
    for at in layout.places_where(|column| column.role == FACTS && !column.is_echoed) {
        if at > first_item && candidate.has_scores_under(at) {
            layout.columns[at].judge(Role::Undecided, "");
        }
    }
    Ok(Some(layout))
}

fn is_canvas(candidate: Candidate<'_>) -> bool {
    let mut ids = candidate.headings().filter_map(title_and_id);
    let has_numbered_items = ids.any(|(_, id)| id.len() > 3);
    let has_sis_column = candidate.headings().any(|heading| heading.contains("SIS"));
    let has_names =
        candidate.has("Student") || candidate.has("LastName") || candidate.has("Last Name");
    if !candidate.has("ID") {
        return false;
    }
    if !has_names {
        return has_sis_column && has_numbered_items;
    }
    candidate.has("SIS Login ID") || has_numbered_items
}

/// In any language the name comes first, and the school's id before the login.
fn know_translated_headings(layout: &mut Layout) {
    if !layout.has(Role::Last) {
        layout.know_place(0, Role::Name);
    }
    let mut from_sis = layout.undecided();
    from_sis.retain(|&at| layout.columns[at].heading.contains("SIS"));
    if let [id, login] = from_sis[..] {
        layout.know_place(id, Role::Id);
        layout.know_place(login, Role::Login);
        layout.know_place(login + 1, Role::Section);
    }
}

/// Gives the row of points. It is known by having no ID, since its label may be translated. The
/// row that says how grades are posted has no label either.
fn take_described_rows<'a>(candidate: Candidate<'a>, layout: &mut Layout) -> Option<GridRow<'a>> {
    let keys = layout.key_places();
    for index in (candidate.header + 1..candidate.top.len()).take(2) {
        let row = candidate.top.row(index);
        let is_about_points =
            words::POINTS.has(row.first_filled()) || row.filled().any(|cell| cell.starts_with('('));
        match keys.iter().filter(|&&at| !row.get(at).is_empty()).count() {
            0 if !row.filled().any(cells::is_number) => {
                layout.set_row(index, RowRole::Skip, Basis::Known, "how grades are posted");
            }
            1 if is_about_points => {
                layout.set_row(index, RowRole::Points, Basis::Known, "");
                return Some(row);
            }
            _ => break,
        }
    }
    None
}

/// `points` is its cell in the row of points, where a total has "(read only)" in some language.
fn know_column(column: &mut LaidColumn, points: Option<&str>) {
    let heading = column.heading.clone();
    let said = points.unwrap_or_default();
    let named = title_and_id(&heading);
    let is_work = cells::is_number(said) || (named.is_some() && !said.starts_with('('));
    if !is_work && heading.starts_with("Override") {
        return column.know(Role::Skip(PassedOver::Override));
    }
    if !is_work && (total_words(&heading).is_some() || !said.is_empty()) {
        return column.know(Role::Skip(PassedOver::Computed));
    }
    let (title, id) = named.unwrap_or((&heading, ""));
    column.work.title = title.into();
    column.work.system_id = id.into();
    column.work.heading = heading.clone();
    if is_work || points.is_none() {
        column.know(Role::Score);
    } else if words::is_work(&heading) {
        column.doubt(FACTS, "it has neither points nor an id of Canvas's");
    } else {
        column.know(FACTS);
    }
}

/// It sorts last, and has no id of the school's. A real student's login may be as long as its own.
pub(super) fn pass_over_test_student(grid: &Grid, layout: &mut Layout) {
    let students: Vec<usize> = layout.student_rows(grid).collect();
    let mut people = students.iter().map(|&index| layout.person(grid.row(index)));
    let others_have_ids = people.any(|person| person.school_id.is_some());
    for &index in &students {
        let person = layout.person(grid.row(index));
        let has_made_up_login = person.login.as_deref().is_some_and(is_made_up);
        if person.school_id.is_some() || !layout.is_row_open(index) {
            continue;
        }
        if person.name.eq_ignore_ascii_case("Test Student") {
            if has_made_up_login || person.login.is_none() {
                layout.set_row(index, RowRole::Skip, Basis::Known, "Canvas's test student");
            }
        } else if has_made_up_login && others_have_ids && students.last() == Some(&index) {
            layout.set_row(
                index,
                RowRole::Skip,
                Basis::Doubtful,
                "it is like Canvas's test student",
            );
        }
    }
}

fn is_made_up(login: &str) -> bool {
    login.len() >= 32 && login.bytes().all(|byte| byte.is_ascii_hexdigit())
}
