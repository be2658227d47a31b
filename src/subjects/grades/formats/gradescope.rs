//! Gradescope: a whole course's grades, or one assignment's scores. It takes no grades in.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::layout::{Layout, PassedOver, Role};
use super::sheet::System;
use super::systems::Candidate;
use super::vocabulary as words;
use crate::base::error::Result;

const LATENESS: &str = "Lateness (H:M:S)";

/// What follows an assignment's title in the headings of its other columns, in plain form.
const COMPANIONS: [(&str, Role); 3] = [
    ("maxpoints", Role::Points),
    ("latenesshms", Role::Late),
    ("submissiontime", Role::Skip(PassedOver::Nothing)),
];

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let of_course = whole_course(candidate);
    let first_item = of_course.as_ref().and_then(|it| it.place_of(Role::Score));
    let Some(mut layout) = of_course.or_else(|| one_assignment(candidate)) else {
        return Ok(None);
    };
    layout.system = System::Gradescope;
    layout.know_usual_headings();
    layout.know_headed("Total Lateness (H:M:S)", Role::Skip(PassedOver::Computed));
    match first_item {
        Some(first_item) => candidate.pass_over_all_but_added(&mut layout, first_item),
        None => layout.pass_over_the_rest(),
    }
    Ok(Some(layout).filter(|layout| !layout.key_places().is_empty()))
}

fn whole_course(candidate: Candidate<'_>) -> Option<Layout> {
    let headings: Vec<String> = candidate.headings().map(words::plain).collect();
    headings
        .iter()
        .find(|heading| heading.ends_with("maxpoints"))?;
    // Titles may repeat, so each takes the first of its companions that is still free.
    let mut free: HashMap<&str, VecDeque<usize>> = HashMap::default();
    for (at, heading) in headings.iter().enumerate() {
        free.entry(heading).or_default().push_back(at);
    }

    let mut layout = candidate.layout();
    for (at, title) in headings
        .iter()
        .enumerate()
        .filter(|(_, title)| !title.is_empty())
    {
        for (ending, role) in COMPANIONS {
            let places = free.get_mut(&*format!("{title}{ending}"));
            match places.and_then(VecDeque::pop_front) {
                Some(companion) => {
                    layout.columns[companion].know(role);
                    layout.columns[companion].belongs_to = Some(at);
                    layout.columns[at].know(Role::Score);
                }
                None if role == Role::Points => break,
                None => {}
            }
        }
    }
    layout.has(Role::Score).then_some(layout)
}

/// Its title is only in the file's name, `Problem_Set_4_scores.csv`, to which a browser may add
/// ` (1)`.
fn one_assignment(candidate: Candidate<'_>) -> Option<Layout> {
    let mut layout = candidate.layout();
    let total = layout.place_headed("Total Score")?;
    for (heading, role) in [("Max Points", Role::Points), ("Status", Role::Status)] {
        let at = layout.place_headed(heading)?;
        layout.columns[at].know(role);
    }
    layout.know_headed(LATENESS, Role::Late);

    let spaced = candidate.file_stem.replace('_', " ");
    let title = spaced
        .rsplit_once(" scores")
        .map_or(&*spaced, |(title, _)| title);
    layout.columns[total].know(Role::Score);
    layout.columns[total].work.title = title.into();
    for at in layout.places_where(|column| column.heading.ends_with("pts)")) {
        layout.columns[at].know(Role::Skip(PassedOver::Questions));
    }
    Some(layout)
}
