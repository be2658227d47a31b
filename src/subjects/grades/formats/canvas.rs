//! Canvas: Grades > Export.

use super::cells::{self, Numbers};
use super::plan::{Identity, Item, Plan, place_of};
use super::sheet::{SheetColumn, System};
use super::vocabulary as words;
use crate::base::decimal::Mark;
use crate::base::error::Result;
use crate::files::Row;

/// In the order that its import needs.
const IDENTITY_HEADINGS: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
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
    let pairs = ["current", "final", "override"]
        .into_iter()
        .flat_map(|first| ["score", "points", "grade"].map(|second| (first, second)));
    pairs
        .filter_map(|(first, second)| Some(lower.find(&format!("{first} {second}"))? + first.len()))
        .min()
}

pub(super) fn plan(header: &Row, below: &[Row]) -> Result<Option<Plan>> {
    let place = |heading: &str| place_of(header, heading);
    let has_numbered_items = header
        .cells()
        .any(|it| title_and_id(it).is_some_and(|(_, id)| id.len() > 3));
    let has_names = place("Student").or(place("LastName")).is_some();
    if !has_names
        || place("ID").is_none()
        || !(place("SIS Login ID").is_some() || has_numbered_items)
    {
        return Ok(None);
    }
    let echoed: Vec<usize> = IDENTITY_HEADINGS.into_iter().filter_map(place).collect();
    let named = Identity::of(header, |at| echoed.contains(&at));
    let identity = Identity {
        canvas_id: place("ID"),
        school_id: place("SIS User ID"),
        echoed,
        ..named
    };
    let mut plan = Plan::new(System::Canvas, header, identity);
    // The row of points is known by having no ID, since its label may be translated. The posting row has no label either.
    let has_no_student = |row: &&Row| {
        plan.identity.label(row).map_or(
            plan.identity.keys().all(|at| row.get(at).is_empty()),
            |label| words::POINTS.has(label) || row.cells().any(|cell| cell.starts_with('(')),
        )
    };
    let described: Vec<&Row> = below.iter().take(2).take_while(has_no_student).collect();
    let points = described
        .iter()
        .find(|row| plan.identity.label(row).is_some());
    plan.described_on = described
        .iter()
        .filter(|row| Some(*row) == points || !row.cells().any(cells::is_number))
        .map(|row| row.line)
        .collect();
    let mut numbers = Numbers::with(Mark::of(below.iter().flat_map(Row::cells)));
    for at in plan.unclaimed() {
        let (heading, said) = (header.get(at), points.map_or("", |row| row.get(at)));
        let has_points = cells::is_number(said)
            || (title_and_id(heading).is_some()
                && !cells::is_blank_word(said)
                && !said.starts_with('('));
        let possible = has_points
            .then(|| numbers.points(said))
            .transpose()
            .map_err(|error| error.at_line(points.map_or(0, |row| row.line)))?;
        match (title_and_id(heading), possible) {
            (None, None) if total_words(heading).is_some() || !said.is_empty() => {
                plan.computed.push(at)
            }
            (Some(_), None) if said.starts_with('(') => plan.computed.push(at),
            (None, None) if points.is_some() => plan.passed_over.push(at),
            (named, points) => {
                let (title, id) = named.unwrap_or((heading, ""));
                let column = SheetColumn {
                    system_id: id.into(),
                    heading: heading.into(),
                    points,
                    ..SheetColumn::titled(title)
                };
                plan.items.push(Item::new(at, column));
            }
        }
    }
    Ok(Some(plan))
}

pub(super) fn is_test_student(row: &Row, identity: &Identity) -> bool {
    let person = identity.person(row, System::Canvas);
    let has_made_up_login = person
        .login
        .as_ref()
        .is_none_or(|login| login.len() >= 32 && login.bytes().all(|it| it.is_ascii_hexdigit()));
    person.school_id.is_none()
        && has_made_up_login
        && (person.name.eq_ignore_ascii_case("Test Student") || person.login.is_some())
}
