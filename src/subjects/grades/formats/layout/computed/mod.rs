//! Which columns of numbers are worked out from the others, and would count the same work twice.

mod trial;

use self::trial::{COMPUTED, ColumnTrial, ENOUGH_BESIDE, Verdict};
use super::arithmetic::{Series, WeightedSums};
use super::titles::{self, TitleKind};
use super::workings::{Candidate, Working, find_working};
use super::{CourseKnowledge, Layout, Role};
use crate::base::decimal::Decimal;
use crate::files::GridRow;
use crate::subjects::grades::formats::vocabulary as words;

const MOST_ROWS: usize = 120;
/// Past this many columns only the headings are judged.
const MOST_COLUMNS: usize = 400;

pub fn audit(sample: &[GridRow<'_>], layout: &mut Layout, course: &CourseKnowledge<'_>) {
    let places = layout.places_of(Role::Score);
    if !places.iter().any(|&at| layout.columns[at].basis.is_open()) {
        return;
    }
    let goes_by_values = places.len() <= MOST_COLUMNS;
    let rows = if goes_by_values { MOST_ROWS } else { 1 };
    let sample = &sample[..sample.len().min(rows)];
    let title = |at: usize| layout.columns[at].work.title.as_str();
    let in_percent = places
        .iter()
        .filter(|&&at| titles::without_percent(title(at)).is_some());
    // Where every title has the sign, it marks no column out.
    let are_all_percents = in_percent.count() * 3 > places.len() * 2;
    let mut candidates = Vec::new();
    for at in places {
        let bare_title = titles::without_percent(title(at)).filter(|_| are_all_percents);
        candidates.push(Candidate {
            at,
            series: Series::of(sample.iter().map(|row| row.get(at))),
            kind: TitleKind::of(bare_title.unwrap_or(title(at))),
            is_computed: false,
        });
    }

    let mut weighted = WeightedSums::default();
    for index in 0..candidates.len() {
        let at = candidates[index].at;
        let as_weighted = weighted.offer(&candidates[index].series);
        if !layout.columns[at].basis.is_open() {
            continue;
        }
        let mut working = None;
        if goes_by_values {
            working = find_working(&candidates, index);
        }
        let is_shown = working
            .as_ref()
            .is_some_and(|it| it.fit.evidence >= ENOUGH_BESIDE);
        if let Some(fit) = as_weighted
            && !is_shown
        {
            working = Some(Working::weighted(fit));
        }
        let scaled = working.as_ref().and_then(Working::only_source);
        let trial = ColumnTrial {
            layout,
            course,
            candidates: &candidates,
            index,
        };
        if let Some(Verdict { role, basis, why }) = trial.verdict(working) {
            layout.columns[at].decide(role, basis, why);
            candidates[index].is_computed = role != Role::Score;
            if let Some(source) = scaled.filter(|_| role == COMPUTED) {
                estimate_points(sample, layout, &candidates[index], &candidates[source]);
            }
        }
    }
    keep_a_lone_total(layout, &candidates);
}

/// A column of percents shows what its scores are out of.
fn estimate_points(
    sample: &[GridRow<'_>],
    layout: &mut Layout,
    percents: &Candidate,
    scores: &Candidate,
) {
    let title = &layout.columns[percents.at].work.title;
    let is_titled_so = title.contains('%') || words::plain(title).contains("percent");
    if !is_titled_so && !sample.iter().any(|row| row.get(percents.at).ends_with('%')) {
        return;
    }
    let pairs = scores.series.pairs_with(&percents.series);
    let Some((score, percent)) = pairs.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return;
    };
    // A percent may also be written as 0.84.
    if percent > 2.0 {
        let points = (score * 100.0 / percent).round() as i32;
        layout.columns[scores.at].work.estimate = Some(Decimal::whole(points));
    }
}

/// A total with nothing to add up is the score.
fn keep_a_lone_total(layout: &mut Layout, candidates: &[Candidate]) {
    let mut filled = candidates
        .iter()
        .filter(|it| it.series.filled().next().is_some());
    if filled.clone().all(|candidate| candidate.is_computed)
        && let Some(first) = filled.next()
        && !layout.is_own_sheet
    {
        layout.columns[first.at].judge(Role::Score, "there is nothing else for it to add up");
    }
}
