//! The plain types that a course is made of.

use std::fmt::{self, Display};
use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

use super::person::Person;
use crate::base::dates::{self, Moment};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;

pub type Id = i64;

pub const HUNDRED: Decimal = Decimal::whole(100);
pub const DAY: i64 = 86_400;
pub const HOUR: i64 = 3_600;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Score {
    #[default]
    Ungraded,
    Graded(Decimal),
    Missing,
    Excused,
}

impl Score {
    pub fn status(self) -> &'static str {
        match self {
            Self::Ungraded => "ungraded",
            Self::Graded(_) => "graded",
            Self::Missing => "missing",
            Self::Excused => "excused",
        }
    }

    pub fn number(self) -> Option<Decimal> {
        if let Self::Graded(number) = self {
            Some(number)
        } else {
            None
        }
    }

    /// The words for a state that mean the same wherever they are written.
    pub fn of_word(word: &str) -> Option<Self> {
        Some(match &*word.to_lowercase() {
            "ex" | "exc" | "excused" | "exempt" | "exempted" => Self::Excused,
            "missing" => Self::Missing,
            "ungraded" => Self::Ungraded,
            _ => return None,
        })
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Graded(number) => number.fmt(f),
            other => f.write_str(other.status()),
        }
    }
}

/// A number of points, or a share of whatever the points possible are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    Points(Decimal),
    Percent(Decimal),
}

impl Amount {
    /// To the nearest millionth.
    pub fn of(self, possible: Decimal) -> Decimal {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => {
                let (product, whole) = (
                    i128::from(percent.millionths()) * i128::from(possible.millionths()),
                    100_000_000,
                );
                let rounded = (product + product.signum() * whole / 2) / whole;
                Decimal::from_millionths(rounded.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
            }
        }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().strip_suffix('%') {
            Some(percent) => percent.parse().map(Self::Percent),
            None => text.parse().map(Self::Points),
        }
    }
}

impl Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => points.fmt(f),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

/// One student's result on one assignment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Work {
    pub score: Score,
    pub late_seconds: i64,
}

impl Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.score.fmt(f)?;
        if self.late_seconds > 0 {
            write!(f, " ({} late)", dates::duration_text(self.late_seconds))
        } else {
            Ok(())
        }
    }
}

/// A day, which lasts to its end, or a time on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Due(pub Moment);

impl Due {
    pub fn deadline(self) -> NaiveDateTime {
        self.0.date.and_time(
            self.0
                .time
                .or(NaiveTime::from_hms_opt(23, 59, 59))
                .unwrap_or_default(),
        )
    }
}

impl FromStr for Due {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // In a filter `7d` is a week ago, which nobody means by a due date.
        if dates::duration(text).is_ok() && text.ends_with(char::is_alphabetic) {
            return Err(
                Error::new(format!("\"{text}\" is not a date")).hint("write it like 2026-09-30")
            );
        }
        dates::typed_moment(text).map(Self)
    }
}

