//! A course, with its late policy and its curves.

use std::fmt::{self, Display};

use super::{Amount, AssignmentId, CourseId, CurveId};
use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::names::counted;

/// In seconds.
pub const HOUR: i64 = 3_600;
pub const DAY: i64 = 24 * HOUR;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Course {
    pub id: CourseId,
    pub name: String,
    pub late: LatePolicy,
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
    pub slip_days: u32,
}

impl LatePolicy {
    pub fn is_daily(self) -> bool {
        self.unit_seconds == DAY
    }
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
        if self.slip_days > 0 {
            write!(f, ", with {}", counted(self.slip_days, "slip day"))?;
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
