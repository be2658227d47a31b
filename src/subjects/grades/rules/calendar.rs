//! A course's terms: how they fit together, and which period each assignment belongs to.

use chrono::NaiveDate;

use crate::base::error::{Error, Result};
use crate::base::names::quoted;
use crate::subjects::grades::model::{Assignment, Span, Term, TermId};

const MOST_TERMS: usize = 100;

/// No periods overlap, no term is part of itself, and none counts a period twice.
#[derive(Debug, Clone, Default)]
pub struct Calendar {
    /// As a report card has them: by date, and each after its parts.
    terms: Vec<Term>,
    /// For each term, the periods that it comes down to.
    periods: Vec<Vec<TermId>>,
}

impl Calendar {
    pub fn new(terms: Vec<Term>) -> Result<Self> {
        if terms.len() > MOST_TERMS {
            return Err(Error::new(format!(
                "a course has at most {MOST_TERMS} terms"
            )));
        }
        check_days(&terms)?;

        // A first pass finds any fault, and tells when each term ends.
        let mut unsorted = Self::default();
        for term in &terms {
            unsorted.add_after_parts(&terms, term, &mut Vec::new())?;
        }

        let mut tops: Vec<&Term> = terms
            .iter()
            .filter(|term| !is_a_part(&terms, term))
            .collect();
        tops.sort_by_key(|term| unsorted.last_day(term.id).unwrap_or(NaiveDate::MAX));
        let mut calendar = Self::default();
        for term in tops {
            calendar.add_after_parts(&terms, term, &mut Vec::new())?;
        }
        Ok(calendar)
    }

    /// `outer` are the terms through which this one was reached.
    fn add_after_parts(
        &mut self,
        all: &[Term],
        term: &Term,
        outer: &mut Vec<TermId>,
    ) -> Result<()> {
        if outer.contains(&term.id) {
            return Err(Error::new(format!("{} would be part of itself", term.name)));
        }
        if self.position(term.id).is_some() {
            return Ok(());
        }

        let mut periods = Vec::new();
        outer.push(term.id);
        for part in term.parts() {
            if let Some(part) = all.iter().find(|other| other.id == part.term) {
                self.add_after_parts(all, part, outer)?;
            }
            for &period in self.periods_in(part.term) {
                if periods.contains(&period) {
                    let cause = format!("{} would count {} twice", term.name, self.name(period));
                    return Err(Error::new(cause));
                }
                periods.push(period);
            }
        }
        outer.pop();

        if term.is_period() {
            periods.push(term.id);
        }
        self.terms.push(term.clone());
        self.periods.push(periods);
        Ok(())
    }

    pub fn last_day(&self, term: TermId) -> Option<NaiveDate> {
        let periods = self.periods_in(term).iter();
        let days = periods.filter_map(|&period| self.get(period)?.days());
        days.map(|days| days.last).max()
    }

    pub fn first_day(&self) -> Option<NaiveDate> {
        let days = self.terms.iter().filter_map(Term::days);
        days.map(|days| days.first).min()
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn position(&self, id: TermId) -> Option<usize> {
        self.terms.iter().position(|term| term.id == id)
    }

    pub fn get(&self, id: TermId) -> Option<&Term> {
        self.position(id).map(|position| &self.terms[position])
    }

    pub fn name(&self, id: TermId) -> &str {
        self.get(id).map_or("", |term| &term.name)
    }

    /// None for the course as a whole.
    pub fn name_of(&self, span: Span) -> Option<&str> {
        match span {
            Span::Course => None,
            Span::Term(term) => Some(self.name(term)),
        }
    }

    pub fn periods_in(&self, term: TermId) -> &[TermId] {
        self.position(term)
            .map_or(&[], |position| &self.periods[position])
    }

    /// Whether one term is the other, or goes into it by way of its parts.
    pub fn goes_into(&self, inner: TermId, outer: TermId) -> bool {
        let parts = self.get(outer).map_or(&[][..], Term::parts);
        inner == outer || parts.iter().any(|part| self.goes_into(inner, part.term))
    }

    /// The terms of a span, itself included.
    pub fn terms_in(&self, span: Span) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(move |term| match span {
            Span::Course => true,
            Span::Term(outer) => self.goes_into(term.id, outer),
        })
    }

