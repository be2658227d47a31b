//! Columns that no formula of ours gives, and that are still unlike scores. Each test is only a
//! ground for doubt.

use super::arithmetic::{Series, rounding_slack};

/// The steps in which people give marks, and then those that only a calculation gives.
const STEPS: [f64; 6] = [1.0, 0.5, 0.25, 0.1, 0.05, 0.01];
const FINEST_USUAL_STEP: f64 = 0.25;

/// Whether it rises or falls with the source without fail, as a rank or a pass does with a total,
/// and could hardly do so by chance.
pub fn goes_by(target: &Series, source: &Series) -> bool {
    const LEAST_ODDS: f64 = 20_000.0;
    let mut pairs = source.pairs_with(target);
    if count_orders(&pairs) < LEAST_ODDS || !has_many_values(source) {
        return false;
    }
    [1.0, -1.0].into_iter().any(|sign: f64| {
        pairs.sort_by(|a, b| {
            a.0.total_cmp(&b.0)
                .then((sign * a.1).total_cmp(&(sign * b.1)))
        });
        pairs.is_sorted_by_key(|pair| sign * pair.1)
    })
}

/// In how many different orders the second figures could stand.
fn count_orders(pairs: &[(f64, f64)]) -> f64 {
    let mut orders = 1.0;
    for (at, (_, figure)) in pairs.iter().enumerate() {
        let alike = pairs[..=at].iter().filter(|other| other.1 == *figure);
        orders *= (at + 1) as f64 / alike.count() as f64;
    }
    orders
}

fn has_many_values(series: &Series) -> bool {
    const LEAST_VALUES: usize = 6;
    let mut figures = series.sorted();
    figures.dedup();
    figures.len() >= LEAST_VALUES
}

/// Early in a term a total may be no more than the one score that there is.
pub fn is_the_sum_so_far(target: &Series, sources: &[&Series]) -> bool {
    const LEAST_ROWS: usize = 8;
    let sum = |row: usize| sources.iter().filter_map(|it| it.figures[row]).sum::<f64>();
    let earned = target.filled().filter(|&(_, figure)| figure != 0.0);
    let slack = rounding_slack(target.unit);
    sources.len() > 2
        && earned.count() >= LEAST_ROWS
        && target
            .filled()
            .all(|(row, figure)| (figure - sum(row)).abs() <= slack)
}

/// Whether it has finer decimals than any of the sources, and keeps near the middle of them.
pub fn is_like_a_mean(target: &Series, sources: &[&Series]) -> bool {
    const LEAST_ROWS_AND_SOURCES: usize = 3;
    let step = step_of(target);
    if step >= FINEST_USUAL_STEP || sources.iter().any(|source| step_of(source) <= step) {
        return false;
    }

    let mut rows = 0;
    let mut rows_outside = 0;
    let mut own_distance = 0.0;
    let mut usual_distance = 0.0;
    for (row, figure) in target.filled() {
        let others: Vec<f64> = sources.iter().filter_map(|it| it.figures[row]).collect();
        if others.len() < LEAST_ROWS_AND_SOURCES {
            continue;
        }
        let count = others.len() as f64;
        let mean = others.iter().sum::<f64>() / count;
        rows += 1;
        if others.iter().all(|&it| it < figure) || others.iter().all(|&it| it > figure) {
            rows_outside += 1;
        }
        own_distance += (figure - mean).abs();
        usual_distance += others.iter().map(|it| (it - mean).abs()).sum::<f64>() / count;
    }
    rows >= LEAST_ROWS_AND_SOURCES
        && rows_outside * 10 <= rows
        && own_distance < 0.5 * usual_distance
}

/// The coarsest of which all its figures are multiples, or 0 if there is none.
fn step_of(series: &Series) -> f64 {
    let is_multiple =
        |figure: f64, step: f64| (figure / step - (figure / step).round()).abs() < 1e-6;
    let fits = |&step: &f64| series.filled().all(|(_, figure)| is_multiple(figure, step));
    STEPS.into_iter().find(fits).unwrap_or(0.0)
}

/// Whole numbers from 11 to 30 that hardly differ, where the other columns are on another scale.
pub fn is_like_ages(target: &Series, others: &[&Series]) -> bool {
    const LEAST_ROWS: usize = 4;
    const ROWS_OF_A_CLASS: usize = 8;
    let figures = target.sorted();
    let [youngest, .., oldest] = figures[..] else {
        return false;
    };
    let could_be_ages = step_of(target) == 1.0 && youngest > 10.0 && oldest <= 30.0;
    if !could_be_ages || figures.len() < LEAST_ROWS || others.len() < 2 {
        return false;
    }
    let others: Vec<Vec<f64>> = others.iter().map(|other| other.sorted()).collect();
    if others.iter().all(|it| it.last() <= Some(&10.0)) {
        return oldest - youngest <= 6.0;
    }
    // Beside percents it may be a mark out of 20, but then a whole class would differ more.
    let are_percents = others.iter().all(|it| it.get(it.len() / 2) > Some(&40.0));
    are_percents && figures.len() >= ROWS_OF_A_CLASS && (1.0..=3.0).contains(&(oldest - youngest))
}

/// Whether its least figure is several times the greatest of three other columns or more.
pub fn dwarfs(target: &Series, others: &[&Series]) -> bool {
    let least = target.sorted().first().copied().unwrap_or(0.0);
    let mut figures = others.iter().flat_map(|other| other.filled()).peekable();
    others.len() > 2 && figures.peek().is_some() && figures.all(|(_, figure)| figure * 4.0 < least)
}

/// Whole numbers from 1 to 8, some of them shared, beside scores that are several times as great.
pub fn is_like_groups(target: &Series, others: &[&Series]) -> bool {
    let figures = target.sorted();
    let [least, .., greatest] = figures[..] else {
        return false;
    };
    let is_far_above = |other: &&Series| {
        let scores = other.sorted();
        scores
            .get(scores.len() / 2)
            .is_none_or(|&middle| middle > 4.0 * greatest)
    };
    let are_shared = figures.windows(2).any(|pair| pair[0] == pair[1]);
    let could_be_groups = step_of(target) == 1.0 && least >= 1.0 && greatest <= 8.0 && are_shared;
    let scored = others
        .iter()
        .filter(|other| other.filled().next().is_some());
    could_be_groups && scored.count() > 1 && others.iter().all(is_far_above)
}
