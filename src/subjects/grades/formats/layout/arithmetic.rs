//! Whether one column's numbers can be worked out from other columns'.
//!
//! These only decide what is read, and no score passes through them, so floats will do.

use foldhash::HashSet;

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
    Weighted,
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
    fn filled(&self) -> impl Iterator<Item = (usize, f64)> {
        let rows = self.figures.iter().enumerate();
        rows.filter_map(|(row, figure)| Some((row, (*figure)?)))
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        let mut pairs = self.figures.iter().zip(&other.figures);
        self.filled().next().is_some() && pairs.all(|(a, b)| a.unwrap_or(0.0) == b.unwrap_or(0.0))
    }
}

/// How far a number whose last digit is worth `unit` may be from its working. One with decimals may
/// have been cut, or worked out before its terms were rounded.
pub fn rounding_slack(unit: f64) -> f64 {
    if unit < 1.0 { unit * 1.01 } else { 0.501 }
}

/// The first of the plain formulas that gives nine in ten of the target's numbers.
pub fn fit(target: &Series, sources: &[&Series]) -> Option<Fit> {
    let formulas: &[Formula] = match sources.len() {
        0 => &[],
        1 => &[Formula::Scaled],
        2 => &[
            Formula::Sum,
            Formula::Mean,
            Formula::MeanOfAll,
            Formula::Scaled,
        ],
        _ => &[
            Formula::Sum,
            Formula::Mean,
            Formula::MeanOfAll,
            Formula::Scaled,
            Formula::SumLessLowest,
            Formula::MeanLessLowest,
        ],
    };
    formulas
        .iter()
        .find_map(|&formula| fit_one(target, sources, formula))
}

fn fit_one(target: &Series, sources: &[&Series], formula: Formula) -> Option<Fit> {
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
        let error = length / ((rows - self.axes.len()) as f64).sqrt();
        // Its sources may have been rounded too.
        let slack = (column.unit * 0.45).max(0.005);
        if error > slack || spread(&figures) < 10.0 * slack {
            if length > 1e-6 {
                parts.push(length);
                let direction = rest.iter().map(|left| left / length).collect();
                self.axes.push(Axis { direction, parts });
            }
            return None;
        }
        let different: HashSet<u64> = figures.iter().map(|figure| figure.to_bits()).collect();
        let fit = Fit {
            formula: Formula::Weighted,
            evidence: different.len().min(rows - self.axes.len()),
        };
        self.is_a_total(parts).then_some(fit)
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