    /// The one term that has every period and is part of no other.
    pub fn all_embracing(&self) -> Option<&Term> {
        let period_count = self.terms.iter().filter(|term| term.is_period()).count();
        let mut found = self.terms.iter().filter(|term| {
            self.periods_in(term.id).len() == period_count && !is_a_part(&self.terms, term)
        });
        let first = found.next()?;
        found.next().is_none().then_some(first)
    }

    /// What commands are about when they name no term.
    pub fn span_in_use(&self) -> Span {
        let in_use = self.terms.iter().find(|term| term.in_use);
        in_use.map_or(Span::Course, |term| Span::Term(term.id))
    }

    pub fn period_holding(&self, day: NaiveDate) -> Option<&Term> {
        let mut terms = self.terms.iter();
        terms.find(|term| term.days().is_some_and(|days| days.holds(day)))
    }

    /// The period in use, or else today's.
    pub fn present_period(&self, today: NaiveDate) -> Option<&Term> {
        let mut terms = self.terms.iter();
        let in_use = terms.find(|term| term.in_use && term.is_period());
        in_use.or_else(|| self.period_holding(today))
    }

    /// The view `assignment_period` says the same in SQL.
    pub fn period_of(&self, assignment: &Assignment) -> Option<&Term> {
        if let Some(named) = assignment.term {
            return self.get(named);
        }
        let due_day = assignment.due.map(|due| due.0.date);
        self.period_holding(due_day.or(assignment.added_on)?)
    }

    pub fn period_id(&self, assignment: &Assignment) -> Option<TermId> {
        self.period_of(assignment).map(|period| period.id)
    }

    pub fn period_name(&self, assignment: &Assignment) -> Option<&str> {
        Some(&self.period_of(assignment)?.name)
    }

    pub fn is_in(&self, assignment: &Assignment, span: Span) -> bool {
        let Span::Term(term) = span else {
            return true;
        };
        self.period_id(assignment)
            .is_some_and(|period| self.periods_in(term).contains(&period))
    }

    /// Gives a new assignment what decides its period. Undated work goes to the present period,
    /// unless that is closed.
    pub fn place_new(&self, new: &mut Assignment, today: NaiveDate) {
        let todays = self.period_holding(today);
        new.added_on = (!todays.is_some_and(Term::is_closed)).then_some(today);
        if new.term.is_none()
            && new.due.is_none()
            && let Some(present) = self.present_period(today)
            && !present.is_closed()
            && Some(present) != todays
        {
            new.term = Some(present.id);
        }
    }

    pub fn closed_period_of(&self, assignment: &Assignment) -> Option<&Term> {
        self.period_of(assignment).filter(|term| term.is_closed())
    }

    pub fn is_closed(&self, assignment: &Assignment) -> bool {
        self.closed_period_of(assignment).is_some()
    }

    pub fn check_open(&self, assignment: &Assignment) -> Result<()> {
        let Some(period) = self.closed_period_of(assignment) else {
            return Ok(());
        };
        let cause = format!(
            "{} is in {}, which is closed",
            assignment.title, period.name
        );
        Err(Error::new(cause).hint(reopen_hint(period)))
    }
}

pub fn reopen_hint(term: &Term) -> String {
    format!(
        "`term reopen {}` lets its grades change",
        quoted(&term.name)
    )
}

pub fn check_term_open(term: &Term) -> Result<()> {
    if term.is_closed() {
        return Err(Error::new(format!("{} is closed", term.name)).hint(reopen_hint(term)));
    }
    Ok(())
}

fn is_a_part(terms: &[Term], term: &Term) -> bool {
    let mut parts = terms.iter().flat_map(Term::parts);
    parts.any(|part| part.term == term.id)
}

fn check_days(terms: &[Term]) -> Result<()> {
    for (position, term) in terms.iter().enumerate() {
        let Some(days) = term.days() else {
            continue;
        };
        if days.last < days.first {
            let cause = format!("{} would end before it starts: {days}", term.name);
            return Err(Error::new(cause).hint("give each date its year"));
        }
        for earlier in &terms[..position] {
            if let Some(other_days) = earlier.days()
                && days.overlaps(other_days)
            {
                let cause = format!(
                    "{} ({days}) would overlap {} ({other_days})",
                    term.name, earlier.name
                );
                let hint = "a period has both its first and its last day; \
                            a semester is made of periods, as in `term add S1 Q1=50 Q2=50`";
                return Err(Error::new(cause).hint(hint));
            }
        }
    }
    Ok(())
}
