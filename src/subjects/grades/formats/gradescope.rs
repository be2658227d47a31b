//! Gradescope: a whole course's grades, or one assignment's scores. It takes no grades in.

use std::collections::{HashMap, VecDeque};

use super::plan::{Identity, Item, Plan, before, place_of};
use super::sheet::{SheetColumn, System};
use super::vocabulary as words;
use crate::files::Row;

const LATENESS: &str = "Lateness (H:M:S)";

pub(super) fn plan(header: &Row, file_stem: &str) -> Option<Plan> {
    whole_course(header).or_else(|| one_assignment(header, file_stem))
}

fn whole_course(header: &Row) -> Option<Plan> {
    let plain: Vec<String> = header.cells().map(words::plain).collect();
    plain
        .iter()
        .find(|heading| heading.ends_with("maxpoints"))?;
    // Titles may repeat, so each takes the first of its companions that is still free.
    let mut free: HashMap<&str, VecDeque<usize>> = HashMap::new();
    plain
        .iter()
        .enumerate()
        .for_each(|(at, heading)| free.entry(heading).or_default().push_back(at));
    let mut companion =
        |title: &str, ending: &str| free.get_mut(&*format!("{title}{ending}"))?.pop_front();
    let item = |(at, title): (usize, &String)| {
        let points_at = Some(companion(title, "maxpoints")?);
        Some(Item {
            points_at,
            late_at: companion(title, "latenesshms"),
            ..Item::new(at, SheetColumn::titled(header.get(at)))
        })
    };
    let items: Vec<Item> = plain
        .iter()
        .enumerate()
        .filter(|(_, title)| !title.is_empty())
        .filter_map(item)
        .collect();
    items.first()?;
    let identity = Identity::of(header, |at| {
        items.binary_search_by_key(&at, |item| item.at).is_err()
    });
    identity.keys().next()?;
    let mut plan = Plan {
        items,
        ..Plan::new(System::Gradescope, header, identity)
    };
    let rest = plan
        .unclaimed()
        .into_iter()
        .filter(|&at| before(header.get(at), "Submission Time").is_none());
    (plan.computed, plan.passed_over) =
        rest.partition(|&at| before(header.get(at), LATENESS).is_some());
    Some(plan)
}

/// Its title is only in the file's name, `Problem_Set_4_scores.csv`, to which a browser may add ` (1)`.
fn one_assignment(header: &Row, file_stem: &str) -> Option<Plan> {
    let (total, points, status) = (
        place_of(header, "Total Score")?,
        place_of(header, "Max Points")?,
        place_of(header, "Status")?,
    );
    let spaced = file_stem.replace('_', " ");
    let title = spaced
        .rsplit_once(" scores")
        .map_or(&*spaced, |(title, _)| title);
    let item = Item {
        points_at: Some(points),
        status_at: Some(status),
        late_at: place_of(header, LATENESS),
        ..Item::new(total, SheetColumn::titled(title))
    };
    let identity = Identity::of(header, |_| true);
    identity.keys().next()?;
    let mut plan = Plan {
        items: vec![item],
        ..Plan::new(System::Gradescope, header, identity)
    };
    plan.passed_over = plan
        .unclaimed()
        .into_iter()
        .filter(|&at| header.get(at).ends_with("pts)"))
        .collect();
    Some(plan)
}
