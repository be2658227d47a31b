//! A course, with its late policy and its curves.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Amount, AssignmentId, CourseId, CurveId};
use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names::counted;

/// In seconds.
pub const HOUR: i64 = 3_600;
pub const DAY: i64 = 24 * HOUR;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Course {
    pub id: CourseId,
    pub name: String,
    /// What people read and type: the name, with the year if another course has the name too.
    pub label: String,
    pub year: Option<SchoolYear>,
    pub archived: bool,
    pub late: LatePolicy,
    pub slip_days: u32,
}

impl Course {
    /// `Biology 2026`.
    pub fn name_and_year(&self) -> String {
        match self.year {
            Some(year) => format!("{} {year}", self.name),
            None => self.name.clone(),
        }
    }

    pub fn late_text(&self) -> String {
        if self.slip_days == 0 {
            return self.late.to_string();
        }
        format!(
            "{}, with {}",
            self.late,
            counted(self.slip_days, "slip day")
        )
    }
}

/// Known by the year in which it starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SchoolYear(pub i32);

impl FromStr for SchoolYear {
    type Err = Error;

    /// From `2026`, `2026-27` or `2026/2027`.
    fn from_str(text: &str) -> Result<Self> {
        let mut years = text.trim().splitn(2, ['-', '–', '/']);
        let start = years.next().and_then(|year| year.parse::<i32>().ok());
        let end = years.next().map(str::parse::<i32>);
        match (start, end) {
            (Some(start @ 1000..=9998), None) => Ok(Self(start)),
            (Some(start @ 1000..=9998), Some(Ok(end))) if end % 100 == (start + 1) % 100 => {
                Ok(Self(start))
            }
            _ => Err(Error::new(format!("\"{text}\" is not a school year"))
                .hint("write it like 2026 or 2026-27")),
        }
    }
}

impl Display for SchoolYear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LatePolicy {
    /// Of the points possible, for each unit of lateness or part of one.
    pub percent: Decimal,
    /// A [`DAY`] or an [`HOUR`].
    pub unit_seconds: i64,
    pub grace_seconds: i64,
    /// A penalty takes no score below this percent.
    pub floor: Decimal,
}

impl LatePolicy {
    pub fn is_daily(self) -> bool {
        self.unit_seconds == DAY
    }

    pub fn has_penalty(self) -> bool {
        self.percent > Decimal::ZERO
    }
}

impl Default for LatePolicy {
    fn default() -> Self {
        Self {
            percent: Decimal::ZERO,
            unit_seconds: DAY,
            grace_seconds: 0,
            floor: Decimal::ZERO,
        }
    }
}

impl Display for LatePolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.percent == Decimal::ZERO {
            f.write_str("no penalty")?;
        } else if self.is_daily() {
            write!(f, "{}% a day", self.percent)?;
        } else {
            write!(f, "{}% an hour", self.percent)?;
        }
        if self.grace_seconds > 0 {
            write!(f, ", after {} of grace", duration_text(self.grace_seconds))?;
        }
        if self.floor > Decimal::ZERO {
            write!(f, ", down to {}%", self.floor)?;
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Curve {
    pub id: CurveId,
    /// With none, it adds to the course percent.
    pub assignment: Option<AssignmentId>,
    pub rule: CurveRule,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CurveRule {
    pub kind: CurveKind,
    pub amount: Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum CurveKind {
    Add,
    /// Every score is multiplied so that the mean comes to the amount.
    Mean,
    /// Every score is multiplied so that the best comes to the amount.
    Top,
}

impl CurveKind {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

impl CurveRule {
    /// Whether what it does to one score depends on everyone's scores.
    pub fn is_fitted(self) -> bool {
        self.kind != CurveKind::Add
    }
}

impl Display for CurveRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CurveKind::Add => write!(f, "add {}", self.amount),
            CurveKind::Mean => write!(f, "scale to a mean of {}", self.amount),
            CurveKind::Top => write!(f, "scale to a top score of {}", self.amount),
        }
    }
}
