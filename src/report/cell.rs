//! One value in a report, and its text for people and for programs.

use std::borrow::Cow;

use chrono::NaiveDate;

use super::style::Tone;
use crate::base::decimal::Decimal;

/// The cells of a row, from anything that converts to a [`Cell`]: `row!["cat", 5]`.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::Cell::from($cell)),*] };
}
pub(crate) use row;

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Null,
    Text(String),
    Whole(i64),
    /// A number, and the fewest decimals to write it with.
    Exact(Decimal, u8),
    Float(f64),
    Bool(bool),
    List(Vec<Cell>),
    /// Made by [`Cell::shown_as`] and [`Cell::toned`].
    Decorated(Box<DecoratedCell>),
}

/// A value that people see with other text, or in a tone of its own.
#[derive(Debug, Clone, PartialEq)]
pub struct DecoratedCell {
    value: Cell,
    text: Option<String>,
    tone: Option<Tone>,
}

impl Cell {
    /// A measurement rounded to some decimals, six at most, and written with that many.
    pub fn rounded(number: f64, places: u8) -> Self {
        let digits = format!("{number:.*}", usize::from(places));
        match digits.parse() {
            Ok(exact) => Self::Exact(exact, places),
            Err(_) => Self::Float(number),
        }
    }

    /// A time stamp that tables show as its day.
    pub fn day(stamp: &str) -> Self {
        let day = stamp.get(.."YYYY-MM-DD".len()).unwrap_or(stamp);
        Self::from(stamp).shown_as(day)
    }

    /// Makes tables show this text. Programs still get the value.
    #[must_use]
    pub fn shown_as(self, text: impl Into<String>) -> Self {
        let mut decorated = self.into_decorated();
        decorated.text = Some(text.into());
        Self::Decorated(decorated)
    }

    #[must_use]
    pub fn toned(self, tone: Tone) -> Self {
        let mut decorated = self.into_decorated();
        decorated.tone = Some(tone);
        Self::Decorated(decorated)
    }

    fn into_decorated(self) -> Box<DecoratedCell> {
        match self {
            Self::Decorated(decorated) => decorated,
            value => Box::new(DecoratedCell {
                value,
                text: None,
                tone: None,
            }),
        }
    }

    /// The cell without its decoration.
    pub(super) fn value(&self) -> &Self {
        match self {
            Self::Decorated(decorated) => &decorated.value,
            value => value,
        }
    }

    pub(super) fn tone(&self) -> Option<Tone> {
        match self {
            Self::Decorated(decorated) => decorated.tone,
            _ => None,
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

    pub(super) fn is_number(&self) -> bool {
        self.number().is_some()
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
            Self::List(items) => {
                let texts: Vec<_> = items.iter().map(Self::for_programs).collect();
                texts.join(", ").into()
            }
            Self::Decorated(decorated) => decorated.value.for_programs(),
        }
    }

    pub(super) fn for_people(&self) -> Cow<'_, str> {
        match self {
            Self::Bool(true) => "yes".into(),
            Self::Bool(false) => "no".into(),
            Self::Decorated(decorated) => match &decorated.text {
                Some(text) => text.into(),
                None => decorated.value.for_people(),
            },
            other => other.for_programs(),
        }
    }
}

/// A bar that is `width` characters long when `share` is 1, drawn to an eighth of a character.
pub fn bar(share: f64, width: usize) -> String {
    const PART_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let mut eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    // However small a share is, it must not look like nothing.
    if share > 0.0 {
        eighths = eighths.max(1);
    }
    "█".repeat(eighths / 8) + PART_BLOCKS[eighths % 8]
}

/// Each line, `types => conversion;`, implements `From` for those types.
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
    &str, &String, Cow<'_, str>, char, NaiveDate => |text| Cell::Text(ToString::to_string(&text));
    i64 => Cell::Whole;
    i32, u32, u16, u8 => |number| Cell::Whole(i64::from(number));
    u64, usize => |number| Cell::Whole(i64::try_from(number).unwrap_or(i64::MAX));
    Decimal => |number| Cell::Exact(number, 0);
    bool => Cell::Bool;
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() {
            Self::Float(number)
        } else {
            Self::Null
        }
    }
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
