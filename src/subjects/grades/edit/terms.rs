//! Adding, changing and removing terms.

use chrono::NaiveDate;
use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted, quoted};
use crate::subjects::grades::book::{load_calendar, load_policy};
use crate::subjects::grades::model::{Course, Days, Span, Term, TermId, TermKind, TermPart};
use crate::subjects::grades::rules::{Calendar, check_term_open, traps};
use crate::subjects::grades::syllabus::check_titles;
use crate::subjects::grades::wording::some_titles;
use crate::subjects::grades::{find, sql};

/// What to set. Whatever is `None` or empty stays as it is, and `Some(None)` clears it.
#[derive(Debug, Clone)]
pub struct TermEdit {
    pub first_day: Option<Option<NaiveDate>>,
    pub last_day: Option<Option<NaiveDate>>,
    /// Each is `TERM=WEIGHT`, or all are bare terms that weigh the same.
    pub parts: Vec<String>,
}

impl TermEdit {
    pub fn is_empty(&self) -> bool {
        !self.has_days() && self.parts.is_empty()
    }

    fn has_days(&self) -> bool {
        self.first_day.is_some() || self.last_day.is_some()
    }

    fn applied_to(&self, old: &TermKind, calendar: &Calendar) -> Result<TermKind> {
        if !self.parts.is_empty() && !self.has_days() {
            return read_parts(calendar, &self.parts).map(TermKind::Combined);
        }
        match old {
            TermKind::Period(days) if self.parts.is_empty() => {
                self.days(*days).map(TermKind::Period)
            }
            _ if self.is_empty() => Ok(old.clone()),
            _ => Err(Error::new(
                "a term that is made of others has no days of its own",
            )),
        }
    }

    fn days(&self, old: Option<Days>) -> Result<Option<Days>> {
        let first = self.first_day.unwrap_or(old.map(|days| days.first));
        let last = self.last_day.unwrap_or(old.map(|days| days.last));
        match (first, last) {
            (Some(first), Some(last)) => Ok(Some(Days { first, last })),
            (None, None) => Ok(None),
            _ => Err(Error::usage(
                "a period has both --from and --until, or neither",
            )),
        }
    }
}

fn read_parts(calendar: &Calendar, typed: &[String]) -> Result<Vec<TermPart>> {
    let are_weighted = typed.iter().any(|part| part.contains('='));
    let mut parts = Vec::new();
    for text in typed {
        let (name, weight) = match text.rsplit_once('=') {
            Some((name, weight)) => (name, weight.trim_end_matches('%').parse()?),
            None if are_weighted => {
                let hint = "write each part like Q1=40, with quotes round a name of two words";
                return Err(Error::usage(format!("{text} has no weight")).hint(hint));
            }
            None => (text.as_str(), Decimal::whole(1)),
        };
        if weight < Decimal::ZERO {
            return Err(Error::new(format!("the weight of {name} is below zero")));
        }
        let term = find::term(calendar, name)?.id;
        parts.push(TermPart { term, weight });
    }
    if parts.iter().all(|part| part.weight == Decimal::ZERO) {
        return Err(Error::new(
            "every weight is 0, so nobody would have a grade",
        ));
    }
    Ok(parts)
}

pub fn add(
    db: &Connection,
    course: &Course,
    name: &str,
    edit: &TermEdit,
    notices: &mut Notices,
) -> Result<Term> {
    let calendar = load_calendar(db, course)?;
    let name = free_name(course, &calendar, name, None)?;
    let kind = edit.applied_to(&TermKind::Period(None), &calendar)?;
    let term = sql::terms::add(db, course.id, &name, kind)?;
    review(db, course, &calendar, notices)?;
    Ok(term)
}

