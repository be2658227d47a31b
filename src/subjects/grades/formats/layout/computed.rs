//! Which columns of numbers are worked out from the others, and would count the same work twice.

use super::arithmetic::{self, Fit, Formula, Series, WeightedSums};
use super::{Layout, PassedOver, Role, RowRole};
use crate::files::GridRow;
use crate::subjects::grades::formats::{cells, vocabulary as words};

const MOST_ROWS: usize = 120;
/// A total is looked for in no more columns than this on either side of it.
const MOST_SOURCES: usize = 100;
/// With more columns than this, only the runs that end beside a total are tried.
const MOST_FOR_EVERY_RUN: usize = 30;
/// Past this many columns only the headings are judged.
const MOST_COLUMNS: usize = 400;

/// How many telling rows it takes to call a column computed when its heading does not: beside its
/// sources, and elsewhere or when it is headed as work.
const ENOUGH_BESIDE: usize = 3;
const ENOUGH_ANYWHERE: usize = 5;

/// With so many, there is no doubt left.
const PLENTY: usize = 8;

const COMPUTED: Role = Role::Skip(PassedOver::Computed);

/// What a heading says by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    /// `Total`, `Semester grade`.
    Computed,
    /// `Quiz average`.
    Summing,
    /// `Q1 Grade`, `Final points`.
    Grade,
    /// `Mean Value Theorem`.
    SummingWord,
    Other,
}

impl Wording {
    fn of(title: &str) -> Self {
        if title == "%" || words::COMPUTED.has(title) {
            return Self::Computed;
        }
        let words = words::words_of(title);
        let (summing, others): (Vec<&String>, Vec<&String>) =
            words.iter().partition(|word| words::is_summing_word(word));
        let is_about_the_course = others.iter().all(|word| words::is_about_totals(word));
        let ends_in_grade = words.last().is_some_and(|last| last == "grade");
        if is_about_the_course && (ends_in_grade || !summing.is_empty()) {
            return Self::Computed;
        }

        let ends_so = words
            .last()
            .is_some_and(|last| words::is_summing_word(last));
        let names_work = others.iter().any(|word| words::WORK.has_plain(word));
        if ends_so || title.ends_with(" %") || title.ends_with("(%)") {
            return Self::Summing;
        }
        match (summing.is_empty(), names_work) {
            (false, true) => Self::Summing,
            (false, false) => Self::SummingWord,
            _ if ends_in_grade || (is_about_the_course && words.len() > 1) => Self::Grade,
            _ => Self::Other,
        }
    }
}

struct Candidate {
    at: usize,
    series: Series,
    wording: Wording,
    is_computed: bool,
}

/// How a column is worked out, and from which of the candidates.
struct Working {
    fit: Fit,
    sources: Vec<usize>,
    is_beside: bool,
}

