//! Whether one column's numbers can be worked out from other columns'.
//!
//! These only decide what is read, and no score passes through them, so floats will do.

use foldhash::HashSet;

use crate::subjects::grades::formats::cells;

/// One column's numbers, a row at a time.
pub struct Series {
    pub figures: Vec<Option<f64>>,
    /// The value of the last digit that it shows: 0.01 for two decimals.
    pub unit: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Formula {
    Sum,
    Mean,
    /// A blank counts as zero.
    MeanOfAll,
    SumLessLowest,
    MeanLessLowest,
    /// The sum times one factor, as a percent is.
    Scaled,
    Greatest,
    /// The second of two less the first.
    Difference,
    Weighted,
    /// As a total is that has been rounded to a step, capped or mended by hand.
    NearlyWeighted,
}

impl Formula {
    fn least_sources(self) -> usize {
        match self {
            Self::Scaled => 1,
            Self::SumLessLowest | Self::MeanLessLowest => 3,
            _ => 2,
        }
    }
}

/// A formula that gives a column, and from how many different rows that could be no accident.
#[derive(Debug, Clone, Copy)]
pub struct Fit {
    pub formula: Formula,
    pub evidence: usize,
}

/// What the sources have in one row.
struct Terms {
    sum: f64,
    count: usize,
    nonzero: usize,
    least: f64,
    greatest: f64,
}

impl Terms {
    fn of(sources: &[&Series], row: usize) -> Self {
        let mut terms = Self {
            sum: 0.0,
            count: 0,
            nonzero: 0,
            least: f64::MAX,
            greatest: f64::MIN,
        };
        for figure in sources.iter().filter_map(|source| source.figures[row]) {
            terms.sum += figure;
            terms.count += 1;
            terms.nonzero += usize::from(figure != 0.0);
            terms.least = terms.least.min(figure);
            terms.greatest = terms.greatest.max(figure);
        }
        terms
    }
}

impl Series {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let numbers = texts.clone().filter(|text| cells::is_figure(text));
        Self {
            unit: numbers.map(cells::last_place).fold(1.0, f64::min),
            figures: texts.map(cells::figure).collect(),
        }
    }

    /// Whether it has so few steps that it may fit a formula by chance.
    pub fn is_coarse(&self) -> bool {
        const MOST_STEPS: f64 = 40.0;
        self.filled()
            .all(|(_, figure)| figure <= MOST_STEPS * self.unit)
    }

    pub fn sorted(&self) -> Vec<f64> {
        let mut figures: Vec<f64> = self.figures.iter().flatten().copied().collect();
        figures.sort_by(f64::total_cmp);
        figures
    }

    /// For each row in which both have a number.
    pub fn pairs_with(&self, other: &Self) -> Vec<(f64, f64)> {
        let rows = self.figures.iter().zip(&other.figures);
        rows.filter_map(|(own, other)| own.zip(*other)).collect()
    }

    /// Each with its row.
    pub fn filled(&self) -> impl Iterator<Item = (usize, f64)> {
        let rows = self.figures.iter().enumerate();
        rows.filter_map(|(row, figure)| Some((row, (*figure)?)))
    }

    /// With each figure multiplied by the factor.
    pub fn is_copy_of(&self, other: &Self, factor: f64) -> bool {
        let is_same = |(own, other): (&Option<f64>, &Option<f64>)| {
            (own.unwrap_or(0.0) - other.unwrap_or(0.0) * factor).abs() < 1e-6
        };
        self.filled().next().is_some() && self.figures.iter().zip(&other.figures).all(is_same)
    }
}

/// How far a number whose last digit is worth `unit` may be from its working. One with decimals may
/// have been cut, or worked out before its terms were rounded.
pub fn rounding_slack(unit: f64) -> f64 {
    if unit < 1.0 { unit * 1.01 } else { 0.501 }
}

/// The first of the plain formulas that gives nine in ten of the target's numbers.
pub fn fit(target: &Series, sources: &[&Series]) -> Option<Fit> {
    const FORMULAS: [Formula; 8] = [
        Formula::Sum,
        Formula::Mean,
        Formula::MeanOfAll,
        Formula::Scaled,
        Formula::SumLessLowest,
        Formula::MeanLessLowest,
        Formula::Greatest,
        Formula::Difference,
    ];
    let mut possible = FORMULAS
        .into_iter()
        .filter(|it| sources.len() >= it.least_sources());
    possible.find_map(|formula| fit_one(target, sources, formula))
}

fn fit_one(target: &Series, sources: &[&Series], formula: Formula) -> Option<Fit> {
    if formula == Formula::Greatest {
        return fit_greatest(target, sources);
    }
    let factor = match formula {
        Formula::Scaled => scale(target, sources)?,
        _ => 1.0,
    };
    let slack = rounding_slack(target.unit) * if formula == Formula::Scaled { 1.5 } else { 1.0 };
    let mut misses_left = target.filled().count() / 10;
    let mut telling = HashSet::default();
    for (row, figure) in target.filled() {
        let terms = Terms::of(sources, row);
        let count = terms.count.max(1) as f64;
        let value = match formula {
            Formula::Mean => terms.sum / count,
            Formula::Difference if sources.len() > 2 => return None,
            Formula::Difference => terms.sum - 2.0 * sources[0].figures[row].unwrap_or(0.0),
            Formula::MeanOfAll => terms.sum / sources.len() as f64,
            Formula::SumLessLowest if terms.count > 1 => terms.sum - terms.least,
            Formula::MeanLessLowest if terms.count > 1 => (terms.sum - terms.least) / (count - 1.0),
            _ => terms.sum * factor,
        };
        if (value - figure).abs() > slack {
            misses_left = misses_left.checked_sub(1)?;
            continue;
        }
        // Nothing is shown by a sum of one number, or by a mean of numbers that are all alike.
        let is_sum = matches!(formula, Formula::Sum | Formula::SumLessLowest);
        let differ = is_sum || terms.greatest - terms.least > 4.0 * slack;
        if (sources.len() == 1 && figure > 8.0 * slack) || (terms.nonzero > 1 && differ) {
            telling.insert(figure.to_bits());
        }
    }
    // One row is spent on finding the factor.
    let evidence = telling
        .len()
        .saturating_sub(usize::from(formula == Formula::Scaled));
    (evidence > 0).then_some(Fit { formula, evidence })
}

