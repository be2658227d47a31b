//! Assignments, their categories and their due dates.

use std::fmt::{self, Display};
use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

use super::{AssignmentId, CategoryId, HUNDRED, LatePolicy, Score, TermId};
use crate::base::dates::{self, Moment};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;

const END_OF_DAY: NaiveTime = NaiveTime::from_hms_opt(23, 59, 59).expect("it is a time");

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Assignment {
    pub id: AssignmentId,
    pub title: String,
    pub points: Decimal,
    /// No file and no person has said what it is out of.
    pub points_assumed: bool,
    /// Its scores came as percents, and are out of 100 only until someone says otherwise.
    pub only_percents: bool,
    pub category: Option<CategoryId>,
    pub due: Option<Due>,
    pub never_drop: bool,
    pub extra_credit: bool,
    pub omitted: bool,
    /// The points possible that a file last gave.
    pub imported_points: Option<Decimal>,
    /// The period that it was put in by name.
    pub term: Option<TermId>,
    /// With no term and no due date, this day decides its period.
    pub added_on: Option<NaiveDate>,
    /// The assignment whose percent stands in for this one's, where it is higher.
    pub replaced_by: Option<AssignmentId>,
}

impl Assignment {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            points: HUNDRED,
            ..Self::default()
        }
    }

    /// Which numbered grade it is, if its title is a plain number: `3`, but not `03` or `0`.
    pub fn number(&self) -> Option<usize> {
        let number: usize = self.title.parse().ok()?;
        let is_plain = number > 0 && number.to_string() == self.title;
        is_plain.then_some(number)
    }

    pub fn may_be_dropped(&self) -> bool {
        !self.never_drop && !self.extra_credit
    }

    pub fn due_text(&self) -> Option<String> {
        self.due.map(|due| due.to_string())
    }

    /// What makes a score look like a typing mistake, if anything does.
    pub fn doubt_about(&self, score: Score) -> Option<String> {
        let number = score.number()?;
        let points = self.points;
        if number < Decimal::ZERO {
            return Some(format!("{number} is below zero"));
        }
        if number > points && points > Decimal::ZERO {
            return Some(format!("{number} is above the {points} points possible"));
        }
        None
    }
}

/// Whether a course keeps a plain list of grades for each student, with no named assignments.
pub fn are_all_numbered(assignments: &[Assignment]) -> bool {
    assignments
        .iter()
        .all(|assignment| assignment.number().is_some())
}

/// The title, or `Quiz (2)` and so on if it is taken. `is_taken` is asked about a title's key.
pub fn free_title(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = title.to_owned();
    let mut copy = 1;
    while is_taken(&names::key(&candidate)) {
        copy += 1;
        candidate = format!("{title} ({copy})");
    }
    candidate
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Category {
    pub id: CategoryId,
    pub name: String,
    pub weight: Option<Decimal>,
    /// Patterns with commas between.
    pub pattern: Option<String>,
    pub drop_lowest: u32,
    pub drop_highest: u32,
    pub within: Within,
    /// Where it differs from the course's.
    pub late: Option<LatePolicy>,
}

impl Category {
    /// Whether a title fits one of the category's patterns.
    pub fn claims(&self, title: &str) -> bool {
        let Some(patterns) = &self.pattern else {
            return false;
        };
        patterns
            .split(',')
            .any(|pattern| fits_title(pattern.trim(), title))
    }
}

/// A pattern with no `*` or `?` is looked for anywhere in the title, as in a list's filter.
fn fits_title(pattern: &str, title: &str) -> bool {
    if pattern.is_empty() {
        return false;
    }
    if pattern.contains(['*', '?']) {
        return names::fits(pattern, title);
    }
    names::key(title).contains(&names::key(pattern))
}

/// How the assignments of a category weigh against each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Within {
    #[default]
    Points,
    Equal,
}

impl Within {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// A day, which lasts to its end, or a time on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Due(pub Moment);

impl Due {
    pub fn deadline(self) -> NaiveDateTime {
        let Moment { date, time } = self.0;
        date.and_time(time.unwrap_or(END_OF_DAY))
    }
}

impl FromStr for Due {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // In a filter `7d` is a week ago, which nobody means by a due date.
        if text.ends_with(char::is_alphabetic) && dates::duration(text).is_ok() {
            let cause = format!("\"{text}\" is not a date");
            return Err(Error::new(cause).hint("write it like 2026-09-30"));
        }
        dates::typed_moment(text).map(Self)
    }
}

impl Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.date.fmt(f)?;
        if let Some(time) = self.0.time {
            write!(f, " {time}")?;
        }
        Ok(())
    }
}

/// More time for one student on one assignment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    Until(Due),
    BySeconds(i64),
}

impl Extension {
    /// How much time it adds to an assignment with this due date.
    pub fn seconds(self, due: Option<Due>) -> i64 {
        match (self, due) {
            (Self::BySeconds(seconds), _) => seconds,
            (Self::Until(_), None) => 0,
            (Self::Until(until), Some(due)) => {
                dates::elapsed_seconds(due.deadline(), until.deadline()).max(0)
            }
        }
    }
}

impl Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Until(until) => write!(f, "to {until}"),
            Self::BySeconds(seconds) => write!(f, "by {}", dates::duration_text(*seconds)),
        }
    }
}
