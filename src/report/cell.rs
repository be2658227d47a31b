//! One value in a report.

use std::borrow::Cow;

use super::Tone;
use crate::base::decimal::Decimal;

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Null,
    Text(String),
    Whole(i64),
    /// Written with at least this many decimals.
    Exact(Decimal, u8),
    Float(f64),
    Bool(bool),
    List(Vec<Cell>),
    /// A value that people see differently.
    Dressed(Box<Dress>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Dress {
    value: Cell,
    text: Option<String>,
    tone: Option<Tone>,
}

impl Cell {
    /// A measurement rounded to at most six decimals, and written with that many.
    pub fn rounded(number: f64, places: u8) -> Self {
        format!("{number:.*}", usize::from(places))
            .parse()
            .map_or(Self::Float(number), |exact| Self::Exact(exact, places))
    }

    /// A time stamp that tables show as its day.
    pub fn day(stamp: &str) -> Self {
        Self::from(stamp).shown_as(stamp.get(..10).unwrap_or(stamp))
    }

    fn dress(self) -> Box<Dress> {
        match self {
            Self::Dressed(dress) => dress,
            value => Box::new(Dress {
                value,
                text: None,
                tone: None,
            }),
        }
    }

    /// Tables show this text; programs still get the value.
    #[must_use]
    pub fn shown_as(self, text: impl Into<String>) -> Self {
        let mut dress = self.dress();
        dress.text = Some(text.into());
        Self::Dressed(dress)
    }

    #[must_use]
    pub fn toned(self, tone: Tone) -> Self {
        let mut dress = self.dress();
        dress.tone = Some(tone);
        Self::Dressed(dress)
    }

    pub(super) fn value(&self) -> &Self {
        if let Self::Dressed(dress) = self {
            &dress.value
        } else {
            self
        }
    }

    pub(super) fn tone(&self) -> Option<Tone> {
        if let Self::Dressed(dress) = self {
            dress.tone
        } else {
            None
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match self.value() {
            Self::Whole(number) => Some(*number as f64),
            Self::Exact(number, _) => Some(number.to_f64()),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn for_programs(&self) -> Cow<'_, str> {
        match self {
            Self::Null => "".into(),
            Self::Text(text) => text.into(),
            Self::Whole(number) => number.to_string().into(),
            Self::Exact(number, places) => format!("{number:.*}", usize::from(*places)).into(),
            // Adding zero turns -0 into 0.
            Self::Float(number) => (number + 0.0).to_string().into(),
            Self::Bool(truth) => truth.to_string().into(),
            Self::List(items) => items
                .iter()
                .map(Self::for_programs)
                .collect::<Vec<_>>()
                .join(", ")
                .into(),
            Self::Dressed(dress) => dress.value.for_programs(),
        }
    }

    pub(super) fn for_people(&self) -> Cow<'_, str> {
        match self {
            Self::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
            Self::Dressed(dress) => dress
                .text
                .as_deref()
                .map_or_else(|| dress.value.for_people(), Cow::Borrowed),
            other => other.for_programs(),
        }
    }
}

/// A bar `width` characters long when `share` is 1, in eighths of a character.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    let eighths = eighths.max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

macro_rules! cell_from {
    ($($($source:ty),+ => $convert:expr;)*) => {$($(
        impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                $convert(value)
            }
        }
    )+)*};
}

cell_from! {
    String => Cell::Text;
    &str, &String, Cow<'_, str>, char, chrono::NaiveDate => |text| Cell::Text(ToString::to_string(&text));
    i64 => Cell::Whole;
    i32, u32, u16, u8 => |number| Cell::Whole(i64::from(number));
    u64, usize => |number| Cell::Whole(i64::try_from(number).unwrap_or(i64::MAX));
    Decimal => |number| Cell::Exact(number, 0);
    f64 => |number| if f64::is_finite(number) { Cell::Float(number) } else { Cell::Null };
    bool => Cell::Bool;
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Cell {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