pub fn audit(sample: &[GridRow<'_>], layout: &mut Layout) {
    let places = layout.places_of(Role::Score);
    if !places.iter().any(|&at| layout.columns[at].basis.is_open()) {
        return;
    }
    let rows = if places.len() <= MOST_COLUMNS {
        MOST_ROWS
    } else {
        1
    };
    let sample = &sample[..sample.len().min(rows)];
    let mut candidates: Vec<Candidate> = places
        .into_iter()
        .map(|at| Candidate {
            at,
            series: series(sample, at),
            wording: Wording::of(&layout.columns[at].work.title),
            is_computed: false,
        })
        .collect();

    let mut weighted = WeightedSums::default();
    for index in 0..candidates.len() {
        let as_weighted = weighted.offer(&candidates[index].series);
        if !layout.columns[candidates[index].at].basis.is_open() {
            continue;
        }
        let mut working = None;
        if candidates.len() <= MOST_COLUMNS {
            working = find_working(&candidates, index);
        }
        if let Some(fit) = as_weighted
            && working
                .as_ref()
                .is_none_or(|it| it.fit.evidence < ENOUGH_BESIDE)
        {
            working = Some(Working {
                fit,
                sources: Vec::new(),
                is_beside: false,
            });
        }
        decide(layout, &candidates, index, working);
        candidates[index].is_computed = layout.columns[candidates[index].at].role == COMPUTED;
    }
    keep_a_lone_total(layout, &candidates);
}

fn series(sample: &[GridRow<'_>], at: usize) -> Series {
    let cells = || sample.iter().map(|row| row.get(at));
    let places = cells()
        .filter(|cell| cells::is_figure(cell))
        .map(cells::last_place);
    Series {
        figures: cells().map(cells::figure).collect(),
        unit: places.fold(1.0, f64::min),
    }
}

/// The best supported formula over a run of the other columns.
fn find_working(candidates: &[Candidate], index: usize) -> Option<Working> {
    let target = &candidates[index];
    let mut before: Vec<usize> = (0..index)
        .filter(|&it| !candidates[it].is_computed)
        .collect();
    before.drain(..before.len().saturating_sub(MOST_SOURCES));
    let after =
        (index + 1..candidates.len()).filter(|&it| candidates[it].wording == Wording::Other);
    let after: Vec<usize> = after.take(MOST_SOURCES).collect();
    let mut totals: Vec<usize> = (0..index)
        .filter(|&it| candidates[it].is_computed)
        .collect();
    totals.drain(..totals.len().saturating_sub(MOST_FOR_EVERY_RUN));

    let mut runs: Vec<(&[usize], bool)> = Vec::new();
    runs.extend(
        (0..before.len())
            .rev()
            .map(|start| (&before[start..], true)),
    );
    runs.extend((2..=after.len()).map(|end| (&after[..end], true)));
    runs.extend(
        (0..totals.len())
            .rev()
            .map(|start| (&totals[start..], false)),
    );
    if before.len() <= MOST_FOR_EVERY_RUN {
        for end in 1..before.len() {
            runs.extend((0..end).map(|start| (&before[start..end], false)));
        }
    }

    let mut best: Option<Working> = None;
    for (run, is_beside) in runs {
        // A percent that stands first is computed from its scores, and not they from it.
        if target.wording == Wording::Other && run.len() == 1 && run == totals {
            continue;
        }
        let sources: Vec<&Series> = run.iter().map(|&it| &candidates[it].series).collect();
        if let Some(fit) = arithmetic::fit(&target.series, &sources)
            && best
                .as_ref()
                .is_none_or(|best| fit.evidence > best.fit.evidence)
        {
            best = Some(Working {
                fit,
                sources: run.to_vec(),
                is_beside,
            });
        }
    }
    best
}

fn decide(layout: &mut Layout, candidates: &[Candidate], index: usize, working: Option<Working>) {
    let Candidate { at, wording, .. } = candidates[index];
    let title = layout.columns[at].work.title.clone();
    let earlier = || candidates[..index].iter().filter(|it| !it.is_computed);
    let twin = earlier().find(|other| layout.columns[other.at].work.title == title);
    if twin.is_some_and(|twin| candidates[index].series.is_copy_of(&twin.series)) {
        return layout.columns[at].judge(COMPUTED, "it repeats an earlier column");
    }
    let is_hinted = wording != Wording::Other || twin.is_some() || title.is_empty();
    let is_in_a_series = earlier()
        .rev()
        .take(MOST_FOR_EVERY_RUN)
        .any(|it| are_siblings(&layout.columns[it.at].work.title, &title));
    let has_sources = earlier().count() > 1;
    let has_points = layout.columns[at].work.points.is_some();
    let others_have_points = layout.first_row_of(RowRole::Points).is_some();
    let explained = working.map(|it| (explain(layout, candidates, &it), it));

    let column = &mut layout.columns[at];
    if let Some((why, working)) = explained {
        let is_work = words::is_work(&title) || working.sources.len() == 1;
        let enough = if working.is_beside && !is_work {
            ENOUGH_BESIDE
        } else {
            ENOUGH_ANYWHERE
        };
        if is_hinted && (working.fit.evidence > 1 || wording == Wording::Computed) {
            return column.judge(COMPUTED, why);
        }
        if working.fit.evidence >= PLENTY && !is_work && !is_in_a_series {
            return column.judge(COMPUTED, why);
        }
        if working.fit.evidence >= enough {
            // `Quiz 3` is a quiz, even if it happens to be the mean of the first two.
            return column.doubt(
                if is_in_a_series {
                    Role::Score
                } else {
                    COMPUTED
                },
                why,
            );
        }
    }
    const UNSHOWN: &str = "its heading says so, though its numbers do not show it";
    const LIKE_A_TOTAL: &str = "it is headed like a total";
    match wording {
        Wording::Computed if has_points && has_sources => column.doubt(COMPUTED, UNSHOWN),
        Wording::Computed => column.judge(COMPUTED, ""),
        Wording::Summing if has_sources => column.doubt(COMPUTED, UNSHOWN),
        Wording::Summing | Wording::Grade if others_have_points && !has_points => {
            column.judge(COMPUTED, "it has no points");
        }
        Wording::Summing | Wording::SummingWord if !has_points => {
            column.doubt(Role::Score, LIKE_A_TOTAL)
        }
        _ => {}
    }
}

/// `Quiz 2` and `Quiz 3`.
fn are_siblings(one: &str, other: &str) -> bool {
    let stem = |title: &str| words::plain(title.trim_end_matches(char::is_numeric));
    other.ends_with(char::is_numeric) && stem(one) == stem(other)
}

fn explain(layout: &Layout, candidates: &[Candidate], working: &Working) -> String {
    let title = |index: &usize| layout.column_title(candidates[*index].at);
    let sources = match &working.sources[..] {
        [] => "earlier columns".to_owned(),
        [only] => return format!("it is {} on another scale", title(only)),
        [first, second] => format!("{} and {}", title(first), title(second)),
        [first, .., last] => format!("{} to {}", title(first), title(last)),
    };
    match working.fit.formula {
        Formula::Sum => format!("it is the sum of {sources}"),
        Formula::Mean | Formula::MeanOfAll => format!("it is the mean of {sources}"),
        Formula::SumLessLowest => format!("it is the sum of {sources}, less the lowest"),
        Formula::MeanLessLowest => format!("it is the mean of {sources}, less the lowest"),
        Formula::Scaled => format!("it is the sum of {sources} on another scale"),
        Formula::Weighted => format!("it is a weighted total of {sources}"),
    }
}

/// A total with nothing to add up is the score.
fn keep_a_lone_total(layout: &mut Layout, candidates: &[Candidate]) {
    let mut filled = candidates
        .iter()
        .filter(|it| it.series.figures.iter().any(Option::is_some));
    if filled.clone().all(|candidate| candidate.is_computed)
        && let Some(first) = filled.next()
        && !layout.is_own_sheet
    {
        layout.columns[first.at].judge(Role::Score, "there is nothing else for it to add up");
    }
}
