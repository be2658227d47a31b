//! Everything that turns one student's work into a grade.

use super::curves::FittedCurve;
use super::{Calendar, Scale};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{
    Amount, Assignment, AssignmentId, Category, HUNDRED, LatePolicy, Span, Term, TermId,
};

/// Throughout the rules, an assignment is known by its index in `assignments`.
#[derive(Debug, Clone)]
pub struct Policy {
    pub assignments: Vec<Assignment>,
    /// The categories, and last the work that is in none.
    pub groups: Vec<Group>,
    /// For the work of any category that has none of its own.
    pub late: LatePolicy,
    pub slip_days: u32,
    pub scale: Scale,
    /// For each assignment.
    pub curves: Vec<Option<FittedCurve>>,
    /// Added to the percent of each period, or of the course if its work is pooled.
    pub raise: Decimal,
    pub calendar: Calendar,
    /// For each assignment.
    periods: Vec<Option<TermId>>,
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
    pub fn new(
        categories: Vec<Category>,
        assignments: Vec<Assignment>,
        calendar: Calendar,
    ) -> Self {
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
            periods: assignments
                .iter()
                .map(|one| calendar.period_id(one))
                .collect(),
            assignments,
            calendar,
            groups,
            late: LatePolicy::default(),
            slip_days: 0,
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

    pub fn late_policy(&self, assignment: &Assignment) -> LatePolicy {
        let mut categories = self.categories();
        let category = categories.find(|category| Some(category.id) == assignment.category);
        category.and_then(|own| own.late).unwrap_or(self.late)
    }

    pub fn has_any_penalty(&self) -> bool {
        let mut of_categories = self.categories().filter_map(|category| category.late);
        self.late.has_penalty() || of_categories.any(LatePolicy::has_penalty)
    }

    pub fn period(&self, assignment: usize) -> Option<TermId> {
        self.periods[assignment]
    }

    pub fn period_name(&self, assignment: usize) -> Option<&str> {
        self.periods[assignment].map(|id| self.calendar.name(id))
    }

    /// The term whose grade a span has. With none, all of the course's work is pooled.
    pub fn term_for(&self, span: Span) -> Option<&Term> {
        if let Span::Term(id) = span {
            return self.calendar.get(id);
        }
        let whole = self.calendar.all_embracing()?;
        // A first quarter on its own must not hide the work that comes after it.
        if whole.is_period() && !self.unplaced().is_empty() {
            return None;
        }
        Some(whole)
    }

    /// The work that is meant to count, and that a course with terms has in no period.
    pub fn unplaced(&self) -> Vec<&Assignment> {
        let mut unplaced = Vec::new();
        for (assignment, period) in self.assignments.iter().zip(&self.periods) {
            if period.is_none() && !assignment.omitted && !self.calendar.is_empty() {
                unplaced.push(assignment);
            }
        }
        unplaced
    }

    /// Every assignment of a span, whether or not it counts.
    pub fn assignments_in(&self, span: Span) -> Vec<usize> {
        let all = 0..self.assignments.len();
        let Span::Term(term) = span else {
            return all.collect();
        };
        let periods = self.calendar.periods_in(term);
        all.filter(|&index| self.periods[index].is_some_and(|own| periods.contains(&own)))
            .collect()
    }

    /// The assignments that can still move a span's grade, in their order.
    pub fn open_work(&self, span: Span) -> Vec<usize> {
        let term = self.term_for(span);
        let mut open: Vec<usize> = self.counting().collect();
        if let Some(term) = term {
            let mut periods = self.calendar.periods_in(term.id).to_vec();
            periods.retain(|&id| self.calendar.get(id).is_some_and(|one| !one.is_closed()));
            open.retain(|&index| self.periods[index].is_some_and(|own| periods.contains(&own)));
        }
        open.sort_unstable();
        open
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
