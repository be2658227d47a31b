//! Looking for the run of columns that another is worked out from.

use super::arithmetic::{self, Fit, Formula, Series};
use super::titles::TitleKind;

/// A total is looked for in no more columns than this on either side of it.
const MOST_SOURCES: usize = 100;
/// With more columns than this, only the runs that end beside a total are tried.
const MOST_FOR_EVERY_RUN: usize = 30;

/// A column of numbers.
pub struct Candidate {
    pub at: usize,
    pub series: Series,
    pub kind: TitleKind,
    pub is_computed: bool,
}

/// How a column is worked out, and from which of the candidates.
pub struct Working {
    pub fit: Fit,
    pub sources: Vec<usize>,
    pub is_beside: bool,
}

impl Working {
    /// From any of the earlier columns.
    pub fn weighted(fit: Fit) -> Self {
        Self {
            fit,
            sources: Vec::new(),
            is_beside: false,
        }
    }

    pub fn only_source(&self) -> Option<usize> {
        self.sources
            .first()
            .copied()
            .filter(|_| self.sources.len() == 1)
    }
}

/// The best supported formula over a run of the other columns.
pub fn find_working(candidates: &[Candidate], index: usize) -> Option<Working> {
    let target = &candidates[index];
    let (totals, before): (Vec<usize>, Vec<usize>) =
        (0..index).partition(|&it| candidates[it].is_computed);
    let before = last_of(&before, MOST_SOURCES);
    let totals = last_of(&totals, MOST_FOR_EVERY_RUN);
    let after = (index + 1..candidates.len()).filter(|&it| candidates[it].kind == TitleKind::Other);
    let after: Vec<usize> = after.take(MOST_SOURCES).collect();

    let mut beside: Vec<&[usize]> = endings(before).collect();
    beside.extend((2..=after.len()).map(|end| &after[..end]));
    let mut apart: Vec<&[usize]> = endings(totals).collect();
    // A percent that stands first is computed from its scores, and not they from it.
    if target.kind == TitleKind::Other && totals.len() == 1 {
        apart.clear();
    }
    if before.len() <= MOST_FOR_EVERY_RUN {
        for end in 1..before.len() {
            apart.extend((0..end).map(|start| &before[start..end]));
        }
    }

    let mut best: Option<Working> = None;
    for (number, run) in beside.iter().chain(&apart).enumerate() {
        let sources: Vec<&Series> = run.iter().map(|&it| &candidates[it].series).collect();
        // Each part of a total is the difference between the total and the other part.
        let could_be_a_part = run
            .iter()
            .any(|&it| it > index || candidates[it].is_computed);
        if let Some(fit) = arithmetic::fit(&target.series, &sources)
            && !(fit.formula == Formula::Difference && could_be_a_part)
            && best
                .as_ref()
                .is_none_or(|best| fit.evidence > best.fit.evidence)
        {
            best = Some(Working {
                fit,
                sources: run.to_vec(),
                is_beside: number < beside.len(),
            });
        }
    }
    best
}

fn last_of(all: &[usize], most: usize) -> &[usize] {
    &all[all.len().saturating_sub(most)..]
}

/// The shortest first.
fn endings(all: &[usize]) -> impl Iterator<Item = &[usize]> {
    (0..all.len()).rev().map(|start| &all[start..])
}
