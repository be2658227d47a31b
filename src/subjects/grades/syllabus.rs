//! A course's assignments with their terms, for finding the ones that a person means.
//!
//! A title may come again in another period. `Quiz (Q2)` then says which is meant.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::book::load_calendar;
use super::find;
use super::model::{Assignment, Course, Span, TermId};
use super::rules::Calendar;
use super::sql;
use super::wording::some_titles;
use crate::base::clock;
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::names::{self, quoted};

pub struct Syllabus {
    pub assignments: Vec<Assignment>,
    pub calendar: Calendar,
    /// The term that was named, or else the one in use.
    pub span: Span,
    /// A title is then looked for nowhere else.
    span_was_named: bool,
    course_label: String,
}

impl Syllabus {
    pub fn load(db: &Connection, course: &Course, term: Option<&str>) -> Result<Self> {
        let calendar = load_calendar(db, course)?;
        Ok(Self {
            assignments: sql::assignments::all(db, course.id)?,
            span: find::span(&calendar, term)?,
            span_was_named: term.is_some(),
            calendar,
            course_label: course.label.clone(),
        })
    }

    pub fn one(&self, typed: &str) -> Result<Assignment> {
        match self.titled(typed)? {
            Some(assignment) => Ok(assignment.clone()),
            None => Err(self.unknown(typed)),
        }
    }

    /// The same, for work that is about to be changed.
    pub fn one_open(&self, typed: &str) -> Result<Assignment> {
        let assignment = self.one(typed)?;
        self.calendar.check_open(&assignment)?;
        Ok(assignment)
    }

    /// Takes titles and patterns, each of which must find something. A title wins over the pattern
    /// that it may look like, and a pattern keeps to the span.
    pub fn several(&self, typed: &[String]) -> Result<Vec<Assignment>> {
        let mut chosen = HashSet::default();
        for text in typed {
            let found = match self.titled(text)? {
                Some(titled) => vec![titled],
                None => self.fitting(text)?,
            };
            chosen.extend(found.iter().map(|assignment| assignment.id));
        }
        let mut all = self.assignments.clone();
        all.retain(|assignment| chosen.contains(&assignment.id));
        Ok(all)
    }

    /// The same, for work that is about to be changed. A pattern passes over closed terms.
    pub fn several_open(&self, typed: &[String], notices: &mut Notices) -> Result<Vec<Assignment>> {
        for text in typed {
            if let Some(titled) = self.titled(text)? {
                self.calendar.check_open(titled)?;
            }
        }
        let all = self.several(typed)?.into_iter();
        let (closed, open): (Vec<_>, Vec<_>) = all.partition(|one| self.calendar.is_closed(one));
        if let Some(first) = closed.first() {
            if open.is_empty() {
                self.calendar.check_open(first)?;
            }
            notices.note(format!("left {} alone, as closed", some_titles(&closed)));
        }
        Ok(open)
    }

    /// The period that was named, for new work to go in.
    pub fn named_period(&self) -> Option<TermId> {
        let Span::Term(term) = self.span else {
            return None;
        };
        (self.span_was_named && self.calendar.get(term)?.is_period()).then_some(term)
    }

    pub fn is_a_title(&self, typed: &str) -> bool {
        !self.bearers(typed).is_empty()
    }

    /// Its title, with its period if another assignment has the title too.
    pub fn label(&self, assignment: &Assignment) -> String {
        if self.calendar.is_empty() || self.bearers(&assignment.title).len() < 2 {
            return assignment.title.clone();
        }
        title_and_period(&self.calendar, assignment)
    }

    /// Of assignments with one title, keeps those of the span, of the present period, and of open
    /// terms, in that order and as long as any are left.
    pub fn keep_likeliest(&self, candidates: &mut Vec<&Assignment>) {
        let calendar = &self.calendar;
        let present = calendar.present_period(clock::today());
        keep_if_any(candidates, |one| calendar.is_in(one, self.span));
        keep_if_any(candidates, |one| {
            present.is_some() && calendar.period_of(one) == present
        });
        keep_if_any(candidates, |one| !calendar.is_closed(one));
    }

