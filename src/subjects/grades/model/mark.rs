//! Marks: letters, ticks, rubric levels and codes that stand for a score.

use std::fmt::{self, Debug, Display};
use std::num::NonZeroU8;
use std::str::FromStr;

use super::{Amount, Score, Work};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;

const MOST_BYTES: usize = 23;

/// A mark as it is shown. It is held inline, so that [`Work`] can be copied freely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MarkText {
    length: NonZeroU8,
    bytes: [u8; MOST_BYTES],
}

impl MarkText {
    pub fn as_str(&self) -> &str {
        let bytes = &self.bytes[..usize::from(self.length.get())];
        str::from_utf8(bytes).expect("the bytes were copied from a whole string")
    }
}

impl FromStr for MarkText {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let cause = format!("\"{text}\" is too long for a mark");
            return Err(Error::new(cause).hint(format!("keep it to {MOST_BYTES} plain letters")));
        }
        let Some(length) = NonZeroU8::new(text.len() as u8) else {
            return Err(Error::new("a mark cannot be blank"));
        };
        let mut bytes = [0; MOST_BYTES];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self { length, bytes })
    }
}

impl Display for MarkText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Debug for MarkText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.as_str(), f)
    }
}

/// What two spellings of one mark have in common. Keyboards differ in their ticks and minus signs.
pub fn mark_key(text: &str) -> String {
    const EMOJI_STYLE: char = '\u{fe0f}';
    names::key(text)
        .replace(['−', '–'], "-")
        .replace(['✔', '√'], "✓")
        .replace(EMOJI_STYLE, "")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkValue {
    Percent(Decimal),
    Missing,
    Excused,
    Ungraded,
}

impl MarkValue {
    /// From a score out of 100.
    pub fn of(score: Score) -> Self {
        match score {
            Score::Graded(percent) => Self::Percent(percent),
            Score::Missing => Self::Missing,
            Score::Excused => Self::Excused,
            Score::Ungraded => Self::Ungraded,
        }
    }

    pub fn score(self, possible: Decimal) -> Score {
        match self {
            Self::Percent(percent) => Score::Graded(Amount::Percent(percent).of(possible)),
            Self::Missing => Score::Missing,
            Self::Excused => Score::Excused,
            Self::Ungraded => Score::Ungraded,
        }
    }
}

impl Display for MarkValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            state => f.write_str(state.score(Decimal::ZERO).status()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScoreMark {
    pub text: MarkText,
    pub value: MarkValue,
}

impl ScoreMark {
    pub fn new(text: &str, value: MarkValue) -> Result<Self> {
        Ok(Self {
            text: names::tidy(text).parse()?,
            value,
        })
    }

    /// On work that is out of so many points.
    pub fn given(self, possible: Decimal) -> GivenScore {
        GivenScore {
            score: self.value.score(possible),
            mark: Some(self.text),
        }
    }
}

/// A score, with the mark that it was given as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GivenScore {
    pub score: Score,
    pub mark: Option<MarkText>,
}

impl GivenScore {
    /// A mark is the same mark even if its value has changed in between.
    pub fn is_same_as(self, other: Self) -> bool {
        self == other || (self.mark.is_some() && self.mark == other.mark)
    }

    pub fn is_blank(self) -> bool {
        self == Self::default()
    }

    pub fn late_by(self, late_seconds: i64) -> Work {
        Work {
            score: self.score,
            mark: self.mark,
            late_seconds,
        }
    }
}

impl From<Score> for GivenScore {
    fn from(score: Score) -> Self {
        Self { score, mark: None }
    }
}

impl Display for GivenScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mark {
            Some(mark) => Display::fmt(&mark, f),
            None => Display::fmt(&self.score, f),
        }
    }
}
