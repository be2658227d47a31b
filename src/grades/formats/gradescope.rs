//! Gradescope: a whole course's grades, or one assignment's scores. It takes no grades in.

use super::plan::{Identity, Item, Plan, before, place_of};
use crate::grades::sheet::{Column, System};
use crate::intake::Row;

const LATENESS: &str = "Lateness (H:M:S)";

pub(super) fn plan(header: &Row, file_stem: &str) -> Option<Plan> {
    whole_course(header).or_else(|| one_assignment(header, file_stem))
}

fn whole_course(header: &Row) -> Option<Plan> {
    let mut items: Vec<Item> = Vec::new();
    for (at, heading) in header.cells().enumerate().skip(1) {
        if before(heading, " - Max Points").is_some_and(|title| title.eq_ignore_ascii_case(header.get(at - 1))) {
            items.push(Item { points_at: Some(at), ..Item::new(at - 1, Column::titled(header.get(at - 1))) });
        } else if let Some(item) = items.last_mut()
            && before(heading, LATENESS)
                .and_then(|it| before(it, "-"))
                .is_some_and(|it| it.eq_ignore_ascii_case(&item.column.title))
        {
            item.late_at = Some(at);
        }
    }
    let identity = Identity::of(header, items.first()?.at);
    identity.keys().next()?;
    let mut plan = Plan { items, ..Plan::new(System::Gradescope, header, identity) };
    let rest = plan.unclaimed().into_iter().filter(|&at| before(header.get(at), "Submission Time").is_none());
    (plan.computed, plan.passed_over) = rest.partition(|&at| before(header.get(at), LATENESS).is_some());
    Some(plan)
}

/// Its title is only in the file's name, `Problem_Set_4_scores.csv`, to which a browser may add ` (1)`.
fn one_assignment(header: &Row, file_stem: &str) -> Option<Plan> {
    let (total, points, status) =
        (place_of(header, "Total Score")?, place_of(header, "Max Points")?, place_of(header, "Status")?);
    let spaced = file_stem.replace('_', " ");
    let title = spaced.rsplit_once(" scores").map_or(&*spaced, |(title, _)| title);
    let item = Item {
        points_at: Some(points),
        status_at: Some(status),
        late_at: place_of(header, LATENESS),
        ..Item::new(total, Column::titled(title))
    };
    let identity = Identity::of(header, total);
    identity.keys().next()?;
    let mut plan = Plan { items: vec![item], ..Plan::new(System::Gradescope, header, identity) };
    plan.passed_over = plan.unclaimed().into_iter().filter(|&at| header.get(at).ends_with("pts)")).collect();
    Some(plan)
}
