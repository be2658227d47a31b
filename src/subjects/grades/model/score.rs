//! Scores, and amounts in points or percent.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{GivenScore, MarkText};
use crate::base::dates::duration_text;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};

pub const HUNDRED: Decimal = Decimal::whole(100);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Score {
    #[default]
    Ungraded,
    Graded(Decimal),
    Missing,
    Excused,
}

impl Score {
    pub fn status(self) -> &'static str {
        self.into()
    }

    pub fn number(self) -> Option<Decimal> {
        match self {
            Self::Graded(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_ungraded(self) -> bool {
        self == Self::Ungraded
    }

    /// The words for a state that mean the same wherever they are written.
    pub fn of_word(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "ex" | "exc" | "excused" | "exempt" | "exempted" => Some(Self::Excused),
            "missing" => Some(Self::Missing),
            "ungraded" => Some(Self::Ungraded),
            _ => None,
        }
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

/// One student's result on one assignment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Work {
    pub score: Score,
    /// What the score was given as, unless that was a number or a state.
    pub mark: Option<MarkText>,
    pub late_seconds: i64,
}

impl Work {
    pub fn given(self) -> GivenScore {
        GivenScore {
            score: self.score,
            mark: self.mark,
        }
    }

    /// The same percent of other points. Work out of nothing has no percent, and stays as it is.
    pub fn rescaled(mut self, out_of: Decimal, possible: Decimal) -> Self {
        if let Score::Graded(earned) = self.score
            && out_of > Decimal::ZERO
        {
            self.score = Score::Graded(rescaled(earned, out_of, possible));
        }
        self
    }

    pub fn is_late(self) -> bool {
        self.late_seconds > 0
    }
}

impl Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.given().fmt(f)?;
        if self.is_late() {
            write!(f, " ({} late)", duration_text(self.late_seconds))?;
        }
        Ok(())
    }
}

/// A number of points, or a share of whatever the points possible are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    Points(Decimal),
    Percent(Decimal),
}

impl Amount {
    /// In points, to the nearest millionth.
    pub fn of(self, possible: Decimal) -> Decimal {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => rescaled(percent, HUNDRED, possible),
        }
    }

    /// The number as it was written, without its unit.
    pub fn figure(self) -> Decimal {
        match self {
            Self::Points(figure) | Self::Percent(figure) => figure,
        }
    }

    pub fn is_percent(self) -> bool {
        matches!(self, Self::Percent(_))
    }
}

/// The same share of `possible` as `earned` is of `out_of`, which must be above zero. Halves are
/// rounded away from zero.
pub fn rescaled(earned: Decimal, out_of: Decimal, possible: Decimal) -> Decimal {
    let product = i128::from(earned.millionths()) * i128::from(possible.millionths());
    let divisor = i128::from(out_of.millionths());
    let rounded = (product + product.signum() * divisor / 2) / divisor;
    Decimal::from_millionths(rounded.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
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