    /// Whether the term that was named, if one was, has it.
    pub fn admits(&self, assignment: &Assignment) -> bool {
        !self.span_was_named || self.calendar.is_in(assignment, self.span)
    }

    fn bearers(&self, typed: &str) -> Vec<&Assignment> {
        let key = names::key(typed);
        let all = self.assignments.iter();
        let titled: Vec<_> = all
            .clone()
            .filter(|one| names::key(&one.title) == key)
            .collect();
        if !titled.is_empty() || self.calendar.is_empty() {
            return titled;
        }
        all.filter(|one| names::key(&title_and_period(&self.calendar, one)) == key)
            .collect()
    }

    pub fn titled(&self, typed: &str) -> Result<Option<&Assignment>> {
        let mut candidates = self.bearers(typed);
        candidates.retain(|assignment| self.admits(assignment));
        if candidates.len() > 1 {
            self.keep_likeliest(&mut candidates);
        }
        if candidates.len() < 2 {
            return Ok(candidates.pop());
        }
        let labels: Vec<String> = candidates.iter().map(|one| self.label(one)).collect();
        let cause = format!("\"{typed}\" could be {}", names::listed(&labels, "or"));
        let hint = format!(
            "write it like {}, or choose with `term use`",
            quoted(&labels[0])
        );
        Err(Error::new(cause).hint(hint))
    }

    fn fitting(&self, pattern: &str) -> Result<Vec<&Assignment>> {
        if !pattern.contains(['*', '?']) {
            return Err(self.unknown(pattern));
        }
        let mut fitting: Vec<&Assignment> = self.assignments.iter().collect();
        fitting
            .retain(|one| names::fits(pattern, &one.title) && self.calendar.is_in(one, self.span));
        if fitting.is_empty() {
            let place = match self.span {
                Span::Course => &self.course_label,
                Span::Term(term) => self.calendar.name(term),
            };
            let cause = format!("no assignment of {place} fits {pattern}");
            return Err(Error::of(ErrorKind::NoSuchName, cause));
        }
        Ok(fitting)
    }

    fn unknown(&self, typed: &str) -> Error {
        if let Span::Term(term) = self.span
            && self.is_a_title(typed)
        {
            let cause = format!("{typed} is not in {}", self.calendar.name(term));
            return Error::of(ErrorKind::NoSuchName, cause);
        }
        find::unknown(&self.assignments, typed)
    }
}

fn keep_if_any(candidates: &mut Vec<&Assignment>, test: impl Fn(&Assignment) -> bool) {
    if candidates.iter().any(|candidate| test(candidate)) {
        candidates.retain(|candidate| test(candidate));
    }
}

/// `Quiz (Q2)`.
pub fn title_and_period(calendar: &Calendar, assignment: &Assignment) -> String {
    let period = calendar.period_name(assignment).unwrap_or("no period");
    format!("{} ({period})", assignment.title)
}

/// [`Syllabus::label`], for each of many assignments.
pub fn labels(calendar: &Calendar, assignments: &[Assignment]) -> Vec<String> {
    let mut bearers: HashMap<String, usize> = HashMap::default();
    for assignment in assignments {
        *bearers.entry(names::key(&assignment.title)).or_default() += 1;
    }
    let labels = assignments
        .iter()
        .map(|one| match bearers[&names::key(&one.title)] {
            1 => one.title.clone(),
            _ => title_and_period(calendar, one),
        });
    labels.collect()
}

/// No period may have a title twice, and nor may the work that is in none.
pub fn check_titles(db: &Connection, course: &Course) -> Result<()> {
    let calendar = load_calendar(db, course)?;
    let mut seen = HashSet::default();
    for assignment in sql::assignments::all(db, course.id)? {
        if !seen.insert((
            calendar.period_id(&assignment),
            names::key(&assignment.title),
        )) {
            let place = calendar.period_name(&assignment).unwrap_or(&course.label);
            let cause = format!(
                "{place} would have two assignments titled {}",
                assignment.title
            );
            return Err(Error::new(cause).hint("first give one another title: `assignment rename`"));
        }
    }
    Ok(())
}