pub fn change(
    db: &Connection,
    course: &Course,
    typed: &str,
    new_name: Option<&str>,
    edit: &TermEdit,
    notices: &mut Notices,
) -> Result<Term> {
    let calendar = load_calendar(db, course)?;
    let old = find::term(&calendar, typed)?;
    let mut new = old.clone();
    new.name = free_name(
        course,
        &calendar,
        new_name.unwrap_or(&old.name),
        Some(old.id),
    )?;
    new.kind = edit.applied_to(&old.kind, &calendar)?;
    if new.kind != old.kind {
        check_term_open(old)?;
    }
    if old.is_period() && !new.is_period() {
        check_holds_no_work(db, course, &calendar, old)?;
    }
    sql::terms::update(db, &new)?;
    review(db, course, &calendar, notices)?;
    Ok(new)
}

fn check_holds_no_work(
    db: &Connection,
    course: &Course,
    calendar: &Calendar,
    period: &Term,
) -> Result<()> {
    let mut held = sql::assignments::all(db, course.id)?;
    held.retain(|assignment| calendar.period_of(assignment) == Some(period));
    if held.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "{} holds {}, so it cannot be made of other terms",
        period.name,
        some_titles(&held)
    );
    Err(Error::new(cause).hint("add another term for that"))
}

/// Returns the name as it was spelled.
pub fn remove(
    db: &Connection,
    course: &Course,
    typed: &str,
    notices: &mut Notices,
) -> Result<String> {
    let calendar = load_calendar(db, course)?;
    let term = find::term(&calendar, typed)?;
    check_term_open(term)?;
    for whole in calendar.terms() {
        if whole.parts().iter().any(|part| part.term == term.id) {
            let cause = format!("{} is part of {}", term.name, whole.name);
            let hint = format!(
                "first give that other parts: `term set {}`",
                quoted(&whole.name)
            );
            return Err(Error::new(cause).hint(hint));
        }
    }

    let remarks = sql::term_grades::count_remarks(db, term.id)?;
    if remarks > 0 {
        let students = counted(remarks, "student");
        notices.warn(format!(
            "its comments and overrides went with it, for {students}"
        ));
    }
    sql::terms::remove(db, term.id)?;
    review(db, course, &calendar, notices)?;
    Ok(term.name.clone())
}

/// Returns the term's name, or None if the whole course is now in use.
pub fn put_in_use(db: &Connection, course: &Course, typed: &str) -> Result<Option<String>> {
    let calendar = load_calendar(db, course)?;
    let term = match find::span(&calendar, Some(typed))? {
        Span::Course => None,
        Span::Term(term) => Some(term),
    };
    sql::terms::put_in_use(db, course.id, term)?;
    Ok(term.map(|term| calendar.name(term).to_owned()))
}

/// The name, tidied, unless a term other than `own` has it.
fn free_name(
    course: &Course,
    calendar: &Calendar,
    name: &str,
    own: Option<TermId>,
) -> Result<String> {
    let name = names::given("term", name)?;
    if name.contains('=') {
        let hint = "the name comes first, as in `term add S1 Q1=50 Q2=50`";
        return Err(Error::new("a term's name cannot hold =").hint(hint));
    }
    if let Some(other) = find::by_name(calendar.terms(), &name)
        && Some(other.id) != own
    {
        let cause = format!("{} already has a term named {}", course.label, other.name);
        let hint = format!("change it with `term set {}`", quoted(&other.name));
        return Err(Error::new(cause).hint(hint));
    }
    Ok(name)
}

/// Refuses terms that do not fit together, and tells where the change has taken the work.
fn review(
    db: &Connection,
    course: &Course,
    before: &Calendar,
    notices: &mut Notices,
) -> Result<()> {
    let policy = load_policy(db, course)?;
    check_titles(db, course)?;

    let after = &policy.calendar;
    for period in after.terms() {
        let mut gained: Vec<_> = policy.assignments.iter().collect();
        gained.retain(|one| {
            after.period_id(one) == Some(period.id) && before.period_id(one) != Some(period.id)
        });
        // Removing a period leaves its work to fall where its days say.
        if let Some(first) = gained.first() {
            after.check_open(first)?;
            notices.note(format!("{} takes in {}", period.name, some_titles(gained)));
        }
    }
    if let Some(warning) = traps::unplaced_warning(&policy) {
        notices.warn(warning);
    }
    Ok(())
}