/// Many a student has their best score in the last column too, so it must hold in every row, and only
/// those that take it from another than the usual source are evidence.
fn fit_greatest(target: &Series, sources: &[&Series]) -> Option<Fit> {
    let mut wins = vec![0; sources.len()];
    let mut different = HashSet::default();
    for (row, figure) in target.filled() {
        if Terms::of(sources, row).greatest != figure {
            return None;
        }
        wins[sources
            .iter()
            .position(|it| it.figures[row] == Some(figure))?] += 1;
        different.insert(figure.to_bits());
    }
    let unusual = wins.iter().sum::<usize>() - wins.iter().max()?;
    let evidence = unusual.min(different.len());
    (evidence > 2).then_some(Fit {
        formula: Formula::Greatest,
        evidence,
    })
}

/// Judged by the greatest number, which rounding has changed least. A factor of 1 is a mere copy.
fn scale(target: &Series, sources: &[&Series]) -> Option<f64> {
    let (row, greatest) = target.filled().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let factor = greatest / Terms::of(sources, row).sum;
    (factor.is_finite() && factor > 0.0 && (factor - 1.0).abs() > 0.01).then_some(factor)
}

/// Finds weighted totals by least squares. Columns are offered from left to right, and each is
/// tried against those before it (Gram-Schmidt).
#[derive(Default)]
pub struct WeightedSums {
    axes: Vec<Axis>,
}

/// The part of a column that those before it do not explain.
struct Axis {
    /// Of length 1.
    direction: Vec<f64>,
    /// The column as so much of each axis, its own last.
    parts: Vec<f64>,
}

impl WeightedSums {
    const MOST_AXES: usize = 80;
    /// With fewer rows than this beyond the number of weights, anything would fit.
    const LEAST_SPARE_ROWS: usize = 4;

    pub fn offer(&mut self, column: &Series) -> Option<Fit> {
        let rows = column.figures.len();
        if self.axes.len() >= Self::MOST_AXES || self.axes.len() + Self::LEAST_SPARE_ROWS > rows {
            return None;
        }
        let figures: Vec<f64> = column.figures.iter().map(|it| it.unwrap_or(0.0)).collect();
        let mut rest = figures.clone();
        let mut parts = Vec::new();
        for axis in &self.axes {
            let part = dot(&rest, &axis.direction);
            for (left, along) in rest.iter_mut().zip(&axis.direction) {
                *left -= part * along;
            }
            parts.push(part);
        }

        let length = dot(&rest, &rest).sqrt();
        let spare_rows = rows - self.axes.len();
        let error = length / (spare_rows as f64).sqrt();
        let formula = closeness(column, &figures, error, spare_rows);
        let is_a_total = formula.is_some() && self.is_a_total(parts.clone());
        let adds_nothing = is_a_total || formula == Some(Formula::Weighted) || length <= 1e-6;
        if !adds_nothing {
            parts.push(length);
            let direction = rest.iter().map(|left| left / length).collect();
            self.axes.push(Axis { direction, parts });
        }
        let different: HashSet<u64> = figures.iter().map(|figure| figure.to_bits()).collect();
        is_a_total.then_some(Fit {
            formula: formula?,
            evidence: different.len().min(spare_rows),
        })
    }

    /// A total has two weights or more, and none below zero. A part of an earlier total has some.
    fn is_a_total(&self, mut parts: Vec<f64>) -> bool {
        let mut weights = Vec::new();
        for (index, axis) in self.axes.iter().enumerate().rev() {
            let weight = parts[index] / axis.parts[index];
            for (part, own) in parts.iter_mut().zip(&axis.parts) {
                *part -= weight * own;
            }
            weights.push(weight);
        }
        let faint = weights.iter().copied().fold(0.0, f64::max) * 0.1;
        let counted = weights.iter().filter(|&&weight| weight > faint).count();
        counted > 1 && weights.iter().all(|&weight| weight > -faint)
    }
}

/// How well a column is explained, given the usual error that is left in a row.
fn closeness(column: &Series, figures: &[f64], error: f64, spare_rows: usize) -> Option<Formula> {
    const LEAST_SPARE_FOR_NEARLY: usize = 10;
    // Its sources may have been rounded too.
    let slack = (column.unit * 0.45).max(0.005);
    if error <= slack && spread(figures) >= 10.0 * slack {
        return Some(Formula::Weighted);
    }
    // Those who did nothing have zero throughout, which any weights would give.
    let earned: Vec<f64> = figures.iter().copied().filter(|&it| it != 0.0).collect();
    let spare_rows = spare_rows.saturating_sub(figures.len() - earned.len());
    let is_near = spare_rows >= LEAST_SPARE_FOR_NEARLY && error < 0.12 * spread(&earned);
    is_near.then_some(Formula::NearlyWeighted)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The standard deviation.
fn spread(figures: &[f64]) -> f64 {
    let count = figures.len() as f64;
    let mean = figures.iter().sum::<f64>() / count;
    let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
    (squares / count).sqrt()
}
