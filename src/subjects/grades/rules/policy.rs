//! Everything that turns one student's work into a grade.

use super::Scale;
use super::curves::FittedCurve;
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{
    Amount, Assignment, AssignmentId, Category, HUNDRED, LatePolicy,
};

/// Throughout the rules, an assignment is known by its index in `assignments`.
#[derive(Debug, Clone)]
pub struct Policy {
    pub assignments: Vec<Assignment>,
    /// The categories, and last the work that is in none.
    pub groups: Vec<Group>,
    pub late: LatePolicy,
    pub scale: Scale,
    /// For each assignment.
    pub curves: Vec<Option<FittedCurve>>,
    /// Added to the course percent.
    pub raise: Decimal,
}

/// A category's assignments, or those that are in no category.
#[derive(Debug, Clone)]
pub struct Group {
    pub category: Option<Category>,
    pub members: Vec<usize>,
}

impl Group {
    fn empty(category: Option<Category>) -> Self {
        Self {
            category,
            members: Vec::new(),
        }
    }

    pub fn weight(&self) -> Option<Decimal> {
        self.category.as_ref()?.weight
    }
}

impl Policy {
    pub fn new(categories: Vec<Category>, assignments: Vec<Assignment>) -> Self {
        let ids: Vec<_> = categories.iter().map(|category| category.id).collect();
        let mut groups: Vec<Group> = categories.into_iter().map(Some).map(Group::empty).collect();
        let mut uncategorised = Group::empty(None);
        for (index, assignment) in assignments.iter().enumerate() {
            match ids.iter().position(|&id| Some(id) == assignment.category) {
                Some(group) => groups[group].members.push(index),
                None => uncategorised.members.push(index),
            }
        }
        groups.push(uncategorised);

        Self {
            curves: vec![None; assignments.len()],
            assignments,
            groups,
            late: LatePolicy::default(),
            scale: Scale::default(),
            raise: Decimal::ZERO,
        }
    }

    pub fn raise_by(&mut self, amount: Amount) {
        let more = amount.of(HUNDRED).millionths();
        self.raise = Decimal::from_millionths(self.raise.millionths().saturating_add(more));
    }

    pub fn is_weighted(&self) -> bool {
        self.groups.iter().any(|group| group.weight().is_some())
    }

    pub fn total_weight(&self) -> Decimal {
        let weights = self.groups.iter().filter_map(Group::weight);
        let millionths = weights
            .map(Decimal::millionths)
            .fold(0, i64::saturating_add);
        Decimal::from_millionths(millionths)
    }

    pub fn index_of(&self, id: AssignmentId) -> Option<usize> {
        self.assignments
            .iter()
            .position(|assignment| assignment.id == id)
    }

    pub fn categories(&self) -> impl Iterator<Item = &Category> {
        self.groups
            .iter()
            .filter_map(|group| group.category.as_ref())
    }

    pub fn category_name(&self, assignment: &Assignment) -> Option<&str> {
        let id = assignment.category?;
        let category = self.categories().find(|category| category.id == id)?;
        Some(&category.name)
    }

    /// The assignments that can move a grade: those not omitted, and in a weighted course, only
    /// those in a category with some weight.
    pub fn counting(&self) -> impl Iterator<Item = usize> {
        let is_weighted = self.is_weighted();
        self.groups
            .iter()
            .filter(move |group| !is_weighted || group.weight() > Some(Decimal::ZERO))
            .flat_map(|group| group.members.iter().copied())
            .filter(|&index| !self.assignments[index].omitted)
    }
}