impl Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.date.fmt(f)?;
        self.0.time.map_or(Ok(()), |time| write!(f, " {time}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    Until(Due),
    By(i64),
}

impl Extension {
    pub fn seconds(self, due: Option<Due>) -> i64 {
        match self {
            Self::By(seconds) => seconds,
            Self::Until(until) => due.map_or(0, |due| {
                (until.deadline() - due.deadline()).num_seconds().max(0)
            }),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Course {
    pub id: Id,
    pub name: String,
    pub late: LatePolicy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LatePolicy {
    /// Of the points possible, for each unit of lateness or part of one.
    pub percent: Decimal,
    pub unit_seconds: i64,
    pub grace_seconds: i64,
    /// A penalty takes no score below this percent.
    pub floor: Decimal,
    pub slip_days: u32,
}

impl Default for LatePolicy {
    fn default() -> Self {
        Self {
            percent: Decimal::ZERO,
            unit_seconds: DAY,
            grace_seconds: 0,
            floor: Decimal::ZERO,
            slip_days: 0,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Student {
    pub id: Id,
    pub person: Person,
    pub imported_section: Option<String>,
    pub joined_on: Option<NaiveDate>,
    pub withdrawn: bool,
    pub overridden: Option<Override>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Override {
    pub letter: String,
    pub reason: String,
}

/// How the assignments of a category weigh against each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Within {
    #[default]
    Points,
    Equal,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Category {
    pub id: Id,
    pub name: String,
    pub weight: Option<Decimal>,
    /// Patterns with commas between.
    pub pattern: Option<String>,
    pub drop_lowest: u32,
    pub drop_highest: u32,
    pub within: Within,
}

impl Category {
    /// A pattern with no `*` or `?` is looked for anywhere in the title, as in a list's filter.
    pub fn claims(&self, title: &str) -> bool {
        let mut patterns = self
            .pattern
            .iter()
            .flat_map(|all| all.split(','))
            .map(str::trim);
        patterns.any(|pattern| match pattern {
            "" => false,
            _ if pattern.contains(['*', '?']) => names::fits(pattern, title),
            _ => names::key(title).contains(&names::key(pattern)),
        })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Assignment {
    pub id: Id,
    pub title: String,
    pub points: Decimal,
    /// No file and no person has said what it is out of.
    pub points_assumed: bool,
    pub category: Option<Id>,
    pub due: Option<Due>,
    pub never_drop: bool,
    pub extra_credit: bool,
    pub omitted: bool,
    pub imported_points: Option<Decimal>,
}

impl Assignment {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            points: HUNDRED,
            ..Self::default()
        }
    }

    /// Which numbered grade it is, if its title is a plain number.
    pub fn number(&self) -> Option<usize> {
        self.title
            .parse()
            .ok()
            .filter(|number: &usize| *number > 0 && number.to_string() == self.title)
    }

    /// A score as a person types it: `18.5`, `85%`, `17/20` or a state.
    pub fn read_score(&self, typed: &str) -> Result<Score> {
        if let Some(state) = Score::of_word(typed.trim()) {
            return Ok(state);
        }
        let amount = match typed.split_once('/') {
            Some((_, possible)) if possible.parse::<Decimal>()? != self.points => {
                return Err(Error::new(format!(
                    "{} is out of {}, not {}",
                    self.title,
                    self.points,
                    possible.trim()
                )));
            }
            Some((earned, _)) => Amount::Points(earned.parse()?),
            None => typed.parse().map_err(|error: Error| match error.hints() {
                [] => error.hint("give a number, or excused, missing or ungraded"),
                _ => error,
            })?,
        };
        Ok(Score::Graded(amount.of(self.points)))
    }

    /// What makes a score look like a slip of the finger, if anything does.
    pub fn doubt_about(&self, score: Score) -> Option<String> {
        match score.number()? {
            number if number < Decimal::ZERO => Some(format!("{number} is below zero")),
            number if number > self.points && self.points > Decimal::ZERO => Some(format!(
                "{number} is above the {} points possible",
                self.points
            )),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CurveKind {
    Add,
    /// Every score is multiplied so that the mean comes to the amount.
    Mean,
    /// Every score is multiplied so that the best comes to the amount.
    Top,
}

impl CurveKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Mean => "mean",
            Self::Top => "top",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Curve {
    pub id: Id,
    /// With none, it adds to the course percent.
    pub assignment: Option<Id>,
    pub kind: CurveKind,
    pub amount: Amount,
}

impl Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CurveKind::Add => write!(f, "add {}", self.amount),
            CurveKind::Mean => write!(f, "scale to a mean of {}", self.amount),
            CurveKind::Top => write!(f, "scale to a top score of {}", self.amount),
        }
    }
}

impl Display for LatePolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.percent, self.unit_seconds) {
            (Decimal::ZERO, _) => f.write_str("no penalty")?,
            (percent, DAY) => write!(f, "{percent}% a day")?,
            (percent, _) => write!(f, "{percent}% an hour")?,
        }
        if self.grace_seconds > 0 {
            write!(
                f,
                ", after {} of grace",
                dates::duration_text(self.grace_seconds)
            )?;
        }
        if self.floor > Decimal::ZERO {
            write!(f, ", down to {}%", self.floor)?;
        }
        if self.slip_days > 0 {
            write!(f, ", with {}", names::counted(self.slip_days, "slip day"))
        } else {
            Ok(())
        }
    }
}

impl Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Until(until) => write!(f, "to {until}"),
            Self::By(seconds) => write!(f, "by {}", dates::duration_text(*seconds)),
        }
    }
}

crate::base::id::row_id!(CourseId);
