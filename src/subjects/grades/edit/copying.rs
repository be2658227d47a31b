//! Setting a new course up like another: for a second class, or for the next year.
//!
//! Curves answer to one class's results, so they stay behind with its students and scores.

use chrono::{Datelike, NaiveDate};
use foldhash::HashMap;

use super::courses::known_year;
use crate::base::clock;
use crate::base::error::{Notices, Result};
use crate::base::names::counted;
use crate::store::Tx;
use crate::subjects::grades::book::load_policy;
use crate::subjects::grades::model::{
    Assignment, CategoryId, Course, Days, Due, TermId, TermKind, TermPart,
};
use crate::subjects::grades::rules::Policy;
use crate::subjects::grades::sql;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Copied {
    /// The terms, categories, scale, marks and late policy.
    Policy,
    PolicyAndAssignments,
}

/// Dates move by as many years as lie between the two courses.
pub fn copy(
    tx: &Tx<'_>,
    from: &Course,
    to: &Course,
    what: Copied,
    notices: &mut Notices,
) -> Result<()> {
    let model = load_policy(tx, from)?;
    let years = match (known_year(tx, from)?, to.year) {
        (Some(from), Some(to)) => to.0 - from.0,
        _ => 0,
    };
    let mut copier = Copier {
        tx,
        to,
        years,
        categories: HashMap::default(),
        terms: HashMap::default(),
    };
    copier.copy_rules(from, &model)?;
    copier.copy_terms(&model)?;
    let mut has_dates = model.calendar.first_day().is_some();
    if what == Copied::PolicyAndAssignments {
        copier.copy_assignments(&model)?;
        has_dates |= model.assignments.iter().any(|one| one.due.is_some());
    }

    if has_dates && years != 0 {
        let direction = if years > 0 { "on" } else { "back" };
        notices.note(format!(
            "its dates were moved {direction} {}; correct them with `term set` and `assignment set`",
            counted(years.abs(), "year")
        ));
    } else if has_dates && from.year != to.year {
        notices.note(format!("its dates are those of {}", from.label));
    }
    Ok(())
}

struct Copier<'a> {
    tx: &'a Tx<'a>,
    to: &'a Course,
    years: i32,
    /// From the model's ids to the copies'.
    categories: HashMap<CategoryId, CategoryId>,
    terms: HashMap<TermId, TermId>,
}

impl Copier<'_> {
    fn copy_rules(&mut self, from: &Course, model: &Policy) -> Result<()> {
        let course = Course {
            late: from.late,
            slip_days: from.slip_days,
            ..self.to.clone()
        };
        sql::courses::update(self.tx, &course)?;
        sql::courses::set_scale(self.tx, course.id, &model.scale)?;
        for mark in sql::marks::all(self.tx, from.id)? {
            sql::marks::add(self.tx, course.id, mark)?;
        }
        for category in model.categories() {
            let copy = sql::categories::add(self.tx, course.id, category.clone())?;
            self.categories.insert(category.id, copy.id);
        }
        Ok(())
    }

    /// A calendar has each term after its parts.
    fn copy_terms(&mut self, model: &Policy) -> Result<()> {
        for term in model.calendar.terms() {
            let kind = match &term.kind {
                TermKind::Period(days) => TermKind::Period(days.map(|days| self.moved_days(days))),
                TermKind::Combined(parts) => {
                    let copies = parts.iter().filter_map(|&part| self.copied_part(part));
                    TermKind::Combined(copies.collect())
                }
            };
            let copy = sql::terms::add(self.tx, self.to.id, &term.name, kind)?;
            self.terms.insert(term.id, copy.id);
        }
        Ok(())
    }

    fn copied_part(&self, part: TermPart) -> Option<TermPart> {
        let &term = self.terms.get(&part.term)?;
        Some(TermPart { term, ..part })
    }

    fn copy_assignments(&self, model: &Policy) -> Result<()> {
        let mut copies = Vec::new();
        for (index, original) in model.assignments.iter().enumerate() {
            // Undated work has only its period to go by.
            let term = match original.due {
                Some(_) => original.term,
                None => model.period(index),
            };
            let copy = Assignment {
                category: original
                    .category
                    .and_then(|id| self.categories.get(&id).copied()),
                due: original.due.map(|due| self.moved_due(due)),
                term: term.and_then(|id| self.terms.get(&id).copied()),
                added_on: Some(clock::today()),
                imported_points: None,
                replaced_by: None,
                ..original.clone()
            };
            copies.push(sql::assignments::add(self.tx, self.to.id, copy)?);
        }

        for (original, copy) in model.assignments.iter().zip(&copies) {
            if let Some(replacer) = original.replaced_by.and_then(|id| model.index_of(id)) {
                let mut replaced = copy.clone();
                replaced.replaced_by = Some(copies[replacer].id);
                sql::assignments::update(self.tx, &replaced)?;
            }
        }
        Ok(())
    }

    /// A period starts the day after its eve, so that a leap day opens no gap and no overlap.
    fn moved_days(&self, days: Days) -> Days {
        let eve = days.first.pred_opt().map(|eve| self.moved(eve));
        Days {
            first: eve.and_then(|eve| eve.succ_opt()).unwrap_or(days.first),
            last: self.moved(days.last),
        }
    }

    fn moved_due(&self, Due(mut moment): Due) -> Due {
        moment.date = self.moved(moment.date);
        Due(moment)
    }

    fn moved(&self, day: NaiveDate) -> NaiveDate {
        let year = day.year() + self.years;
        let end_of_february = NaiveDate::from_ymd_opt(year, 2, 28);
        day.with_year(year).or(end_of_february).unwrap_or(day)
    }
}
