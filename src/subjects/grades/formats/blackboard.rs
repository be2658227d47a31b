//! Blackboard: Work offline > Download, in any language.

use super::cells::{self, Numbers};
use super::layout::{Layout, PassedOver, Role};
use super::sheet::System;
use super::systems::Candidate;
use super::vocabulary as words;
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Result;

const ENGLISH_LABEL: &str = "Total Pts";

/// The first four columns, whatever they are called.
const IDENTITY: [Role; 4] = [Role::Last, Role::First, Role::Login, Role::Id];

/// `Quiz 1 [Total Pts: 10 Score] |1281892`, read from the right, since a title may hold brackets.
struct Heading<'a> {
    title: &'a str,
    is_english: bool,
    /// It has words before its points, as in `up to 300`.
    is_calculated: bool,
    points: &'a str,
    /// How its cells are shown: `Score`, `Percentage`, or the name of a school's own schema.
    display: &'a str,
    id: &'a str,
}

impl<'a> Heading<'a> {
    fn split(text: &'a str) -> Option<Self> {
        let (open, after) = text.rsplit_once(']')?;
        let (title, inside) = open.rsplit_once('[')?;
        let (label, facts) = inside.split_once([':', '：'])?;
        let id = after.trim_start_matches([' ', '|']);
        let is_english = label.eq_ignore_ascii_case(ENGLISH_LABEL);
        if !is_english && !after.contains('|') {
            return None;
        }
        let facts = facts.trim();
        let from_number = facts.trim_start_matches(|c: char| !c.is_ascii_digit());
        let display =
            from_number.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
        Some(Self {
            title: title.trim_end(),
            is_english,
            is_calculated: from_number.len() < facts.len() && !from_number.is_empty(),
            points: &from_number[..from_number.len() - display.len()],
            display: display.trim(),
            id,
        })
    }

    /// The word starts alike in the languages that have it from Latin.
    fn shows_percents(&self) -> bool {
        let display = words::plain(self.display);
        ["percent", "porcent", "pourcent", "prozent", "procent"]
            .iter()
            .any(|it| display.starts_with(it))
    }
}

pub(super) fn shows_percents(text: &str) -> bool {
    Heading::split(text).is_some_and(|heading| heading.shows_percents())
}

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let headings: Vec<Option<Heading<'_>>> = candidate.headings().map(Heading::split).collect();
    let Some(first_item) = headings.iter().position(Option::is_some) else {
        return Ok(None);
    };
    let mut layout = candidate.layout();
    layout.system = System::Blackboard;
    let usual_display = usual_display(&headings);
    for (at, heading) in headings.iter().enumerate() {
        match heading {
            Some(heading) => know_item(&mut layout, at, heading, usual_display, candidate),
            // Any later one, such as feedback, belongs to the item before it.
            None if at > first_item => {}
            None => layout.columns[at].is_echoed = !layout.columns[at].heading.is_empty(),
        }
    }
    layout.know_usual_headings();
    if first_item >= IDENTITY.len() && headings.iter().flatten().any(|it| !it.is_english) {
        for (at, role) in IDENTITY.into_iter().enumerate() {
            layout.know_place(at, role);
        }
    }
    layout.inactive = layout.place_headed("Availability").map(|at| (at, "no"));
    candidate.pass_over_all_but_added(&mut layout, first_item);
    Ok(Some(layout))
}

/// The word for `Score` in the file's language: the commonest display that is no percentage.
fn usual_display<'a>(headings: &[Option<Heading<'a>>]) -> &'a str {
    let mut displays = Vec::new();
    for heading in headings.iter().flatten().filter(|it| !it.shows_percents()) {
        if heading.is_english {
            return "Score";
        }
        displays.push(heading.display);
    }
    let count = |display: &&str| displays.iter().filter(|other| *other == display).count();
    // Reversed because the last of equals wins.
    displays
        .iter()
        .copied()
        .take(50)
        .rev()
        .max_by_key(count)
        .unwrap_or_default()
}

/// Whether several have scores, and nobody more than a tenth of the points.
fn is_far_below(candidate: Candidate<'_>, at: usize, points: Option<Decimal>) -> bool {
    let tenth = points.unwrap_or_default().to_f64() / 10.0;
    let mut earned = candidate
        .cells_under(at)
        .filter_map(cells::figure)
        .filter(|&it| it > 0.0);
    earned.clone().count() > 2 && earned.all(|figure| figure <= tenth)
}

fn know_item(
    layout: &mut Layout,
    at: usize,
    heading: &Heading<'_>,
    usual_display: &str,
    candidate: Candidate<'_>,
) {
    let column = &mut layout.columns[at];
    column.work.title = heading.title.into();
    if heading.is_calculated {
        return column.know(Role::Skip(PassedOver::Computed));
    }
    let mark = if heading.is_english {
        Mark::Dot
    } else {
        Mark::Comma
    };
    column.work.points = Numbers::with(mark).points(heading.points).ok();
    column.work.system_id = heading.id.into();
    column.work.heading = column.heading.clone();
    column.shows_percents = heading.shows_percents();

    // In a language that we lack, the usual display may itself be a scale such as 1 to 7.
    let is_on_a_scale = !heading.is_english && is_far_below(candidate, at, column.work.points);
    let is_usual = heading.display.eq_ignore_ascii_case(usual_display) && !is_on_a_scale;
    let shows_points = heading.display.is_empty() || is_usual;
    // Any other schema shows labels, and a label that is a number is not the points.
    let has_numbers = candidate.cells_under(at).any(cells::is_number);
    if shows_points
        || column.shows_percents
        || !has_numbers && !words::has_word(heading.display, "text")
    {
        column.know(Role::Score);
    } else {
        let why = format!(
            "it shows letters or labels (\"{}\"), not points",
            heading.display
        );
        column.doubt(Role::Skip(PassedOver::Letters), why);
    }
}
