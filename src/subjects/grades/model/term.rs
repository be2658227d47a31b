//! Marking periods, and the terms that are made of them.

use std::fmt::{self, Display};

use chrono::NaiveDate;

use super::TermId;
use crate::base::decimal::Decimal;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub id: TermId,
    pub name: String,
    pub kind: TermKind,
    pub closed_on: Option<NaiveDate>,
    pub in_use: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TermKind {
    /// Work belongs to these. One with no days has only the work that is put in it by name.
    Period(Option<Days>),
    Combined(Vec<TermPart>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TermPart {
    pub term: TermId,
    /// As a ratio to the other parts' weights.
    pub weight: Decimal,
}

/// Both days are in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Days {
    pub first: NaiveDate,
    pub last: NaiveDate,
}

/// What a grade is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Span {
    Course,
    Term(TermId),
}

impl Term {
    /// One that is not stored yet.
    pub fn new(name: impl Into<String>, kind: TermKind) -> Self {
        Self {
            id: TermId::default(),
            name: name.into(),
            kind,
            closed_on: None,
            in_use: false,
        }
    }

    pub fn is_period(&self) -> bool {
        matches!(self.kind, TermKind::Period(_))
    }

    pub fn is_closed(&self) -> bool {
        self.closed_on.is_some()
    }

    pub fn days(&self) -> Option<Days> {
        match self.kind {
            TermKind::Period(days) => days,
            TermKind::Combined(_) => None,
        }
    }

    pub fn parts(&self) -> &[TermPart] {
        match &self.kind {
            TermKind::Period(_) => &[],
            TermKind::Combined(parts) => parts,
        }
    }
}

impl Days {
    pub fn holds(self, day: NaiveDate) -> bool {
        (self.first..=self.last).contains(&day)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

impl Display for Days {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.first, self.last)
    }
}
