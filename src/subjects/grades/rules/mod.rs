//! The arithmetic of a grade, as pure functions. `docs/grades-rules.md` states it in words.
//!
//! Everything is exact until the course percent is rounded, once. Most categories need only whole millionths in
//! `i128`; big fractions are for curves, equal weighting and the sum across categories.

pub mod curves;
mod drops;
pub mod exact;
pub mod late;
pub mod need;
mod scale;
pub mod stats;
mod total;
pub mod traps;

#[cfg(test)]
mod tests;

use num_traits::Zero;

pub use scale::Scale;
pub use total::{Basis, Dropped, Total};

use super::model::{Amount, Assignment, Category, Extension, HUNDRED, LatePolicy, Score, Work};
use crate::base::decimal::Decimal;
use exact::Exact;

/// Everything that turns one student's work into a grade.
#[derive(Debug, Clone)]
pub struct Policy {
    pub assignments: Vec<Assignment>,
    /// The categories, and last the work that is in none.
    pub groups: Vec<Group>,
    pub late: LatePolicy,
    pub scale: Scale,
    /// For each assignment.
    pub curves: Vec<Option<curves::Fitted>>,
    /// Added to the course percent.
    pub raise: Decimal,
}

#[derive(Debug, Clone)]
pub struct Group {
    pub category: Option<Category>,
    pub members: Vec<usize>,
}

impl Group {
    pub fn weight(&self) -> Option<Decimal> {
        self.category.as_ref()?.weight
    }
}

/// What curves and lateness made of a raw score.
#[derive(Debug, Clone)]
pub struct Adjustment {
    pub curve: Exact,
    pub lateness: Option<late::Lateness>,
    pub penalty: Exact,
    pub counted: Exact,
}

#[derive(Debug, Clone)]
pub struct Standing {
    /// For each assignment.
    pub adjustments: Vec<Option<Box<Adjustment>>>,
    pub current: Total,
    pub at_end: Total,
    /// How many assignments that bear on the grade have no score yet.
    pub ungraded: usize,
}

impl Standing {
    pub fn total(&self, basis: Basis) -> &Total {
        match basis {
            Basis::Current => &self.current,
            Basis::Final => &self.at_end,
        }
    }

    /// A score after curves and penalties, to the nearest millionth.
    pub fn adjusted(&self, assignment: usize, raw: Score) -> Score {
        self.adjustments[assignment]
            .as_ref()
            .map_or(raw, |it| Score::Graded(exact::rounded(&it.counted, 6)))
    }
}

impl Policy {
    pub fn new(categories: Vec<Category>, assignments: Vec<Assignment>) -> Self {
        let mut groups: Vec<Group> = categories
            .into_iter()
            .map(Some)
            .chain([None])
            .map(|category| Group {
                category,
                members: Vec::new(),
            })
            .collect();
        let none = groups.len() - 1;
        for (at, assignment) in assignments.iter().enumerate() {
            let home = groups
                .iter()
                .position(|group| group.category.as_ref().map(|it| it.id) == assignment.category);
            groups[home.unwrap_or(none)].members.push(at);
        }
        let curves = vec![None; assignments.len()];
        Self {
            assignments,
            groups,
            late: LatePolicy::default(),
            scale: Scale::default(),
            curves,
            raise: Decimal::ZERO,
        }
    }

    pub fn raise_by(&mut self, amount: Amount) {
        self.raise = Decimal::from_millionths(
            self.raise
                .millionths()
                .saturating_add(amount.of(HUNDRED).millionths()),
        );
    }

    pub fn is_weighted(&self) -> bool {
        self.groups.iter().any(|group| group.weight().is_some())
    }

    pub fn categories(&self) -> impl Iterator<Item = &Category> {
        self.groups
            .iter()
            .filter_map(|group| group.category.as_ref())
    }

    pub fn category_of(&self, assignment: &Assignment) -> Option<&Category> {
        self.categories()
            .find(|category| Some(category.id) == assignment.category)
    }

    /// The assignments that can move a grade: not omitted, and in a weighted course, in a category with some weight.
    pub fn counting(&self) -> impl Iterator<Item = usize> {
        let is_weighted = self.is_weighted();
        let groups = self
            .groups
            .iter()
            .filter(move |group| !is_weighted || group.weight() > Some(Decimal::ZERO));
        groups
            .flat_map(|group| group.members.iter().copied())
            .filter(|&at| !self.assignments[at].omitted)
    }

    pub fn standing(&self, work: &[Work], extensions: &[(usize, Extension)]) -> Standing {
        let adjustments = self.adjustments(work, extensions);
        let at_end = total::of(self, work, &adjustments, Basis::Final);
        let current = match work.iter().any(|work| work.score == Score::Ungraded) {
            true => total::of(self, work, &adjustments, Basis::Current),
            false => at_end.clone(),
        };
        let ungraded = self
            .counting()
            .filter(|&at| work[at].score == Score::Ungraded)
            .count();
        Standing {
            adjustments,
            current,
            at_end,
            ungraded,
        }
    }

    /// The curve comes first, so that a penalty always costs what the syllabus says.
    fn adjustments(
        &self,
        work: &[Work],
        extensions: &[(usize, Extension)],
    ) -> Vec<Option<Box<Adjustment>>> {
        let lateness = late::assess(self, work, extensions);
        let adjust = |at: usize| {
            let lateness = lateness
                .iter()
                .find(|(late, _)| *late == at)
                .map(|(_, lateness)| *lateness);
            if lateness.is_none() && self.curves[at].is_none() {
                return None;
            }
            let raw = exact::of(work[at].score.number()?);
            let curved = self.curves[at]
                .as_ref()
                .map_or_else(|| raw.clone(), |curve| curve.apply(&raw));
            let points = self.assignments[at].points;
            let penalty = lateness.map_or_else(Exact::zero, |it| {
                late::penalty(self.late, it.units, &curved, points)
            });
            Some(Box::new(Adjustment {
                counted: &curved - &penalty,
                curve: curved - raw,
                lateness,
                penalty,
            }))
        };
        (0..work.len()).map(adjust).collect()
    }
}
